"""From a list in any format to a deck file."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from decks.format.cards import Entry, read_cards
from decks.format.deckfile import id_for, parse_deck
from decks.format.vocabulary import kind_of
from decks.format.writer import to_toml
from decks.importing.filters import sift
from decks.importing.final_check import doubts, refuse_junk
from decks.importing.readers.any_text import read_text
from decks.importing.readers.workbook import read_workbook
from decks.importing.reading import Note, Reading, UnclearColumnError
from decks.source import files
from decks.source.encoding import EncodingError, decode_as
from decks.source.limits import MAX_BYTES, TOO_LARGE
from decks.source.problems import DeckError, Problem, quoted, unknown
from decks.source.report import Report
from engine.cards import KINDS, Card, Kind


@dataclass(frozen=True, slots=True)
class Imported:
    """The notes name whatever was left out, and the doubts say why the cards need a second look."""

    cards: tuple[Card, ...]
    notes: tuple[Note, ...]
    doubts: tuple[Problem, ...]
    encoding: str


def import_deck(
    source: Path,
    kind: str | None,
    output: Path,
    *,
    columns: Sequence[str] = (),
    encoding: str | None = None,
    strict: bool = False,
    force: bool = False,
) -> Imported:
    """Writes the deck, or raises DeckError and writes nothing."""
    if _same_file(source, output):
        raise DeckError([Problem(str(output), 1, "is the file being imported; choose another output")])
    imported = read_source(source, kind, columns=columns, encoding=encoding, strict=strict)
    text = to_toml(imported.cards)
    if len(text.encode()) > MAX_BYTES:
        raise DeckError([Problem(str(source), 1, f"as a deck, it {TOO_LARGE}")])
    # Whatever is written passes `check`.
    parse_deck(text, output)
    files.write_text(output, text, replace=force)
    return imported


def read_source(
    source: Path,
    kind: str | None,
    *,
    columns: Sequence[str] = (),
    encoding: str | None = None,
    strict: bool = False,
) -> Imported:
    report = Report(str(source))
    reading = Reading(report, _kind(kind, report), tuple(columns), strict)
    try:
        entries = sift(_entries(source, encoding, reading), reading)
    except UnclearColumnError as error:
        raise report.fatal(error.line, str(error)) from None
    for column in columns:
        if column not in reading.found:
            raise report.fatal(1, f"has no column, key, sheet or section {quoted(column)}; check its name")
    if not entries and not report.problems:
        raise report.fatal(1, _no_cards(reading))
    cards = read_cards(entries, f"{id_for(source)}:")
    report.raise_if_any()
    refuse_junk(cards, reading)
    return Imported(cards, _in_order(reading.notes), tuple(doubts(cards, reading)), reading.encoding)


def _in_order(notes: list[Note]) -> tuple[Note, ...]:
    distinct: dict[tuple[str, int, str], Note] = {}
    for note in sorted(notes, key=lambda note: (note.file, note.line)):
        # A key that every category has is named once.
        distinct.setdefault((note.file, 0 if note.reason == "column" else note.line, note.message), note)
    return tuple(distinct.values())


def _entries(source: Path, encoding: str | None, reading: Reading) -> Iterator[Entry]:
    data = files.read_bytes(source)
    suffix = source.suffix.lower()
    if suffix == ".toml":
        raise reading.report.fatal(1, "is a deck file already; use `parlour decks check` on it")
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, reading)
    try:
        text, reading.encoding = decode_as(data, encoding)
    except EncodingError as error:
        raise reading.report.fatal(error.line, str(error)) from None
    # Programs that export to "Excel" often write CSV under its name.
    return read_text(text, ".csv" if suffix in (".xls", ".xlsx", ".ods") else suffix, reading)


def _no_cards(reading: Reading) -> str:
    notes = [note for note in reading.notes if note.reason not in ("remark", "title")]
    if not notes:
        return "has no cards; add some, one on each line"
    last = notes[-1]
    return f"has no cards; make each one a line, a list item or a row (line {last.line}: {last.message})"


def _kind(name: str | None, report: Report) -> Kind | None:
    kind = kind_of(name or "")
    if name is not None and kind is None:
        raise report.fatal(1, unknown("--kind", name, KINDS))
    return kind


def _same_file(source: Path, output: Path) -> bool:
    try:
        return os.path.samefile(source, os.path.realpath(output))
    except (OSError, ValueError):
        return False
