"""A header in Parlour's own words: where it is, and what its columns mean."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from decks.format.vocabulary import language_of, plain
from decks.importing.reading import Reading
from decks.importing.tables.rows import cells_of
from decks.importing.text.headings import role_of
from decks.source.problems import likely, quoted
from decks.source.report import SourceLocation
from engine.cards import ANY_LANGUAGE, CHOICE_COUNTS

CHOICES = tuple(f"choice{number}" for number in range(1, max(CHOICE_COUNTS) + 1))
WORDED = ("text", "about", *CHOICES)
SETTINGS = ("value", "answer", "tags", "id", "player", "icon")
NOTES = "notes"

_NAMES = ("kind", *WORDED, *SETTINGS)
_ALIASES = {
    **{name: name for name in _NAMES},
    **{f"{name}s": name for name in ("kind", "text", "value", "answer")},
    **{name.replace("choice", "choix"): name for name in CHOICES},
    **dict.fromkeys((NOTES, "note", "comment", "comments", "author"), NOTES),
    "tag": "tags",
    "type": "kind",
    "texte": "text",
    "valeur": "value",
    "reponse": "answer",
}
_BETWEEN_WORDS = re.compile(r"[\s_.:()\[\]-]+")
_CHOICE_NUMBER = re.compile(r"(?i)(choice|choix)[\s_.#-]*(\d)")
MAX_TITLE_LINES = 30
_MAX_SCORED = 50
_MAX_GUESSED = 6


class Column(NamedTuple):
    name: str
    language: str = ANY_LANGUAGE


class Header(NamedTuple):
    """`line` counts from 1."""

    line: int
    delimiter: str
    cells: list[str]


def column_of(cell: str) -> Column | None:
    words = [plain(word) for word in _BETWEEN_WORDS.split(_CHOICE_NUMBER.sub(r"\1\2", cell[:100]))]
    first, *rest = [word for word in words if word] or [""]
    name = _ALIASES.get(first)
    if name is None or not rest:
        return Column(name) if name else None
    language = language_of("-".join(rest))
    return Column(name, language) if language is not None and name in WORDED else None


def find_header(lines: Sequence[str], delimiters: str) -> Header | None:
    """The line near the top, and the delimiter, that give the most known columns."""
    filled = (pair for pair in enumerate(lines, 1) if pair[1].strip(f'{delimiters} \u00a0"'))
    top = islice(filled, MAX_TITLE_LINES + 1)
    headers = (Header(number, mark, cells_of(line, mark)) for number, line in top for mark in delimiters)
    best = max(headers, key=_score, default=None)
    return best if best and _score(best) else None


def has_text_column(header: Header) -> bool:
    return any(column and column.name == "text" for column in map(column_of, header.cells))


def _score(header: Header) -> int:
    cells = list(islice(filter(None, header.cells), _MAX_SCORED))
    known = [column for column in map(column_of, cells) if column]
    if not known:
        return 0
    unknown = (cell for cell in cells[:_MAX_GUESSED] if len(cell) < 16 and not column_of(cell))
    near = sum(1 for cell in unknown if likely(cell, (n for n in _NAMES if n[0] == plain(cell)[:1])))
    # One cell such as "Kind" or "Value" is more likely a card than a header.
    if len(known) + near < 2 and not any(column.name == "text" for column in known):
        return 0
    return 2 * len(known) + near


def read_columns(header: Header, reading: Reading) -> dict[int, Column]:
    """The columns that have a heading, by position. A wrong one is reported, then read as it was meant."""
    columns: dict[int, Column] = {}
    where = reading.report.row(header.line)
    for position, cell in enumerate(header.cells):
        if not plain(cell):
            continue
        column = Column(NOTES) if cell.startswith("#") else column_of(cell)
        if column is None:
            column = _unknown(cell, where, reading)
        elif column.name != NOTES and column in columns.values():
            where.problem(f"the column {quoted(cell)} is there twice; remove or rename one")
        columns[position] = column
    return columns


def _unknown(cell: str, where: SourceLocation, reading: Reading) -> Column:
    """A column of the author's own is left out, but not one that seems meant for the cards."""
    word = plain(cell)
    stem, _, code = word.partition("_")
    names = (*_NAMES, *(f"{name}_{code if language_of(code) else 'fr'}" for name in WORDED))
    is_theirs = role_of(cell) in ("aside", "title", "question", "name") and not word.startswith(WORDED)
    guess = None
    # Guessing is slow, and a sheet this wide has columns of its own.
    if not is_theirs and len(reading.notes) <= _MAX_SCORED:
        guess = likely(cell, names) or (f"{stem}_fr" if stem in WORDED else None)
        guess = guess or (f"text_{language_of(word)}" if len(language_of(word) or "") == 2 else None)
    if re.match(r"(choice|choix)_?[05-9]", word):
        where.problem(f"unknown column {quoted(cell)}; choices go in {CHOICES[0]} to {CHOICES[-1]}")
    elif guess:
        where.problem(f'unknown column {quoted(cell)}; did you mean "{guess}"? If not, put # before its name')
        return column_of(guess) or Column(NOTES)
    else:
        reading.leave_out(where.line, "column", "the column", cell)
    return Column(NOTES)
