"""Cards from the rows under a header in Parlour's own words."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from decks.format.cards import TAGS, Entry
from decks.format.values import is_icon
from decks.format.vocabulary import DEFAULT_LANGUAGE, kind_of, match, plain
from decks.importing.reading import Reading
from decks.importing.tables.our_header import (
    CHOICES,
    NOTES,
    SETTINGS,
    Column,
    Header,
    column_of,
    read_columns,
)
from decks.importing.tables.rows import BAD_QUOTES, Row, read_rows
from decks.importing.text.cleanup import without_markup
from decks.source.problems import likely, quoted, unknown
from decks.source.report import SourceLocation
from engine.cards import ANY_LANGUAGE, KINDS, Kind, Text

FORMULA_ERROR = re.compile(r"#(?:NAME\?|NOM ?\?|REF!|VALUE!|VALEUR!|N/A|DIV/0!|ERROR!)|Err:5\d\d")
_KIND, _ICON = Column("kind"), Column("icon")
_OUR_WORDS: dict[str, Sequence[str]] = {"kind": KINDS, "tags": TAGS, "answer": ("adjective", "player")}
_MAX_JUDGED = 30
_Cells = dict[Column, str]


def read_sheet(lines: Sequence[str], header: Header, reading: Reading) -> Iterator[Entry]:
    """The reading's kind is for the rows that name none."""
    kind, report = reading.kind, reading.report
    columns = read_columns(header, reading)
    names = {column.name for column in columns.values()}
    if "text" not in names:
        raise report.fatal(header.line, 'there is no "text" column; add it, or rename the one with the cards')
    if "kind" not in names:
        reading.needs_kind(header.line, 'there is no "kind" column')
    for number, title in enumerate(lines[: header.line - 1], 1):
        if _looks_like_a_row(title, header.delimiter):
            report.add(number, f"this card is above the header; move it below line {header.line}")
    rows = list(read_rows(lines, header.line + 1, header.delimiter, report))
    for position in _not_ours(columns, rows, kind):
        columns[position] = Column(NOTES)
        reading.leave_out(header.line, "column", "the column", header.cells[position])
    for line, cells in rows:
        if _repeats_header(cells, columns):
            continue
        where = report.row(line)
        faults = len(report.problems)
        row = _row(cells, columns, header.delimiter, where)
        if not row or (reading.lenient and len(report.problems) > faults):
            continue
        written = row.get(_KIND)
        row_kind = kind_of(written) if written else kind
        if row_kind is None:
            missing = f"this row has no kind; write one of {', '.join(KINDS)}, or import with --kind"
            where.problem(unknown("kind", written, KINDS) if written else missing)
            continue
        if _ICON in row and not (row_kind == "characters" and is_icon(row[_ICON])):
            reading.leave_out(line, "remark", "the icon, which is not a character's emoji,", row.pop(_ICON))
        if not written:
            # Anyone's list may have a "text" column, but one that names its kinds means every letter.
            row = {column: without_markup(cell) for column, cell in row.items()}
        yield Entry(row_kind, _card(row), where)


def _not_ours(columns: dict[int, Column], rows: list[Row], kind: Kind | None) -> list[int]:
    """In a sheet that names none of our kinds, "type", "tags" and "answer" may mean something else."""

    def holds_any(position: int, words: Sequence[str]) -> bool:
        cells = dict.fromkeys(cells[position] for _, cells in rows if position < len(cells))
        said = list(islice((word for cell in cells for word in re.findall(r"\w+", cell[:100])), _MAX_JUDGED))
        return not said or any(match(word, words) or likely(word, words) for word in said)

    words = {position: _OUR_WORDS.get(column.name) for position, column in columns.items()}
    theirs = [position for position, ours in words.items() if ours and not holds_any(position, ours)]
    names_kinds = any(column == _KIND and position not in theirs for position, column in columns.items())
    return [] if kind is None or names_kinds else theirs


def _looks_like_a_row(line: str, delimiter: str) -> bool:
    cells = [word for cell in line.split(delimiter, 50) if (word := cell.strip(' "'))]
    return len(cells) > 1 and any(map(kind_of, cells))


def _repeats_header(cells: list[str], columns: dict[int, Column]) -> bool:
    """Two sheets pasted together bring their header twice."""
    named = [(position, column) for position, column in columns.items() if column.name != NOTES]
    return len(named) > 1 and all(at < len(cells) and column_of(cells[at]) == column for at, column in named)


def _row(cells: list[str], columns: dict[int, Column], delimiter: str, where: SourceLocation) -> _Cells:
    row: dict[Column, str] = {}
    for position, cell in enumerate(cells):
        if not (cell := cell.strip()) or not plain(cell):
            continue
        column = columns.get(position)
        if column is None:
            quotes = "" if delimiter == "\t" else f", or put quotes around a text that holds {delimiter!r}"
            fix = f"name that column{quotes}"
            where.problem(f"{quoted(cell)} is in column {position + 1}, which has no heading; {fix}")
        elif any(_looks_like_a_row(line, delimiter) for line in cell.split("\n")[1:]):
            where.problem(f"this row runs on into the next: it {BAD_QUOTES}")
            return {}
        elif column.name != NOTES:
            if FORMULA_ERROR.fullmatch(cell):
                where.problem(f"{quoted(cell)} is a spreadsheet's error; type the cell again after a '")
            row[column] = cell
    return row


def _card(row: dict[Column, str]) -> dict[str, object]:
    card: dict[str, object] = {name: row[Column(name)] for name in SETTINGS if Column(name) in row}
    card |= {name: text for name in ("text", "about") if (text := _text(row, name))}
    if choices := [{"text": text} for name in CHOICES if (text := _text(row, name))]:
        card["choices"] = choices
    return card


def _text(row: dict[Column, str], name: str) -> Text:
    return by_language({column.language: cell for column, cell in row.items() if column.name == name})


def by_language(text: Text) -> Text:
    """A text from its columns."""
    if ANY_LANGUAGE in text:
        # Beside translations, the unmarked column is the English, unless English has a column too.
        language = "en" if len(text) > 1 and "en" not in text else DEFAULT_LANGUAGE
        text = {language: text.pop(ANY_LANGUAGE), **text}
    return text
