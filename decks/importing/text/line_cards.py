"""One line of any list as a card."""

import re
from collections.abc import Iterator

from decks.format.cards import Entry
from decks.format.vocabulary import plain
from decks.importing.reading import Reading
from decks.importing.text.line_patterns import what_junk
from engine.cards import Kind

_CHOICE_BREAK = re.compile(r"[|\t]")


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
    elif reading.lenient:
        reading.leave_out(line, "choices", "the question", text)
    else:
        where.problem("an ego card needs its choices; write: question | one | two | three")
