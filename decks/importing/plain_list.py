"""Cards of one kind from a list with no header, one on each line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from decks.format.cards import Entry
from decks.format.vocabulary import kind_of, plain
from decks.importing.headings import is_list_heading
from decks.importing.looks import (
    FAR_TOO_LONG,
    QUESTION_KINDS,
    asks,
    is_question,
    mostly,
    what_junk,
    without_markup,
)
from decks.importing.markers import without_markers, without_quotes
from decks.importing.reading import Reading
from decks.importing.rows import BAD_QUOTES, QUOTED_CELL
from engine.cards import Kind

ADD_HEADER = "add a header row that names the columns, such as kind,text"

_HEADING = re.compile(r"#+\s|//|\[[^\[\]]+\]$|([-=*~_])\1+ .+ \1{2,}$|={2,}[^=].*==$")
_UNDERLINE = re.compile(r"={3,}|-{3,}|~{3,}")
_FIRST_CELL = re.compile(r'"?([^",;\t]{1,20})"?[,;\t]')
_CHOICE_BREAK = re.compile(r"[|\t]")
_ABOUT_A_LIST = re.compile(r"(?i)\b(?:questions|ice ?breakers?|prompts|starters|fragen|preguntas)\b")
_NARROWEST_PAGE = 40
_SENTENCE_ENDS = tuple('.!?…"”»)。')


@dataclass(slots=True)
class _Line:
    number: int
    text: str
    after_gap: bool
    underlined: bool
    marked: bool = False


def read_list(lines: Sequence[str], from_sheet: bool, reading: Reading) -> Iterator[Entry]:
    """A list `from_sheet` is one saved column, so it may have quotes and empty cells at either end."""
    kind = reading.needs_kind()
    found = list(_filled(lines, from_sheet, reading))
    for line, text in zip(found, without_markers([line.text for line in found]), strict=True):
        line.marked, line.text = text != line.text, text
    cards = _without_titles(_unwrapped(found), kind, reading)
    texts = without_quotes([line.text for line in cards], are_sayings=kind == "phrases")
    for line, text in zip(cards, texts, strict=True):
        if starts_with_a_kind(text) or (kind != "ego" and "\t" in text):
            reading.report.add(
                line.number, f"this line has several columns; keep only the text, or {ADD_HEADER}"
            )
        else:
            yield from line_entry(kind, line.number, without_markup(text), reading)


def line_entry(kind: Kind, line: int, text: str, reading: Reading) -> Iterator[Entry]:
    """The card that a line of any list stands for, unless it is junk."""
    where = reading.report.row(line)
    if not plain(text):
        return
    if junk := what_junk(text):
        reading.leave_out(line, "not_a_card", junk, text)
    elif kind != "ego":
        yield Entry(kind, text, where)
    elif _CHOICE_BREAK.search(text):
        question, *choices = _CHOICE_BREAK.split(text)
        yield Entry(kind, {"text": question, "choices": [part for part in choices if part.strip()]}, where)
    elif reading.pasted:
        reading.leave_out(line, "choices", "the question", text)
    else:
        where.problem("an ego card needs its choices; write: question | one | two | three")


def starts_with_a_kind(item: str) -> bool:
    first = _FIRST_CELL.match(item)
    return bool(first and kind_of(first[1]))


def _filled(lines: Sequence[str], from_sheet: bool, reading: Reading) -> Iterator[_Line]:
    padding = " \t\u00a0,;" if from_sheet else " \t\u00a0"
    texts = [line.strip().strip(padding) for line in lines]
    after_gap = True
    for number, (text, following) in enumerate(zip(texts, [*texts[1:], ""], strict=True), 1):
        if cell := QUOTED_CELL.fullmatch(text):
            text = cell[1].replace('""', '"').strip() if from_sheet or '""' in cell[1] else text
        elif from_sheet and text.startswith('"') and text.count('"') % 2:
            reading.report.add(number, f"this line {BAD_QUOTES}, with each card on one line")
        if not plain(text) or _UNDERLINE.fullmatch(text):
            after_gap = True
        elif _HEADING.match(text):
            reading.leave_out(number, "title", "the title", text)
            after_gap = False
        else:
            yield _Line(number, text, after_gap, bool(_UNDERLINE.fullmatch(following)))
            after_gap = False


def _unwrapped(lines: list[_Line]) -> list[_Line]:
    """In a list with markers, a line without one may carry on from the line above."""
    joined: list[_Line] = []
    last_number = 0
    for line in lines:
        above = joined[-1] if joined and line.number == last_number + 1 else None
        if above and _carries_on(above, line):
            above.text += f" {line.text}"
        else:
            joined.append(line)
        last_number = line.number
    return joined


def _carries_on(above: _Line, line: _Line) -> bool:
    was_wrapped = _NARROWEST_PAGE < len(above.text) < FAR_TOO_LONG and not above.text.endswith(_SENTENCE_ENDS)
    return above.marked and was_wrapped and not line.marked and line.text[:1].islower()


def _without_titles(lines: list[_Line], kind: Kind, reading: Reading) -> list[_Line]:
    """A title stands out from the lines round it, so what counts as one depends on the list."""
    questions = kind in QUESTION_KINDS and mostly(lines, lambda line: is_question(line.text), 0.6)
    marked = mostly(lines, lambda line: line.marked, 0.6)
    spaced = len(lines) > 3 and mostly(lines, lambda line: line.after_gap, 0.8)
    ruled = len(lines) > 2 and mostly(lines, lambda line: line.underlined, 0.5)
    colons = mostly(lines, lambda line: line.text.endswith(":"), 0.6)

    def is_title(line: _Line, below: _Line | None, opens: bool) -> bool:
        text = line.text
        if line is lines[0] and not line.marked and _is_header(text.rstrip(":"), kind, reading):
            return kind_of(text.rstrip(":")) == kind or below is not None
        if is_question(text) or below is None or (kind == "ego" and _CHOICE_BREAK.search(text)):
            return False
        words = len(text.split())
        if text.endswith(":") and not colons:
            return opens or words <= 3 or (below.marked and not line.marked)
        if line.marked:
            return False
        if (line.underlined and opens and not ruled) or (marked and opens and below.marked):
            return True
        if not questions or asks(text):
            return False
        if text.endswith(_SENTENCE_ENDS):
            return opens and bool(_ABOUT_A_LIST.search(text))
        styled = text.isupper() or text[0] == "#" or text.startswith("**") or _ABOUT_A_LIST.search(text)
        return bool(styled or (opens and (text.istitle() or (words <= 3 and not spaced))))

    cards: list[_Line] = []
    after_title = False
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        after_title = is_title(line, below, line.after_gap or after_title)
        if after_title:
            reading.leave_out(line.number, "title", "the title", line.text)
        else:
            cards.append(line)
    return cards


def _is_header(text: str, kind: Kind, reading: Reading) -> bool:
    return kind_of(text) == kind or reading.asks_for(text) or is_list_heading(text)
