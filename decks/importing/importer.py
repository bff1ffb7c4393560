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
from decks.importing.final_check import refuse_junk
from decks.importing.readers.any_text import read_text
from decks.importing.readers.workbook import read_workbook
from decks.importing.reading import Candidate, Note, Reading
from decks.source import files
from decks.source.encoding import EncodingError, UnsureError, decode_surely
from decks.source.limits import MAX_BYTES, TOO_LARGE
from decks.source.problems import DeckError, Problem, quoted, unknown
from decks.source.report import Report
from engine.cards import KINDS, Card


@dataclass(frozen=True, slots=True)
class Imported:
    """The notes name whatever was left out."""

    cards: tuple[Card, ...]
    notes: tuple[Note, ...]
    encoding: str


def import_deck(
    source: Path,
    kind: str | None,
    output: Path,
    *,
    columns: Sequence[str] = (),
    encoding: str | None = None,
    header: bool | None = None,
    strict: bool = False,
    force: bool = False,
) -> Imported:
    """Writes the deck, or raises DeckError and writes nothing."""
    report = Report(str(source))
    reading = Reading(report, kind_of(kind or ""), list(columns), strict, header=header)
    if kind is not None and reading.kind is None:
        raise report.fatal(1, unknown("--kind", kind, KINDS))
    data = files.read_bytes(source)
    if os.path.exists(output) and source.samefile(output):
        raise DeckError([Problem(str(output), 1, "is the file being imported; choose another output")])
    entries = sift(read_file(data, source.suffix, reading, encoding), reading)
    if missing := [column for column in reading.columns if column not in reading.found]:
        raise report.fatal(1, f"has no column, key, sheet or section {quoted(missing[0])}; check its name")
    if not entries and not report.problems:
        notes = [note for note in reading.notes if note.reason not in ("remark", "title")]
        why = f" (line {notes[-1].line}: {notes[-1].message})" if notes else ""
        raise report.fatal(1, f"has no cards; make each one a line, a list item or a row{why}")
    cards = read_cards(entries, f"{id_for(source)}:")
    report.raise_if_any()
    refuse_junk(cards, reading)
    text = to_toml(cards)
    if len(text.encode()) > MAX_BYTES:
        raise report.fatal(1, f"as a deck, it {TOO_LARGE}")
    # Whatever is written passes `check`.
    parse_deck(text, output)
    files.write_text(output, text, replace=force)
    return Imported(cards, _in_order(reading.notes), reading.encoding)


def read_file(data: bytes, suffix: str, reading: Reading, encoding: str | None = None) -> Iterator[Entry]:
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, reading)
    try:
        text, reading.encoding = decode_surely(data, encoding)
    except UnsureError as error:
        candidates = [Candidate(name, words) for name, words in error.examples.items()]
        raise reading.ask(error.line, "encoding", error.doubt, candidates) from None
    except EncodingError as error:
        raise reading.report.fatal(error.line, str(error), "not_a_list") from None
    return read_text(text, suffix.lower(), reading)


def _in_order(notes: list[Note]) -> tuple[Note, ...]:
    distinct: dict[tuple[str, int, str], Note] = {}
    for note in sorted(notes, key=lambda note: (note.file, note.line)):
        # A key that every category has is named once.
        distinct.setdefault((note.file, 0 if note.reason == "column" else note.line, note.message), note)
    return tuple(distinct.values())
