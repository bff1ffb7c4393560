"""Lines of text: a sheet with Parlour's own header, someone else's table, or a plain list."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from decks.format.cards import Entry
from decks.importing.columns import (
    Header,
    column_of,
    find_header,
    has_text_column,
)
from decks.importing.looks import is_question, mostly
from decks.importing.markers import without_markers
from decks.importing.plain_list import ADD_HEADER, read_list, starts_with_a_kind
from decks.importing.reading import Reading
from decks.importing.rows import DELIMITERS, Row, cells_of, filled_lines, is_several_cells, read_rows
from decks.importing.sheet import read_sheet
from decks.importing.table import read_table
from decks.importing.their_header import SAMPLE, find_their_header, stands_out
from decks.limits import MAX_LINES, TOO_MANY_LINES
from engine.cards import KINDS

_SEPARATOR_LINE = re.compile(r'(?i) *"?sep *= *([^\w\s"]|\t)"?[\s,;]*')
_NO_HEADER = (
    'has no header with the columns "kind" and "text"; add one, or import a plain list with --kind '
    f"and one of: {', '.join(KINDS)}"
)


def read_lines(text: str, from_sheet: bool, reading: Reading) -> Iterator[Entry]:
    """`from_sheet` says that a spreadsheet saved it."""
    # A spreadsheet can save a million empty rows below the last card.
    end = text.find("\n", len(text.rstrip(f"{DELIMITERS} \n")))
    lines = (text if end < 0 else text[:end]).split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise reading.report.fatal(1, TOO_MANY_LINES)
    delimiters = DELIMITERS
    if separator := _SEPARATOR_LINE.fullmatch(lines[0]):
        lines[0], from_sheet, delimiters = "", True, separator[1] + DELIMITERS
    ours = find_header(lines, delimiters)
    if ours and not _is_header(ours, lines, from_sheet):
        ours = None
    theirs = find_their_header(lines, delimiters, from_sheet, reading)
    if ours and theirs and not reading.columns and _comes_first(ours, theirs):
        theirs = None
    if ours and not theirs and (not reading.columns or any(map(reading.asks_for, ours.cells))):
        _leave_out_titles(lines, ours, reading)
        return read_sheet(lines, ours, reading)
    if theirs:
        _leave_out_titles(lines, theirs, reading)
        rows = list(read_rows(lines, theirs.line + 1, theirs.delimiter, reading.report))
        return read_table((theirs.line, theirs.cells), rows, reading)
    if reading.kind is None:
        raise reading.report.fatal(1, _NO_HEADER)
    if delimiter := _delimiter(lines, delimiters, from_sheet, reading):
        return _read_unknown_table(list(read_rows(lines, 1, delimiter, reading.report)), reading)
    return read_list(lines, from_sheet, reading)


def _comes_first(ours: Header, theirs: Header) -> bool:
    """A row of theirs may say "text", and a title of ours "Questions"."""
    several = sum(1 for cell in ours.cells if column_of(cell)) > 1
    return has_text_column(ours) and (
        several or ours.line <= theirs.line or sum(map(bool, theirs.cells)) == 1
    )


def _is_header(header: Header, lines: Sequence[str], from_sheet: bool) -> bool:
    """In a list, a line such as "Text, then call" is a card, and so is "Text" below the top."""
    cells = [cell for cell in header.cells if cell]
    if len(cells) == 1:
        return len(list(filled_lines(lines[: header.line - 1]))) <= (1 if from_sheet else 0)
    return from_sheet or sum(1 for cell in cells if column_of(cell)) > 1


def _delimiter(lines: Sequence[str], delimiters: str, from_sheet: bool, reading: Reading) -> str | None:
    """What parts the columns of a table with no header that we know, or None for a plain list."""
    filled = dict(filled_lines(lines))
    items = [lines[number - 1].strip().strip(",;") for number in filled]
    sample = without_markers(items[:SAMPLE])
    tight = [item for item in items if is_several_cells(item)]
    if not any(map(starts_with_a_kind, sample)):
        # An EGO card's line has bars or tabs of its own.
        for delimiter in (mark for mark in delimiters if reading.kind != "ego" or mark not in "\t|"):
            widths = [_width(item, delimiter) for item in sample]
            usual = Counter(widths).most_common(1)[0][0] if widths else 1
            if usual == 1 or not mostly(widths, lambda width: width > 1, 0.6):
                continue
            if delimiter == "\t" or reading.columns:
                return delimiter
            is_tight = delimiter == "|" or mostly(items, set(tight).__contains__, 0.6)
            if is_tight and (from_sheet or len(sample) > 2):
                return delimiter
    # One missing space doesn't make a table of a long list.
    if from_sheet and 20 * len(tight) > len(items):
        raise reading.report.fatal(min(filled), f"has several columns and no header; {ADD_HEADER}")
    return None


def _read_unknown_table(rows: list[Row], reading: Reading) -> Iterator[Entry]:
    while (
        len(rows) > 1
        and sum(1 for cell in rows[0][1] if cell.strip()) == 1
        and not is_question("".join(rows[0][1]))
    ):
        line, cells = rows.pop(0)
        reading.leave_out(line, "title", "the title", "".join(cells))
    if rows and stands_out(rows[0][1], [cells for _, cells in rows[1:SAMPLE]]):
        return read_table(rows[0], rows[1:], reading)
    widths = Counter(len(cells) for _, cells in rows)
    for line, cells in rows:
        if any(cells[widths.most_common(1)[0][0] :]):
            reading.report.add(
                line, "this row has more cells than the rest; put quotes around a text with a comma"
            )
    return read_table((rows[0][0] if rows else 1, []), rows, reading)


def _leave_out_titles(lines: Sequence[str], header: Header, reading: Reading) -> None:
    for number, title in filled_lines(lines[: header.line - 1]):
        reading.leave_out(number, "title", "the title", title)


def _width(line: str, delimiter: str) -> int:
    return sum(map(bool, cells_of(line, delimiter))) if delimiter in line else 1
