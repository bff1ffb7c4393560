"""Cards from a table that wasn't made for Parlour: find the column with the cards, and leave the rest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from decks.format.cards import TAGS, Entry
from decks.format.values import as_number, is_icon
from decks.format.vocabulary import kind_of, match, plain
from decks.importing.headings import Heading, Role, heading_of
from decks.importing.looks import QUESTION_KINDS, is_link, is_question, mostly, what_junk, without_markup
from decks.importing.markers import without_markers
from decks.importing.plain_list import line_entry
from decks.importing.reading import Reading, UnclearColumnError
from decks.importing.rows import Row
from decks.importing.sheet import FORMULA_ERROR, by_language
from decks.limits import MAX_COLUMNS
from decks.problems import quoted, unknown
from engine.cards import ANY_LANGUAGE, CHOICE_COUNTS, KINDS, VALUES, Kind

# The headings to look for, the likeliest first.
_FOR_CHARACTERS: tuple[tuple[Role, ...], ...] = (("name",), ("text",), ("title",))
_FOR_OTHERS: tuple[tuple[Role, ...], ...] = (("question", "text"),)
_SAMPLE = 200
_MAX_NAMED = 8


@dataclass(slots=True)
class _Column:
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
        return [cell for cell, _ in zip(self.cells.values(), range(_SAMPLE), strict=False)]

    def __str__(self) -> str:
        return quoted(self.name) if self.name else f"{self.position + 1} ({quoted(self.sample[0])})"


def read_table(
    header: Row, rows: Sequence[Row], reading: Reading, kind: Kind | None = None
) -> Iterator[Entry]:
    """A header without cells stands for a table that has none."""
    top, names = header
    kind = kind or reading.kind
    columns = _columns(header, rows, reading)
    if not columns:
        return
    kinds = next((column for column in columns if _holds_kinds(column)), None)
    usual = kind or (kind_of(kinds.sample[0]) if kinds else None) or reading.needs_kind(top)
    rest = [column for column in columns if column is not kinds]
    groups = _text_columns(rest, usual, top, reading)
    rest = [column for column in rest if not any(column in group for group in groups)]
    every_kind = {usual, *(map(kind_of, kinds.cells.values()) if kinds else ())}
    abouts = _first_by_language([c for c in rest if c.role == "about"]) if "characters" in every_kind else []
    choices = _choice_columns(rest) if "ego" in every_kind else []
    settings = {name: column for column in rest if (name := _setting(column, every_kind))}
    for column in rest:
        if column not in (*abouts, *settings.values(), *(part for choice in choices for part in choice)):
            reading.note(top, "column", column.name or column.sample[0], f"left out the column {column}")
    for column in (column for group in groups for column in group):
        column.cells = dict(zip(column.cells, without_markers(list(column.cells.values())), strict=True))
    for index, (line, cells) in enumerate(rows):
        where = reading.report.row(line)
        written = kinds.cells.get(index) if kinds else None
        row_kind = kind_of(written) if written else kind
        texts = [text for group in groups if (text := _text(group, index))]
        if names and cells == names:
            continue
        if names and any(map(str.strip, cells[len(names) :])):
            where.problem("this row has more cells than the header; put quotes around a text with a comma")
        elif row_kind is None:
            where.problem(unknown("kind", written or "", KINDS))
        elif not texts:
            reading.leave_out(line, "not_a_card", "the row with no text,", " ".join(cells))
        else:
            card: dict[str, object] = {
                name: column.cells[index] for name, column in settings.items() if index in column.cells
            }
            if row_kind == "characters" and (about := _text(abouts, index)):
                card["about"] = about
            if row_kind == "ego" and choices:
                card["choices"] = [{"text": text} for choice in choices if (text := _text(choice, index))]
            for text in texts:
                yield from _entry(row_kind, line, text, card, reading)


def _entry(
    kind: Kind, line: int, text: dict[str, str], card: dict[str, object], reading: Reading
) -> Iterator[Entry]:
    first = next(iter(text.values()))
    choices = card.get("choices")
    if FORMULA_ERROR.fullmatch(first):
        reading.leave_out(line, "not_a_card", "the spreadsheet's error", first)
    elif junk := what_junk(first):
        reading.leave_out(line, "not_a_card", junk, first)
    elif kind == "ego" and not isinstance(choices, list):
        yield from line_entry(kind, line, first, reading)
    elif isinstance(choices, list) and len(choices) not in CHOICE_COUNTS:
        reading.note(line, "choices", first, f"left out {quoted(first)}, which doesn't have 3 or 4 choices")
    else:
        yield Entry(kind, {**card, "text": text}, reading.report.row(line))


def _columns(header: Row, rows: Sequence[Row], reading: Reading) -> list[_Column]:
    """Those that hold anything."""
    top, names = header
    columns: dict[int, _Column] = {}
    for index, (_, cells) in enumerate(rows):
        for position, cell in enumerate(cells[: len(names) or None]):
            if not (cell := cell.strip()) or not plain(cell):
                continue
            if position not in columns:
                if len(columns) == MAX_COLUMNS:
                    raise reading.report.fatal(top, f"has more than the limit of {MAX_COLUMNS} columns")
                name = names[position].strip() if names else ""
                columns[position] = _Column(position, name, heading_of(name))
            columns[position].cells[index] = cell
    return [columns[position] for position in sorted(columns)]


def _holds_kinds(column: _Column) -> bool:
    named = plain(column.name) in ("kind", "kinds", "type", "typ", "art", "tipo", "sorte")
    # A survey's "type" may well say "phrase" here and there.
    return named and mostly(column.sample, kind_of, 0.5)


def _text_columns(columns: list[_Column], kind: Kind, top: int, reading: Reading) -> list[list[_Column]]:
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
    fix = f"choose with --column and one of: {_listed(likeliest if len(likeliest) > 1 else columns)}"
    raise UnclearColumnError(top, f"can't tell which column holds the cards; {fix}")


def _has_words(cell: str) -> bool:
    return any(map(str.isalpha, cell[:100])) and not is_link(cell) and not re.match(r"\d{4}-\d\d-\d\d", cell)


def _may_hold_cards(column: _Column) -> bool:
    is_keyed_by_card = column.name == "key" and mostly(
        column.sample, lambda cell: " " in cell or cell.istitle(), 0.5
    )
    if column.role in ("aside", "choice") and not is_keyed_by_card:
        return False
    # A category comes up again and again, and a card only once.
    return 2 * len(set(column.sample)) > len(column.sample)


def _reads_as_cards(column: _Column, kind: Kind) -> bool:
    if kind == "characters":
        return column.role != "about" and mostly(
            column.sample, lambda cell: " " in cell or not cell.islower()
        )
    return column.role != "name" and mostly(column.sample, lambda cell: " " in cell)


def _listed(columns: Sequence[_Column]) -> str:
    return ", ".join([*map(str, columns[:_MAX_NAMED]), *["..."] * (len(columns) > _MAX_NAMED)])


def _first_by_language(columns: list[_Column]) -> list[_Column]:
    return list({column.language: column for column in reversed(columns)}.values())[::-1]


def _choice_columns(columns: list[_Column]) -> list[list[_Column]]:
    by_number: dict[str, list[_Column]] = {}
    for column in columns:
        if column.heading and column.heading.number:
            by_number.setdefault(column.heading.number, []).append(column)
    return [_first_by_language(choice) for choice in by_number.values()]


def _setting(column: _Column, kinds: set[Kind | None]) -> str | None:
    """Others have values and tags too, so a column is one of ours only if all of it reads as ours."""
    name = match(column.name, ("value", "tags", "answer", "icon", "emoji", "player"))
    cells = set(column.cells.values())
    if name == "value" and all(as_number(cell) in VALUES for cell in cells):
        return name
    if name == "tags" and all(match(tag, TAGS) for cell in cells for tag in re.findall(r"\w+", cell)):
        return name
    if name == "answer" and "duo" in kinds and all(match(cell, ("adjective", "player")) for cell in cells):
        return name
    if name == "player" and "characters" in kinds and cells <= {"left", "right", "profiler", "fact"}:
        return name
    return (
        "icon" if name in ("icon", "emoji") and "characters" in kinds and all(map(is_icon, cells)) else None
    )


def _text(columns: Sequence[_Column], index: int) -> dict[str, str]:
    filled = (column for column in columns if index in column.cells)
    return by_language({column.language: without_markup(column.cells[index]) for column in filled})
