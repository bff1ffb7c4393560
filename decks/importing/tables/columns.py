"""The columns of a table that wasn't made for Parlour, and which of them holds the cards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from decks.format.vocabulary import plain
from decks.importing.reading import Reading, UnclearColumnError
from decks.importing.tables.rows import Row
from decks.importing.text.headings import Heading, Role, heading_of
from decks.importing.text.line_patterns import QUESTION_KINDS, is_link, is_question, mostly
from decks.source.limits import MAX_COLUMNS
from decks.source.problems import quoted
from engine.cards import ANY_LANGUAGE, Kind

# The headings to look for, the likeliest first.
_FOR_CHARACTERS: tuple[tuple[Role, ...], ...] = (("name",), ("text",), ("title",))
_FOR_OTHERS: tuple[tuple[Role, ...], ...] = (("question", "text"),)
_SAMPLE = 200
_MAX_NAMED = 8


@dataclass(slots=True, eq=False)
class TableColumn:
    """`name` is empty in a table with no header. `cells` holds the filled ones, by row."""

    position: int
    name: str
    heading: Heading | None
    cells: dict[int, str] = field(default_factory=dict)

    @property
    def role(self) -> Role | None:
        return self.heading.role if self.heading else None

    @property
    def language(self) -> str:
        return self.heading.language if self.heading else ANY_LANGUAGE

    @property
    def sample(self) -> list[str]:
        return list(islice(self.cells.values(), _SAMPLE))

    def __str__(self) -> str:
        return quoted(self.name) if self.name else f"{self.position + 1} ({quoted(self.sample[0])})"


def filled_columns(header: Row, rows: Sequence[Row], reading: Reading) -> list[TableColumn]:
    """Those that hold anything."""
    top, names = header
    columns: dict[int, TableColumn] = {}
    for index, (_, cells) in enumerate(rows):
        for position, cell in enumerate(cells[: len(names) or None]):
            if not (cell := cell.strip()) or not plain(cell):
                continue
            if position not in columns:
                if len(columns) == MAX_COLUMNS:
                    raise reading.report.fatal(top, f"has more than the limit of {MAX_COLUMNS} columns")
                name = names[position].strip() if names else ""
                columns[position] = TableColumn(position, name, heading_of(name))
            columns[position].cells[index] = cell
    return [columns[position] for position in sorted(columns)]


def text_columns(
    columns: list[TableColumn], kind: Kind, top: int, reading: Reading
) -> list[list[TableColumn]]:
    """For each card that a row holds, its column in each language."""
    asked = [column for column in columns if reading.asks_for(column.name, str(column.position + 1))]
    if asked:
        languages = {column.language for column in asked}
        return [asked] if len(languages) == len(asked) else [[column] for column in asked]
    if not reading.found.issuperset(reading.columns):
        missing = next(name for name in reading.columns if name not in reading.found)
        raise UnclearColumnError(top, f"has no column {quoted(missing)}; use one of: {_listed(columns)}")
    worded = [column for column in columns if mostly(column.sample, _has_words, 0.5)]
    for roles in _FOR_CHARACTERS if kind == "characters" else _FOR_OTHERS:
        # Beside "question", a "Question" of 1, 2, 3 is only its number.
        named = [column for column in worded if column.role in roles]
        if named and len(named) == len({column.language for column in named}):
            return [named]
        # Objects may differ in what they call their text.
        if named and sum(len(column.cells) for column in named) == len(
            {row for column in named for row in column.cells}
        ):
            return [[column] for column in named]
        if named:
            worded = named
            break
    else:
        worded = [column for column in worded if _may_hold_cards(column)]
    if kind == "characters" and _are_name_and_about(worded):
        worded.pop().heading = Heading("about")
    questions = [column for column in worded if mostly(column.sample, is_question, 0.5)]
    likeliest = questions if kind in QUESTION_KINDS and questions else worded
    if len(likeliest) == 1 and (questions or _reads_as_cards(likeliest[0], kind)):
        if len(columns) > 1:
            message = f"took the cards from the column {likeliest[0]}; --column chooses another"
            reading.note(top, "remark", "", message)
        return [likeliest]
    fix = f"choose with --column and one of: {_listed(likeliest if len(likeliest) > 1 else columns)}"
    raise UnclearColumnError(top, f"can't tell which column holds the cards; {fix}")


def _are_name_and_about(columns: list[TableColumn]) -> bool:
    def is_short(cell: str) -> bool:
        return len(cell.split()) <= 5

    if len(columns) != 2 or any(column.name for column in columns):
        return False
    return mostly(columns[0].sample, is_short) and not mostly(columns[1].sample, is_short, 0.3)


def _has_words(cell: str) -> bool:
    return any(map(str.isalpha, cell[:100])) and not is_link(cell) and not re.match(r"\d{4}-\d\d-\d\d", cell)


def _may_hold_cards(column: TableColumn) -> bool:
    is_keyed_by_card = column.name == "key" and mostly(
        column.sample, lambda cell: " " in cell or cell.istitle(), 0.5
    )
    if column.role in ("aside", "choice") and not is_keyed_by_card:
        return False
    # A category comes up again and again, and a card only once.
    return 2 * len(set(column.sample)) > len(column.sample)


def _reads_as_cards(column: TableColumn, kind: Kind) -> bool:
    # One value among settings or in an error message is no list.
    if column.name == "value" and len(column.cells) == 1:
        return False
    if kind == "characters":
        return column.role != "about" and mostly(
            column.sample, lambda cell: " " in cell or not cell.islower()
        )
    return column.role != "name" and mostly(column.sample, lambda cell: " " in cell)


def _listed(columns: Sequence[TableColumn]) -> str:
    return ", ".join([*map(str, columns[:_MAX_NAMED]), *["..."] * (len(columns) > _MAX_NAMED)])
