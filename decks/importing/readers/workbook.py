"""Cards from the sheets of an .xlsx or .ods workbook."""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from decks.format.cards import Entry
from decks.format.vocabulary import kind_of
from decks.importing.readers.delimited import read_lines
from decks.importing.reading import Reading, UnclearColumnError
from decks.importing.text.headings import is_about_the_list, names_cards, role_of
from decks.importing.text.line_patterns import is_question, mostly
from decks.source.limits import (
    MAX_BYTES,
    MAX_UNPACKED_MEGABYTES,
    MAX_WORKBOOK_MEMORY_MEGABYTES,
    MAX_WORKBOOK_SECONDS,
)
from decks.source.problems import DeckError, quoted
from decks.source.report import Report

_DAMAGED = "is a workbook that is damaged or cut short; save it again, or save its sheet as CSV UTF-8"
_TOO_MUCH = (
    "is a workbook with too much in it to read; copy the cards to a new one, or save them as CSV UTF-8"
)
_OTHER_ARCHIVES = {
    "word/": "a Word document",
    "ppt/": "a PowerPoint file",
    "Index/": "a Numbers or Pages file",
}


@dataclass(slots=True)
class _Sheet:
    """Each is read on its own, so that the faults of one that holds no cards cost nothing."""

    name: str
    reading: Reading
    entries: list[Entry]
    error: DeckError | None
    has_questions: bool

    @property
    def may_hold_cards(self) -> bool:
        if kind_of(self.name) or names_cards(self.name) or _surely_cards(self.entries):
            return True
        return self.error is not None and self.has_questions


def read_workbook(data: bytes, reading: Reading) -> Iterator[Entry]:
    _check_archive(data, reading.report)
    filled = [sheet for sheet in _sheets(data, reading.report) if sheet[2].strip()]
    asked = [name for name, _, _ in filled if reading.asks_for(name)]
    wanted = (
        asked
        or [name for name, visible, _ in filled if visible and not _is_aside(name)]
        or [name for name, _, _ in filled[:1]]
    )
    names_kinds = len({kind_of(name) for name in wanted} - {None}) > 1 or not reading.kind
    sheets: list[_Sheet] = []
    for name, _, text in filled:
        if name in wanted:
            # Each sheet has its own line 1, so it is named along with the file.
            report = Report(reading.report.file + (f"[{name}]" if len(filled) > 1 else ""))
            kind = (kind_of(name) if names_kinds else None) or reading.kind
            sheets.append(_read_sheet(name, text, replace(reading, report=report, kind=kind, notes=[])))
    # A sheet that surely holds cards shows up one that is only a cover, or a list of categories.
    if not asked and any(_surely_cards(sheet.entries) for sheet in sheets):
        sheets = [sheet for sheet in sheets if sheet.may_hold_cards]
    kept = [sheet.name for sheet in sheets]
    for name, _, _ in filled:
        if name not in kept:
            reading.leave_out_unchosen(1, "the sheet", name)
    for sheet in sheets:
        if sheet.error:
            raise _in_sheet(sheet.error, wanted)
        # What the check of its cards finds later belongs to the whole import too.
        reading.report.problems += sheet.reading.report.problems
        sheet.reading.report.problems = reading.report.problems
        reading.notes += sheet.reading.notes
        yield from sheet.entries


def _read_sheet(name: str, text: str, reading: Reading) -> _Sheet:
    entries, error = [], None
    try:
        entries = list(read_lines(text, True, reading))
    except UnclearColumnError as unclear:
        error = reading.report.fatal(unclear.line, str(unclear))
    except DeckError as fault:
        error = fault
    return _Sheet(name, reading, entries, error, is_question(text))


def _is_aside(name: str) -> bool:
    return is_about_the_list(name) or role_of(name) in ("aside", "about")


def _surely_cards(entries: list[Entry]) -> bool:
    return mostly(entries, lambda entry: isinstance(entry.raw, dict) or is_question(str(entry.raw)), 0.5)


def _in_sheet(error: DeckError, sheets: list[str]) -> DeckError:
    if len(sheets) == 1:
        return error
    *others, last = error.problems
    fix = f"--column also chooses among the sheets: {', '.join(map(quoted, sheets[:8]))}"
    return DeckError([*others, replace(last, message=f"{last.message}. {fix}")])


def _check_archive(data: bytes, report: Report) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            names = archive.namelist()
            with archive.open("mimetype") if "mimetype" in names else io.BytesIO() as mimetype:
                is_ods = b"opendocument.spreadsheet" in mimetype.read(100)
    # A damaged archive fails in many ways, of which zipfile names only some.
    except Exception:
        raise report.fatal(1, _DAMAGED) from None
    if not is_ods and not any(name.lower().startswith("xl/") for name in names):
        known = (
            what for start, what in _OTHER_ARCHIVES.items() if any(name.startswith(start) for name in names)
        )
        what = next(known, "an OpenDocument file" if "mimetype" in names else "a zip archive")
        raise report.fatal(1, f"is {what}, not a workbook; save the list as .xlsx, CSV UTF-8 or plain text")
    if sum(member.file_size for member in members) > MAX_UNPACKED_MEGABYTES * 1024 * 1024:
        limit = f"unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB"
        raise report.fatal(1, f"is a workbook that {limit}; save its sheet as CSV UTF-8")


def _sheets(data: bytes, report: Report) -> list[tuple[str, bool, str]]:
    """Each one's name, whether it is visible, and its cells as tab-separated text."""
    script = Path(__file__).with_name("workbook_cells.py")
    # -P keeps the script's neighbours from standing in for modules of the same name.
    command = [sys.executable, "-P", str(script), str(MAX_WORKBOOK_MEMORY_MEGABYTES), str(MAX_BYTES)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MAX_WORKBOOK_SECONDS)
    except subprocess.TimeoutExpired:
        raise report.fatal(1, _TOO_MUCH) from None
    if done.returncode:
        too_much = done.returncode != 1 or any(
            sign in done.stderr for sign in (b"MemoryError", b"limit exceeded")
        )
        raise report.fatal(1, _TOO_MUCH if too_much else _DAMAGED)
    return [(name, visible, text) for name, visible, text in json.loads(done.stdout)]
