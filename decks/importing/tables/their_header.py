"""Finds the header of a table that wasn't made for Parlour."""

import re
from collections.abc import Sequence
from itertools import islice

from decks.format.vocabulary import plain
from decks.importing.reading import Reading
from decks.importing.tables.our_header import MAX_TITLE_LINES, Header
from decks.importing.tables.rows import cells_of, filled_lines, is_several_cells
from decks.importing.text.headings import heading_of, is_list_heading, part_of_a_name
from decks.importing.text.line_patterns import is_question, mostly

SAMPLE = 100
"""Enough lines to tell a file's shape by."""
_MAX_CELLS = 60
_MAX_HEADING, _MAX_HEADING_WORDS = 40, 4


def find_their_header(lines: list[str], delimiters: str, from_sheet: bool, reading: Reading) -> Header | None:
    """The first row with a heading such as "Question", if only titles come before it."""
    top = dict(islice(filled_lines(lines), MAX_TITLE_LINES + SAMPLE))
    texts = [lines[number - 1] for number in top]
    lone: Header | None = None
    for index, (number, line) in enumerate(islice(zip(top, texts, strict=True), MAX_TITLE_LINES + 1)):
        above, below = texts[:index], texts[index + 1 :]
        for delimiter in delimiters:
            cells = cells_of(line, delimiter) if delimiter in line else []
            if not _names_columns(cells, from_sheet or delimiter == "\t", reading):
                continue
            parted = mostly([delimiter in other.rstrip(delimiter) for other in below], bool, 0.5)
            only_titles = not any(map(is_several_cells, above))
            all_known = all(heading_of(cell) for cell in cells if cell)
            if (only_titles or all_known) and (parted or (from_sheet and all_known)):
                return Header(number, delimiter, cells)
        # One column may be called "Question", and its title "Our questions".
        if from_sheet and index <= 1 and (is_list_heading(top[number]) or reading.asks_for(top[number])):
            padding = next((mark for mark in delimiters if mark in line), "\t")
            # A sheet pads its title to the width of the rows below.
            is_title = mostly(below, is_several_cells, 0.9 if padding == "\t" else 0.5)
            if not is_title and (index == 0 or lone or not is_question(above[0])):
                lone = Header(number, padding, cells_of(line, padding))
    return lone


def _names_columns(cells: Sequence[str], surely_cells: bool, reading: Reading) -> bool:
    filled = [cell for cell in cells[:_MAX_CELLS] if cell]
    if len(filled) < 2:
        return False
    asked = any(reading.asks_for(cell) for cell in filled if not cell.isdigit())
    if asked or {"first", "last"} <= set(map(part_of_a_name, filled)):
        return True
    known = [heading for heading in map(heading_of, filled) if heading]
    # "Batman,hero" is a row, and "Name, rank and number" a card.
    is_row = 2 * len(known) <= len(filled) and not all(map(_is_label, filled))
    if is_row or any(map(str.isdigit, filled)) or all(one.role in ("aside", "choice") for one in known):
        return False
    named = heading_of(filled[0]) or known[0].role == "question" or "name" in map(str.lower, filled)
    return len(known) > 1 or (bool(named) and (surely_cells or all(len(c.split()) <= 2 for c in filled)))


def _is_label(cell: str) -> bool:
    return len(cell) <= _MAX_HEADING and not (is_question(cell) and len(cell.split()) > 2)


def may_be_header(first: list[str], others: list[list[str]]) -> bool:
    """Whether a row that doesn't stand out could still be a header, in words that we don't know."""
    cells = {position: cell.strip() for position, cell in enumerate(first) if cell.strip()}
    lengths = [len(cell.split()) for cell in cells.values()]
    if not others or not cells or max(lengths) > _MAX_HEADING_WORDS or min(lengths) == _MAX_HEADING_WORDS:
        return False
    # A category comes up again further down, and a heading doesn't.
    below = {(at, cell.strip()) for row in others if row != first for at, cell in enumerate(row)}
    is_heading = [_is_label(cell) and any(map(str.isalpha, cell)) for cell in cells.values()]
    return all(is_heading) and below.isdisjoint(cells.items())


def stands_out(first: list[str], others: list[list[str]]) -> bool:
    """Whether a row is a header: it has a word above numbers, or labels above questions or sentences."""
    # A form's export heads each column with its question.
    if first and plain(first[0]) in ("timestamp", "horodateur", "zeitstempel", "marcatemporal"):
        return True
    if any(cell.strip().isdigit() or not _is_label(cell) for cell in first):
        return False
    if mostly(first, lambda cell: heading_of(cell.strip()) or re.fullmatch(r"[a-z]+_[a-z_]+", cell), 0.5):
        return True
    if not others:
        return any(map(heading_of, first[:1]))
    for position, label in enumerate(first[:_MAX_CELLS]):
        below = [cells[position].strip() for cells in others if position < len(cells)]
        is_field_name = label.islower() and mostly(below, lambda cell: cell[:1].isupper(), 0.9)
        if is_field_name or mostly(below, str.isdigit) or mostly(below, is_question):
            return True
    are_sentences = mostly(others, lambda row: all(cell.count(" ") > 1 for cell in row))
    return len(first) > 1 and all(map(str.isalpha, first)) and are_sentences
