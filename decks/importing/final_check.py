"""Any file can be cut into lines, so the import ends with a look at what came out."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from decks.importing.reading import EVERY_LIST, Candidate, Reading
from decks.importing.text.line_patterns import SENTENCE_ENDS, asks, is_question, mostly
from decks.source.problems import Problem, quoted
from engine.cards import Card, wording

_CODE = re.compile(
    r"""(?ax) ^(?:
      (?=[!-~]{13,}$).*[\d/_=@:]                     # a hash, a path or an address
    | [\w.-]+\ ?[:?<>~+]?==?\ ?\S | \d+:\d+$         # a setting
    | \[?\d{4}-\d\d-\d\d[ T]\d\d:                    # a line of a log
    | (?:import|return|def|from)\ [\w.]+(?:$|\(|\ import) | [a-z_][\w.]*\(.*\);?$ | .*\$[({]\w
    )"""
)
_JARGON = re.compile(r"(?a)[a-z]_[a-z]|\._|(?<!\S)--[a-z]|\w\(\)|`|\b[a-z]{2,}[A-Z][a-z]|\d\.\d+\.\d|\w/$")
_WRAPPED_AT = 50
_LONGEST_NAME = 10


def refuse_junk(cards: Sequence[Card], reading: Reading) -> None:
    """Stops to ask, unless --column chose these texts or the file itself said what kind they are."""
    texts = [wording(card.text, "en") for card in cards]
    if reading.found or reading.kind is None or mostly(texts, is_question, 0.5):
        return
    signs = {
        "holds codes": len(texts) > 1 and _enough(texts, _CODE, 0.6),
        "is running text, not one card on each line, with lines": _wrapped_lines(texts),
        "reads as a program's data or manual, with lines": len(texts) > 2 and _enough(texts, _JARGON, 0.25),
    }
    for sign, seen in signs.items():
        if seen:
            raise reading.ask(
                1, "confirm", f"{sign} such as {quoted(seen[0])}", [Candidate(EVERY_LIST, seen[0])]
            )


def _enough(texts: list[str], pattern: re.Pattern[str], share: float) -> list[str]:
    return list(filter(pattern.search, texts)) if mostly(texts, pattern.search, share) else []


def doubts(cards: Sequence[Card], reading: Reading) -> Iterator[Problem]:
    """Why these may not be the cards that were meant."""
    texts = [wording(card.text, "en") for card in cards]
    questions = [text for card, text in zip(cards, texts, strict=True) if card.kind in ("melo", "duo")]
    names = [text for card, text in zip(cards, texts, strict=True) if card.kind == "characters"]
    repeats = sum(note.reason == "repeat" for note in reading.notes)
    signs = {
        "hardly any of these reads as a question": len(questions) > 2 and not mostly(questions, asks, 0.2),
        "few of these read as names": len(names) > 2 and mostly(names, _is_no_name, 0.4),
        "most of the list was repeats": repeats > len(cards),
    }
    for sign, is_seen in signs.items():
        if is_seen:
            yield Problem(reading.report.file, 1, f"{sign}; check the cards, and --kind")


def _wrapped_lines(texts: list[str]) -> list[str]:
    """The lines that carry on a sentence, if there are enough for the whole to be prose."""
    carried_on = [
        below
        for above, below in pairwise(texts)
        if len(above) >= _WRAPPED_AT and not above.endswith(SENTENCE_ENDS) and below[0].islower()
    ]
    # A list may be typed without capitals, but then it goes without full stops too.
    has_stops = mostly(carried_on, lambda text: text.endswith(".") or ". " in text, 0.25)
    return carried_on if has_stops and 8 * len(carried_on) >= len(texts) else []


def _is_no_name(text: str) -> bool:
    return is_question(text) or len(text.split()) > _LONGEST_NAME
