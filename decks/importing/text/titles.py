"""Tells a plain list's titles from its cards, by how they stand out from the other lines."""

import re
from dataclasses import dataclass

from decks.format.vocabulary import kind_of
from decks.importing.reading import Reading
from decks.importing.text.headings import is_list_heading
from decks.importing.text.line_patterns import QUESTION_KINDS, SENTENCE_ENDS, asks, is_question, mostly
from engine.cards import Kind

_ABOUT_A_LIST = re.compile(r"(?i)\b(?:questions|ice ?breakers?|prompts|starters|fragen|preguntas)\b")
_SHORT = 3


@dataclass(slots=True)
class Line:
    """`marked` says that it had a bullet or a number."""

    number: int
    text: str
    after_gap: bool
    underlined: bool
    marked: bool = False

    @property
    def is_short(self) -> bool:
        return len(self.text.split()) <= _SHORT


def without_titles(lines: list[Line], kind: Kind, reading: Reading) -> list[Line]:
    style = _Style(lines, kind)
    cards: list[Line] = []
    is_title = False
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        if line is lines[0] and kind_of(line.text.rstrip(":")) == kind and not line.marked:
            is_title = True
        elif below is None:
            is_title = False
        else:
            is_header = line is lines[0] and (reading.asks_for(line.text) or style.is_header(line))
            is_title = is_header or style.is_title(line, below, opens=line.after_gap or is_title)
        if is_title:
            reading.leave_out(line.number, "title", "the title", line.text)
        else:
            cards.append(line)
    return cards


class _Style:
    """What most of a list's lines are like."""

    def __init__(self, lines: list[Line], kind: Kind) -> None:
        texts = [line.text for line in lines]
        sentences = [line.text for line in lines if not (line.is_short or _ABOUT_A_LIST.search(line.text))]
        unlike_titles = {*sentences, *filter(is_question, texts)}
        self.kind = kind
        has_questions = kind in QUESTION_KINDS and mostly(texts, is_question, 0.3)
        self.questions = has_questions and mostly(unlike_titles, is_question, 0.6)
        self.marked = mostly(lines, lambda line: line.marked, 0.6)
        # Where every line from some point on is marked, those before it introduce the list.
        marked = [line for line in lines if line.marked]
        is_unbroken = self.marked and len(marked) > 2 and lines[-len(marked)] is marked[0]
        self.start = marked[0].number if is_unbroken else 0
        self.spaced = len(lines) > 3 and mostly(lines, lambda line: line.after_gap, 0.8)
        self.ruled = len(lines) > 2 and mostly(lines, lambda line: line.underlined, 0.5)
        self.colons = mostly(texts, lambda text: text.endswith(":"), 0.6)
        self.capitals = len(lines) > 3 and mostly(texts[1:], lambda text: text[:1].isupper(), 0.95)

    def is_header(self, first: Line) -> bool:
        text = first.text.rstrip(":")
        if first.marked or is_question(text):
            return False
        is_field_name = self.capitals and re.fullmatch(r"[a-z_]+|[A-Za-z]+(?:_[A-Za-z]+)+", text)
        is_row_of_labels = self.questions and re.fullmatch(r"(?:\w+[,;] ?){2,}\w+", text)
        return bool(is_list_heading(text) or is_field_name or is_row_of_labels)

    def is_title(self, line: Line, below: Line, opens: bool) -> bool:
        """A line `opens` a part of the list if a gap or a title comes before it."""
        text = line.text
        if is_question(text) or (self.kind == "ego" and re.search(r"[|\t]", text)):
            return False
        if line.number < self.start:
            return True
        if text.endswith(":") and not self.colons:
            return opens or line.is_short or (below.marked and not line.marked)
        if line.marked:
            return False
        if opens and ((line.underlined and not self.ruled) or (self.marked and below.marked)):
            return True
        if not self.questions or (asks(text) and not (text.istitle() and _ABOUT_A_LIST.search(text))):
            return False
        if text.endswith(SENTENCE_ENDS):
            return opens and bool(_ABOUT_A_LIST.search(text))
        if text.isupper() or text.startswith(("#", "**")) or _ABOUT_A_LIST.search(text):
            return True
        return opens and (text.istitle() or (line.is_short and not self.spaced))
