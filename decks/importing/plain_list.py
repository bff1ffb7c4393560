"""Cards of one kind from a list with no header, one on each line."""

import re
from collections.abc import Iterator, Sequence

from decks.format.cards import Entry
from decks.format.vocabulary import kind_of, plain
from decks.importing.rows import BAD_QUOTES
from decks.problems import quoted
from decks.report import Report
from engine.cards import Kind

_HEADING = re.compile(r"#+\s")
_BULLET = re.compile(r"[-*•–—]\s+")
_NUMBER = re.compile(r"\d{1,5}[.)]\s+")
_QUOTED_CELL = re.compile(r'"((?:[^"]++|"")*+)"')
_FIRST_CELL = re.compile(r'"?([^",;\t]{1,20})"?[,;\t]')
# In prose a space follows a comma, and between cells none does.
_BETWEEN_CELLS = re.compile(r"[^\d\s][,;]\S|\d[,;][^\d\s]")
_CHOICE_BREAK = re.compile(r"[|\t]")
_ADD_HEADER = "add a header row that names the columns, such as kind,text"


def read_list(lines: Sequence[str], kind: Kind, from_sheet: bool, report: Report) -> Iterator[Entry]:
    """A list `from_sheet` is one saved column, so it may have quotes and empty cells at either end."""
    padding = " \t\u00a0,;" if from_sheet else " \t\u00a0"
    items: dict[int, str] = {}
    for number, line in enumerate(lines, 1):
        item = line.strip().strip(padding)
        if _HEADING.match(item) or (not items and kind_of(item.rstrip(":")) == kind):
            report.note(number, f"left out the title {quoted(item)}")
        elif plain(item):
            items[number] = item
    if from_sheet and _has_columns(list(items.values())):
        raise report.fatal(min(items), f"has several columns and no header; {_ADD_HEADER}")
    # On its own, "1984. What a year" is a card that starts with a number.
    numbered = 2 * sum(1 for item in items.values() if _NUMBER.match(item)) > len(items)
    for number, item in items.items():
        where = report.row(number)
        if cell := _QUOTED_CELL.fullmatch(item):
            item = cell[1].replace('""', '"') if from_sheet or '""' in cell[1] else item
        elif from_sheet and item.startswith('"') and item.count('"') % 2:
            where.problem(f"this line {BAD_QUOTES}, with each card on one line")
        if marker := _BULLET.match(item) or (_NUMBER.match(item) if numbered else None):
            item = item[marker.end() :]
        if _starts_with_a_kind(item) or (kind != "ego" and "\t" in item):
            where.problem(f"this line has several columns; keep only the text, or {_ADD_HEADER}")
        elif kind != "ego":
            yield Entry(kind, item, where)
        elif _CHOICE_BREAK.search(item):
            text, *choices = _CHOICE_BREAK.split(item)
            yield Entry(kind, {"text": text, "choices": [part for part in choices if part.strip()]}, where)
        else:
            where.problem("an ego card needs its choices; write: question | one | two | three")


def _starts_with_a_kind(item: str) -> bool:
    first = _FIRST_CELL.match(item)
    return bool(first and kind_of(first[1]))


def _has_columns(items: list[str]) -> bool:
    return any(_BETWEEN_CELLS.search(item) and not _QUOTED_CELL.fullmatch(item) for item in items)
