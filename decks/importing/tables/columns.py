"""The columns of a table that wasn't made for Parlour, and which of them holds the cards."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from decks.format.vocabulary import plain
from decks.importing.reading import BRACED_COLUMN, Candidate, Reading
from decks.importing.tables.rows import Row
from decks.importing.text.headings import Heading, heading_of
from decks.importing.text.line_patterns import QUESTION_KINDS, asks, is_link, is_question, mostly
from decks.source.limits import MAX_COLUMNS, TOO_MANY_COLUMNS
from decks.source.problems import quoted
from engine.cards import ANY_LANGUAGE, Kind

# The headings to look for, the likeliest first.
_FOR_NAMES, _FOR_OTHERS = [("name",), ("text",), ("title",)], [("question", "text")]
_SAMPLE = 200
_WORDS = re.compile(r"(?!\d{4}-\d\d-\d\d).{0,100}?[^\W\d_]", re.DOTALL)


@dataclass(eq=False)
class TableColumn:
    """`name` is empty in a table with no header. `cells` holds the filled ones, by row."""

    position: int
    name: str
    heading: Heading | None
    cells: dict[int, str]
    parts: Sequence["TableColumn"] = ()

    def __post_init__(self) -> None:
        self.role = self.heading.role if self.heading else None
        self.language = self.heading.language if self.heading else ANY_LANGUAGE
        self.sample = list(islice(self.cells.values(), _SAMPLE))
        # What to call it in --column: its name, if that is easy to type.
        self.label = self.name if re.fullmatch(r"[\w '.?-]{1,40}", self.name) else str(self.position + 1)
        self.is_worded = mostly(self.sample, lambda cell: _WORDS.match(cell) and not is_link(cell), 0.5)
        self.asks = mostly(self.sample, asks, 0.5)
        # A category comes up again and again, and a card only once.
        self.varies = 2 * len(set(self.sample)) > len(self.sample)

    def __str__(self) -> str:
        return str(Candidate(self.label, self.name or self.sample[0]))


Columns = list[TableColumn]


def filled_columns(header: Row, rows: Sequence[Row], reading: Reading) -> list[TableColumn]:
    """Those that hold anything."""
    top, names = header
    filled: dict[int, dict[int, str]] = {}
    for index, (_, cells) in enumerate(rows):
        for position, cell in enumerate(cells):
            if plain(cell):
                filled.setdefault(position, {})[index] = cell.strip()
        if len(filled) > MAX_COLUMNS:
            raise reading.report.fatal(top, TOO_MANY_COLUMNS, "too_large")
    named = ((at, names[at].strip() if at < len(names) else "") for at in sorted(filled))
    return [TableColumn(at, name, heading_of(name), filled[at]) for at, name in named]


def text_columns(columns: Columns, kind: Kind, top: int, reading: Reading) -> list[Columns]:
    """For each card that a row holds, its column in each language."""
    if reading.columns:
        asked = [_asked_for(typed, columns, top, reading) for typed in dict.fromkeys(reading.columns)]
        languages = {column.language for column in asked}
        return [asked] if len(languages) == len(asked) else [[column] for column in asked]
    # Beside "question", a "Question" of 1, 2, 3 is only its number.
    worded = [column for column in columns if column.is_worded]
    has_question = any(one.varies and (one.role in ("question", "text") or one.asks) for one in worded)
    if kind in ("melo", "duo") and not has_question and (options := two_options(worded)):
        pattern = " / ".join(f"{{{column.label}}}" for column in options) + "?"
        example = " / ".join(column.sample[0] for column in options) + "?"
        raise reading.ask(top, "options", "has two options for each card", [Candidate(pattern, example)])
    wanted = _FOR_NAMES if kind == "characters" else _FOR_OTHERS
    named = next(filter(None, ([one for one in worded if one.role in roles] for roles in wanted)), [])
    if named and len(named) == len({column.language for column in named}):
        return [named]
    # Objects may differ in what they call their text.
    rows = [row for column in named for row in column.cells]
    if named and len(rows) == len(set(rows)):
        return [[column] for column in named]
    likely = named or [column for column in worded if _may_hold_cards(column)]
    questions = [column for column in likely if mostly(column.sample, is_question, 0.5)]
    likely = questions if kind in QUESTION_KINDS and questions else likely
    if len(likely) == 1 and (questions or _reads_as_cards(likely[0], kind)):
        if len(columns) > 1:
            reading.note(top, "remark", "", f"took the column {likely[0]}; --column chooses another")
        return [likely]
    candidates = likely if len(likely) > 1 else sorted(columns, key=lambda column: column not in worded)
    raise reading.ask(top, "column", "can't tell which column holds the cards", _candidates(candidates))


def two_options(columns: Columns) -> Columns:
    """The columns that could be the two halves of a dilemma, if there are just two."""
    options = sorted((one for one in columns if one.role == "choice"), key=lambda one: one.heading or ())
    options = options or [c for c in columns if c.is_worded and c.varies and not (c.role or c.asks)]
    return options if len(options) == 2 else []


def _asked_for(typed: str, columns: Columns, top: int, reading: Reading) -> TableColumn:
    """The column of that name or number, or else the one that a pattern such as "{a} or {b}?" makes."""
    by_name = {str(c.position + 1): c for c in columns} | {plain(c.name): c for c in reversed(columns)}
    parts = {name: by_name[plain(name)] for name in BRACED_COLUMN.findall(typed) if plain(name) in by_name}
    wanted = set(BRACED_COLUMN.findall(typed)) - {"left", "right"} if parts else {typed}
    if missing := sorted(name for name in wanted if plain(name) not in by_name):
        doubt = f"has no column {quoted(missing[0])}"
        # A page can't take an answer back, so to ask again would never end.
        if reading.lenient:
            raise reading.report.fatal(top, doubt)
        raise reading.ask(top, "column", doubt, _candidates(columns))
    reading.found.add(typed)
    if not parts:
        return by_name[plain(typed)]
    joined = TableColumn(0, typed, None, {}, list(parts.values()))
    for row in sorted(set.intersection(*(set(part.cells) for part in joined.parts))):
        cells = {name: part.cells[row] for name, part in parts.items()}
        joined.cells[row] = BRACED_COLUMN.sub(lambda name: cells.get(name[1], name[0]), typed)  # noqa: B023
    return joined


def _candidates(columns: Columns) -> list[Candidate]:
    """A column whose name another has too goes by its number."""
    uses = Counter(plain(column.label) for column in columns)
    names = (one.label if uses[plain(one.label)] == 1 else str(one.position + 1) for one in columns)
    return [Candidate(name, column.sample[0]) for name, column in zip(names, columns, strict=True)]


def _may_hold_cards(column: TableColumn) -> bool:
    is_card = column.name == "key" and mostly(column.sample, lambda key: " " in key or key.istitle(), 0.5)
    return (is_card or column.role not in ("aside", "choice")) and column.varies


def _reads_as_cards(column: TableColumn, kind: Kind) -> bool:
    is_name = kind == "characters"
    # One value among settings or in an error message is no list.
    if (column.name == "value" and len(column.cells) == 1) or column.role == ("about" if is_name else "name"):
        return False
    return mostly(column.sample, lambda cell: " " in cell or (is_name and not cell.islower()))
