"""From a spreadsheet or a plain list to a deck file."""

import os
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from decks import files
from decks.format.cards import read_cards
from decks.format.deckfile import id_for, parse_deck
from decks.format.vocabulary import kind_of
from decks.format.writer import to_toml
from decks.importing.columns import DELIMITERS, Header, column_of, find_header
from decks.importing.plain_list import read_list
from decks.importing.sheet import read_sheet
from decks.limits import MAX_BYTES, MAX_CARDS, MAX_LINES, TOO_LARGE, TOO_MANY_CARDS
from decks.problems import DeckError, Problem, quoted, unknown
from decks.report import Report
from engine.cards import KINDS, Card, Kind

_SHEET_SUFFIXES = (".csv", ".tsv", ".tab")
_SEPARATOR_LINE = re.compile(r'(?i) *"?sep *= *([^\w\s"]|\t)"?[\s,;]*')
_NO_HEADER = (
    'has no header with the columns "kind" and "text"; add one, or import a plain list with --kind '
    f"and one of: {', '.join(KINDS)}"
)


@dataclass(frozen=True, slots=True)
class Imported:
    """The notes name the titles and columns that were left out, so that nothing goes unmentioned."""

    cards: tuple[Card, ...]
    notes: tuple[Problem, ...]


def import_deck(source: Path, kind: str | None, output: Path) -> Imported:
    """Writes the deck, or raises DeckError and writes nothing."""
    if _same_file(source, output):
        raise DeckError([Problem(str(output), 1, "is the file being imported; choose another output")])
    imported = read_source(source, kind)
    text = to_toml(imported.cards)
    if len(text.encode()) > MAX_BYTES:
        raise DeckError([Problem(str(source), 1, f"as a deck, it {TOO_LARGE}")])
    # Whatever is written passes `check`.
    parse_deck(text, output)
    files.write_text(output, text)
    return imported


def read_source(source: Path, kind_name: str | None) -> Imported:
    report = Report(str(source))
    kind = _kind(kind_name, report)
    text = files.read_text(source)
    if source.suffix.lower() == ".toml":
        raise report.fatal(1, "is a deck file already; use `parlour decks check` on it")
    # A spreadsheet can save a million empty rows below the last card.
    end = text.find("\n", len(text.rstrip(f"{DELIMITERS} \n")))
    lines = (text if end < 0 else text[:end]).split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise report.fatal(1, f"has more than the limit of {MAX_LINES:,} lines; split it into several decks")
    separator = _SEPARATOR_LINE.fullmatch(lines[0])
    if separator:
        lines[0] = ""
    from_sheet = bool(separator) or source.suffix.lower() in _SHEET_SUFFIXES
    header = find_header(lines, (separator[1] if separator else "") + DELIMITERS)
    if header and _is_header(header, lines, from_sheet):
        for number, title in _filled(lines[: header.line - 1]).items():
            report.note(number, f"left out the title {quoted(title)}")
        entries = read_sheet(lines, header, kind, report)
    elif kind:
        entries = read_list(lines, kind, from_sheet, report)
    else:
        raise report.fatal(1, _NO_HEADER)
    found = list(islice(entries, MAX_CARDS + 1))
    if len(found) > MAX_CARDS:
        raise report.fatal(1, TOO_MANY_CARDS)
    if not found and not report.problems:
        report.add(1, "has no cards; add some, one on each line")
    cards = read_cards(found, f"{id_for(source)}:")
    report.raise_if_any()
    return Imported(cards, tuple(report.notes))


def _kind(name: str | None, report: Report) -> Kind | None:
    kind = kind_of(name or "")
    if name is not None and kind is None:
        raise report.fatal(1, unknown("--kind", name, KINDS))
    return kind


def _is_header(header: Header, lines: list[str], from_sheet: bool) -> bool:
    """In a list, a line such as "Text, then call" is a card, and so is "Text" below the top."""
    cells = [cell for cell in header.cells if cell]
    if len(cells) == 1:
        return len(_filled(lines[: header.line - 1])) <= (1 if from_sheet else 0)
    return from_sheet or sum(1 for cell in cells if column_of(cell)) > 1


def _filled(lines: list[str]) -> dict[int, str]:
    stripped = (line.strip().strip(f'{DELIMITERS} "') for line in lines)
    return {number: line for number, line in enumerate(stripped, 1) if line}


def _same_file(source: Path, output: Path) -> bool:
    try:
        return os.path.samefile(source, os.path.realpath(output))
    except (OSError, ValueError):
        return False
