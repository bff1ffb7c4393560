"""Cards that a table spreads over several columns."""

from decks.importing.tables.columns import TableColumn, two_options
from decks.importing.text.dilemmas import lacks_options, whole_dilemma
from decks.importing.text.headings import Heading, part_of_a_name
from decks.importing.text.line_patterns import mostly


def with_whole_names(columns: list[TableColumn]) -> list[TableColumn]:
    """With a column of first names and one of last names as a single column."""
    parts = {part_of_a_name(column.name): column for column in columns}
    if "first" not in parts or "last" not in parts:
        return columns
    first, last = parts["first"], parts["last"]
    others = [column for column in columns if column is not first and column is not last]
    if any(column.role == "name" for column in others):
        return columns
    rows = sorted({*first.cells, *last.cells})
    names = {row: f"{first.cells.get(row, '')} {last.cells.get(row, '')}".strip() for row in rows}
    return [TableColumn(first.position, first.name, Heading("name"), names), *others]


def with_whole_dilemmas(columns: list[TableColumn]) -> list[TableColumn]:
    """With a column of "Would you rather" and its two columns of options as a single column."""
    options = two_options(columns)
    openings = next((column for column in columns if mostly(column.sample, lacks_options, 0.5)), None)
    if not options or openings is None:
        return columns
    questions: dict[int, str] = {}
    for row, opening in openings.cells.items():
        given = [option.cells[row] for option in options if row in option.cells]
        if question := whole_dilemma(opening, given) if lacks_options(opening) else opening:
            questions[row] = question
    others = [column for column in columns if column not in (openings, *options)]
    return [TableColumn(openings.position, openings.name, Heading("question"), questions), *others]
