"""The columns of a table that wasn't made for Parlour, and which of them holds the cards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from decks.format.vocabulary import plain
from decks.importing.reading import BRACED_COLUMN, Candidate, Reading, same_name
from decks.importing.tables.rows import Row
from decks.importing.text.headings import Heading, Role, heading_of
from decks.importing.text.line_patterns import QUESTION_KINDS, asks, is_link, is_question, mostly
from decks.source.limits import MAX_COLUMNS
from decks.source.problems import quoted
from engine.cards import ANY_LANGUAGE, Kind

# The headings to look for, the likeliest first.
_FOR_CHARACTERS: tuple[tuple[Role, ...], ...] = (("name",), ("text",), ("title",))
_FOR_OTHERS: tuple[tuple[Role, ...], ...] = (("question", "text"),)
_SAMPLE = 200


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

    @property
    def label(self) -> str:
        """What to call it in --column: its name, if that is easy to type."""
        return self.name if re.fullmatch(r"[\w '.?-]{1,40}", self.name) else str(self.position + 1)

    def __str__(self) -> str:
        return str(Candidate(self.label, self.name or self.sample[0]))


def filled_columns(header: Row, rows: Sequence[Row], reading: Reading) -> list[TableColumn]:
    """Those that hold anything."""
    top, names = header
    columns: dict[int, TableColumn] = {}
    for index, (_, cells) in enumerate(rows):
        for position, cell in enumerate(cells):
            if not (cell := cell.strip()) or not plain(cell):
                continue
            if position not in columns:
                if len(columns) == MAX_COLUMNS:
                    raise reading.report.fatal(
                        top, f"has more than the limit of {MAX_COLUMNS} columns", "too_large"
                    )
                name = names[position].strip() if position < len(names) else ""
                columns[position] = TableColumn(position, name, heading_of(name))
            columns[position].cells[index] = cell
    return [columns[position] for position in sorted(columns)]


def text_columns(
    columns: list[TableColumn], kind: Kind, top: int, reading: Reading
) -> list[list[TableColumn]]:
    """For each card that a row holds, its column in each language."""
    if reading.columns:
        asked = [_asked_for(typed, columns, top, reading) for typed in dict.fromkeys(reading.columns)]
        languages = {column.language for column in asked}
        return [asked] if len(languages) == len(asked) else [[column] for column in asked]
    worded = [column for column in columns if mostly(column.sample, _has_words, 0.5)]
    if kind in ("melo", "duo") and (options := _bare_options(worded)):
        template = "{{{}}} / {{{}}}?".format(*(column.label for column in options))
        example = " / ".join(column.sample[0] for column in options)
        raise reading.ask(
            top, "options", "has two options for each card", [Candidate(template, f"{example}?")]
        )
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
    questions = [column for column in worded if mostly(column.sample, is_question, 0.5)]
    likeliest = questions if kind in QUESTION_KINDS and questions else worded
    if len(likeliest) == 1 and (questions or _reads_as_cards(likeliest[0], kind)):
        if len(columns) > 1:
            message = f"took the cards from the column {likeliest[0]}; --column chooses another"
            reading.note(top, "remark", "", message)
        return [likeliest]
    candidates = likeliest if len(likeliest) > 1 else sorted(columns, key=lambda column: column not in worded)
    raise reading.ask(top, "column", "can't tell which column holds the cards", _candidates(candidates))


def two_options(columns: list[TableColumn]) -> list[TableColumn]:
    """The columns that could be the two halves of a dilemma, if there are just two."""
    options = sorted(
        (column for column in columns if column.role == "choice"), key=lambda one: one.heading or ()
    )
    options = options or [
        column
        for column in columns
        if not column.role
        and mostly(column.sample, _has_words)
        and not mostly(column.sample, asks, 0.5)
        and _varies(column)
    ]
    return options if len(options) == 2 else []


def _bare_options(columns: list[TableColumn]) -> list[TableColumn]:
    """Two options, in rows that have no question of their own."""
    asking = (
        column
        for column in columns
        if column.role in ("question", "text") or mostly(column.sample, asks, 0.5)
    )
    return [] if any(map(_varies, asking)) else two_options(columns)


def _asked_for(typed: str, columns: list[TableColumn], top: int, reading: Reading) -> TableColumn:
    """The column of that name or number, or else the one that a pattern such as "{a} or {b}?" makes."""

    def find(name: str) -> TableColumn | None:
        named = [column for column in columns if same_name(name, column.name)]
        return next(iter(named or [column for column in columns if name == str(column.position + 1)]), None)

    parts = {name: part for name in BRACED_COLUMN.findall(typed) if (part := find(name))}
    column = find(typed)
    if not column and not parts:
        raise reading.ask(top, "column", f"has no column {quoted(typed)}", _candidates(columns))
    reading.found.add(typed)

    def filled(row: int) -> str:
        return BRACED_COLUMN.sub(
            lambda name: parts[name[1]].cells[row] if name[1] in parts else name[0], typed
        )

    if column:
        return column
    rows = set.intersection(*(set(part.cells) for part in parts.values()))
    return TableColumn(0, typed, None, {row: filled(row) for row in sorted(rows)})


def _candidates(columns: list[TableColumn]) -> list[Candidate]:
    """A column whose name another has too goes by its number."""
    labels = [plain(column.label) for column in columns]
    return [
        Candidate(column.label if labels.count(label) == 1 else str(column.position + 1), column.sample[0])
        for column, label in zip(columns, labels, strict=True)
    ]


def _has_words(cell: str) -> bool:
    return any(map(str.isalpha, cell[:100])) and not is_link(cell) and not re.match(r"\d{4}-\d\d-\d\d", cell)


def _may_hold_cards(column: TableColumn) -> bool:
    is_keyed_by_card = column.name == "key" and mostly(
        column.sample, lambda cell: " " in cell or cell.istitle(), 0.5
    )
    return (is_keyed_by_card or column.role not in ("aside", "choice")) and _varies(column)


def _varies(column: TableColumn) -> bool:
    """A category comes up again and again, and a card only once."""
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
