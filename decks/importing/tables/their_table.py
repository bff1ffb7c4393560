"""Cards from a table that wasn't made for Parlour, with whatever other columns mean something to us."""

import re
from collections.abc import Callable, Iterator, Sequence

from decks.format.cards import TAGS, Entry
from decks.format.values import as_number, is_icon
from decks.format.vocabulary import kind_of, match, plain
from decks.importing.reading import Reading
from decks.importing.tables.columns import TableColumn, filled_columns, text_columns
from decks.importing.tables.joined_columns import with_whole_dilemmas, with_whole_names
from decks.importing.tables.our_table import FORMULA_ERROR, by_language
from decks.importing.tables.rows import Row
from decks.importing.text.cleanup import without_markup
from decks.importing.text.line_cards import line_entry
from decks.importing.text.line_patterns import QUESTION_KINDS, mostly, what_junk
from decks.importing.text.markers import without_markers
from decks.source.problems import unknown
from engine.cards import CHOICE_COUNTS, KINDS, VALUES, Kind, Text


def read_table(header: Row, rows: list[Row], reading: Reading, kind: Kind | None = None) -> Iterator[Entry]:
    """A header without cells stands for a table that has none."""
    top, names = header
    kind = kind or reading.kind
    columns = filled_columns(header, rows, reading)
    if not columns:
        return
    kinds = next((column for column in columns if _holds_kinds(column)), None)
    usual = kind or (kind_of(kinds.sample[0]) if kinds else None) or reading.needs_kind(top)
    rest = [column for column in columns if column is not kinds]
    if not rest:
        return
    if usual == "characters" and not reading.columns:
        rest = with_whole_names(rest)
    elif usual != "ego" and not reading.columns:
        rest = with_whole_dilemmas(rest)
    groups = text_columns(rest, usual, top, reading)
    taken = [part for group in groups for column in group for part in (column, *column.parts)]
    rest = [column for column in rest if column not in taken]
    every_kind = {usual, *(map(kind_of, kinds.cells.values()) if kinds else ())}
    abouts = _first_by_language([c for c in rest if c.role == "about"]) if "characters" in every_kind else []
    choices = _choice_columns(rest) if "ego" in every_kind else []
    settings = {name: column for column in rest if (name := _setting(column, every_kind))}
    used = (*abouts, *settings.values(), *(part for choice in choices for part in choice))
    for column in (column for column in rest if column not in used):
        reading.note(top, "column", column.name or column.sample[0], f"left out the column {column}")
    for column in taken:
        column.cells = dict(zip(column.cells, without_markers(list(column.cells.values())), strict=True))
    for index, (line, cells) in enumerate(rows):
        written = kinds.cells.get(index) if kinds else None
        row_kind = kind_of(written) if written else kind
        texts = [text for group in groups if (text := _text(group, index))]
        if names and cells == names:
            continue
        if row_kind is None:
            reading.report.add(line, unknown("kind", written or "", KINDS))
        elif not texts:
            reading.leave_out(line, "not_a_card", "the row with no text,", " ".join(cells))
        else:
            card: dict[str, object] = {key: c.cells[index] for key, c in settings.items() if index in c.cells}
            if row_kind == "characters" and (about := _text(abouts, index)):
                card["about"] = about
            if row_kind == "ego" and choices:
                card["choices"] = [{"text": text} for choice in choices if (text := _text(choice, index))]
            for text in texts:
                yield from _entry(row_kind, line, text, card, reading)


def _entry(kind: Kind, line: int, text: Text, card: dict[str, object], reading: Reading) -> Iterator[Entry]:
    first = next(iter(text.values()))
    choices = card.get("choices")
    is_value = FORMULA_ERROR.fullmatch(first) or (kind in QUESTION_KINDS and first.isdigit())
    if junk := "the value" if is_value else what_junk(first):
        reading.leave_out(line, "not_a_card", junk, first)
    elif kind == "ego" and not isinstance(choices, list):
        yield from line_entry(kind, line, first, reading)
    elif isinstance(choices, list) and len(choices) not in CHOICE_COUNTS:
        reading.leave_out_for_its_choices(line, first)
    else:
        yield Entry(kind, {**card, "text": text}, reading.report.row(line))


def _holds_kinds(column: TableColumn) -> bool:
    named = plain(column.name) in ("kind", "kinds", "type", "typ", "art", "tipo", "sorte")
    # A survey's "type" may well say "phrase" here and there.
    return named and mostly(column.sample, kind_of, 0.5)


def _first_by_language(columns: list[TableColumn]) -> list[TableColumn]:
    return list({column.language: column for column in reversed(columns)}.values())[::-1]


def _choice_columns(columns: list[TableColumn]) -> list[list[TableColumn]]:
    by_number: dict[str, list[TableColumn]] = {}
    for column in columns:
        if column.heading and column.heading.number:
            by_number.setdefault(column.heading.number, []).append(column)
    return [_first_by_language(choice) for choice in by_number.values()]


def _setting(column: TableColumn, kinds: set[Kind | None]) -> str | None:
    """Others have values and tags too, so a column is one of ours only if all of it reads as ours."""
    checks: dict[str, Callable[[str], object]] = {
        "value": lambda cell: as_number(cell) in VALUES,
        "tags": lambda cell: all(match(tag, TAGS) for tag in re.findall(r"\w+", cell)),
        "answer": lambda cell: "duo" in kinds and match(cell, ("adjective", "player")),
        "player": lambda cell: "characters" in kinds and cell in ("left", "right", "profiler", "fact"),
        "icon": lambda cell: "characters" in kinds and is_icon(cell),
    }
    name = match(plain(column.name).replace("emoji", "icon"), checks)
    return name if name and all(map(checks[name], set(column.cells.values()))) else None


def _text(columns: Sequence[TableColumn], index: int) -> dict[str, str]:
    filled = (column for column in columns if index in column.cells)
    return by_language({column.language: without_markup(column.cells[index]) for column in filled})
