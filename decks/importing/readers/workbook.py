"""Cards from the sheets of an .xlsx or .ods workbook."""

import json
from collections.abc import Iterator
from dataclasses import replace

from decks.format.cards import Entry
from decks.importing.readers.delimited import read_lines
from decks.importing.readers.list_choice import NamedList, choose_lists
from decks.importing.readers.workbook_cells import Sheet, read_sheets
from decks.importing.reading import Reading
from decks.importing.tables.our_header import MAX_TITLE_LINES
from decks.importing.text.headings import is_about_the_list, names_cards, role_of
from decks.source.isolated import OverLimitError, run_isolated
from decks.source.report import Report

_TOO_MUCH = (
    "is a workbook with too much in it to read; copy the cards to a new one, or save them as CSV UTF-8"
)
_FORMATTED = (
    "holds a date, a formula or a number whose look isn't saved; type it again after an apostrophe (')"
)


def read_workbook(data: bytes, reading: Reading) -> Iterator[Entry]:
    try:
        sheets = run_isolated(read_sheets, data, reading.report)
    except OverLimitError:
        raise reading.report.fatal(1, _TOO_MUCH, "too_large") from None
    lists = {_as_list(sheet, len(sheets) == 1): sheet for sheet in sheets}
    for one, kind in choose_lists(list(lists), reading, "sheet").items():
        # Each sheet has its own line 1, so it is named along with the file.
        file = reading.report.file + f"[{lists[one].name}]" * (len(sheets) > 1)
        report = Report(file, reading.report.problems)
        yield from _entries(lists[one], replace(reading, report=report, kind=kind))


def _as_list(sheet: Sheet, is_alone: bool) -> NamedList:
    rows = [list(cells.values()) for cells in sheet.rows.values()]
    aside = not sheet.visible or is_about_the_list(sheet.name) or role_of(sheet.name) in ("aside", "about")
    headings = [cell for row in rows[: MAX_TITLE_LINES + 1] for cell in row]
    below_header = [row for row in rows if not any(map(names_cards, row))]
    return NamedList((sheet.name,), 1, aside and not is_alone, below_header or rows, headings)


def _entries(sheet: Sheet, reading: Reading) -> Iterator[Entry]:
    for what, (line, text) in sheet.hidden.items():
        reading.leave_out(line, "hidden", f"the hidden {what}, which starts", text)
    lines = [""] * max(sheet.rows, default=1)
    for line, cells in sheet.rows.items():
        row = (cells.get(column, "").replace('"', '""') for column in range(1, max(cells) + 1))
        lines[line - 1] = "\t".join(cell and f'"{cell}"' for cell in row)
    for entry in read_lines("\n".join(lines), True, reading):
        line, written = entry.where.line, json.dumps(entry.raw, ensure_ascii=False)
        # Such a cell does no harm in a column that is left out.
        names = [name for name, text in sheet.formatted.get(line, {}).items() if text in written]
        for name in names:
            reading.note(line, "formatted", name, f"cell {name} {_FORMATTED}")
            if not reading.lenient:
                entry.where.problem(reading.notes[-1].message)
        if not names:
            yield entry
