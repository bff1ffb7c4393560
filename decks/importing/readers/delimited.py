"""Lines of text: a sheet with Parlour's own header, someone else's table, or a plain list."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import mode

from decks.format.cards import Entry
from decks.importing.readers.plain_list import ADD_HEADER, read_list, starts_with_a_kind
from decks.importing.reading import Candidate, Reading
from decks.importing.tables.our_header import Column, Header, column_of, find_header, has_text_column
from decks.importing.tables.our_table import read_sheet
from decks.importing.tables.rows import DELIMITERS, Row, cells_of, filled_lines, is_several_cells, read_rows
from decks.importing.tables.their_header import SAMPLE, find_their_header, may_be_header, stands_out
from decks.importing.tables.their_table import read_table
from decks.importing.text.dilemmas import lacks_options
from decks.importing.text.headings import role_of
from decks.importing.text.line_cards import line_entry
from decks.importing.text.line_patterns import is_question, mostly
from decks.importing.text.markers import without_markers
from decks.source.limits import MAX_LINES, TOO_MANY_LINES
from decks.source.problems import quoted

_SEPARATOR_LINE = re.compile(r'(?i) *"?sep *= *([^\w\s"]|\t)"?[\s,;]*')


def read_lines(text: str, from_sheet: bool, reading: Reading) -> Iterator[Entry]:
    """`from_sheet` says that a spreadsheet saved it."""
    # A spreadsheet can save a million empty rows below the last card.
    end = text.find("\n", len(text.rstrip(f"{DELIMITERS} \n")))
    lines = (text if end < 0 else text[:end]).split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise reading.report.fatal(1, TOO_MANY_LINES, "too_large")
    delimiters = DELIMITERS
    if separator := _SEPARATOR_LINE.fullmatch(lines[0]):
        lines[0], from_sheet, delimiters = "", True, separator[1] + DELIMITERS
    ours = find_header(lines, delimiters)
    ours = ours if ours and _is_header(ours, lines, from_sheet) else None
    theirs = find_their_header(lines, delimiters, from_sheet, reading)
    if ours and theirs and not reading.columns and _comes_first(ours, theirs):
        theirs = theirs if _needs_their_options(lines, theirs, reading) else None
    if ours and reading.columns and not theirs and not any(map(reading.asks_for, ours.cells)):
        theirs = ours
    if reading.header is not False and (header := theirs or ours):
        for number, title in filled_lines(lines[: header.line - 1]):
            reading.leave_out(number, "title", "the title", title)
        if not theirs:
            return read_sheet(lines, header, reading)
        rows = list(read_rows(lines, header.line + 1, header.delimiter, reading.report))
        return _read_table((header.line, header.cells), rows, header.delimiter, reading)
    kind = reading.needs_kind(1, 'has no header with the columns "kind" and "text"')
    if row := _lone_row(lines, from_sheet, reading):
        line, cells = row
        return (entry for cell in cells for entry in line_entry(kind, line, cell, reading))
    if delimiter := _delimiter(lines, delimiters, from_sheet, reading):
        return _read_unknown_table(list(read_rows(lines, 1, delimiter, reading.report)), delimiter, reading)
    for number, heading in islice(filled_lines(lines), 1 if reading.header else 0):
        reading.leave_out(number, "title", "the header", heading)
        lines[number - 1] = ""
    return read_list(lines, from_sheet, reading)


def _comes_first(ours: Header, theirs: Header) -> bool:
    """A row of theirs may say "text", and a title of ours "Questions"."""
    several = sum(1 for cell in ours.cells if column_of(cell)) > 1
    is_title = sum(map(bool, theirs.cells)) == 1
    return has_text_column(ours) and (several or is_title or ours.line <= theirs.line)


def _needs_their_options(lines: Sequence[str], header: Header, reading: Reading) -> bool:
    """Whether a "text" column makes no card without columns such as "Option A", which aren't ours."""
    if not any(role_of(cell) == "choice" and not column_of(cell) for cell in header.cells):
        return False
    if any(column_of(cell) in (Column("kind"), Column("choice1")) for cell in header.cells):
        return False
    first_row = cells_of("".join(lines[header.line : header.line + 1]), header.delimiter)
    return reading.kind == "ego" or any(map(lacks_options, first_row))


def _is_header(header: Header, lines: Sequence[str], from_sheet: bool) -> bool:
    """In a list, a line such as "Text, then call" is a card, and so is "Text" below the top."""
    cells = [cell for cell in header.cells if cell]
    if len(cells) == 1:
        return len(list(filled_lines(lines[: header.line - 1]))) <= (1 if from_sheet else 0)
    only_options = all(role_of(cell) == "choice" or cell == "id" for cell in cells)
    return not only_options and (from_sheet or sum(1 for cell in cells if column_of(cell)) > 1)


def _delimiter(lines: Sequence[str], delimiters: str, from_sheet: bool, reading: Reading) -> str | None:
    """What parts the columns of a table with no header that we know, or None for a plain list."""
    filled = dict(filled_lines(lines))
    items = [lines[number - 1].strip().strip(",;") for number in filled]
    sample = without_markers(items[:SAMPLE])
    tight = [item for item in items if is_several_cells(item)]
    is_tight = mostly(items, is_several_cells, 0.6)
    # An EGO card's line has bars or tabs of its own.
    marks = [mark for mark in delimiters if reading.kind != "ego" or mark not in "\t|"]
    parted = {mark: sum(sum(map(bool, cells_of(item, mark))) > 1 for item in sample) for mark in marks}
    delimiter = max(marks, key=lambda mark: (parted[mark], -sum(item.count(f"{mark} ") for item in sample)))
    if sample and parted[delimiter] >= 0.6 * len(sample) and not any(map(starts_with_a_kind, sample)):
        is_enough = from_sheet or len(sample) > 2
        if delimiter == "\t" or reading.columns or (is_enough and (is_tight or delimiter == "|")):
            return delimiter
    # One missing space doesn't make a table of a long list.
    if from_sheet and 20 * len(tight) > len(items):
        raise reading.report.fatal(min(filled), f"has several columns and no header; {ADD_HEADER}")
    return None


def _lone_row(lines: Sequence[str], from_sheet: bool, reading: Reading) -> Row | None:
    """A whole list on one line, with commas between its cards."""
    filled = list(islice(filled_lines(lines), 2))
    if len(filled) != 1 or reading.kind == "ego" or reading.columns or starts_with_a_kind(filled[0][1]):
        return None
    line = lines[filled[0][0] - 1]
    cells = [cell for cell in cells_of(line, max(",;\t", key=line.count)) if cell]
    is_name_or_question = (lambda cell: cell.count(" ") < 5) if reading.kind == "characters" else is_question
    # With spaces after its commas, "Tinker, tailor, spy" is one card.
    is_plain = is_several_cells(line) or "\t" in line
    is_list = all(map(is_name_or_question, cells)) or (from_sheet and is_plain and reading.kind == "phrases")
    is_row = any(map(str.isdigit, cells)) or any(map(role_of, cells[:1]))
    is_list = is_list and not is_row and len(cells) > (2 if is_plain else 3)
    # Cells are read from only the start of a very long line.
    return (filled[0][0], cells) if is_list and line.rstrip(' ",;\t').endswith(cells[-1]) else None


def _read_unknown_table(rows: list[Row], delimiter: str, reading: Reading) -> Iterator[Entry]:
    while len(rows) > 1 and sum(map(bool, map(str.strip, rows[0][1]))) == 1:
        if is_question(title := "".join(rows[0][1])):
            break
        reading.leave_out(rows.pop(0)[0], "title", "the title", title)
    if rows and _starts_with_a_header(rows, reading):
        return _read_table(rows[0], rows[1:], delimiter, reading)
    return _read_table((rows[0][0] if rows else 1, []), rows, delimiter, reading)


def _starts_with_a_header(rows: list[Row], reading: Reading) -> bool:
    (line, first), others = rows[0], [cells for _, cells in rows[1:SAMPLE]]
    if reading.header is not None:
        return reading.header
    if stands_out(first, others):
        return True
    if may_be_header(first, others) and not reading.pasted:
        shown = ", ".join(filter(None, map(str.strip, first)))
        doubt = f"can't tell whether {quoted(shown)} is a header"
        raise reading.ask(line, "header", doubt, [Candidate("yes", shown), Candidate("no", shown)])
    return False


def _read_table(header: Row, rows: list[Row], delimiter: str, reading: Reading) -> Iterator[Entry]:
    """A row that is too long may hold a text that was split at its comma. No text holds a tab."""
    width = len(header[1]) or mode([len(cells) for _, cells in rows] or [0])
    too_long = {line for line, cells in rows if delimiter != "\t" and "".join(cells[width:]).strip()}
    for line in too_long:
        fix = f"put quotes around a text that holds {delimiter!r}, or give every row as many cells"
        reading.report.add(line, f"this row has more cells than the rest; {fix}")
    return read_table(header, [row for row in rows if row[0] not in too_long], reading)
