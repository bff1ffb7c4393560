"""Cards that a table spreads over several columns."""

import re

from decks.importing.headings import Heading, part_of_a_name
from decks.importing.looks import mostly
from decks.importing.table_columns import TableColumn

# How a dilemma opens in each language, and how it goes on.
_DILEMMAS = {
    r"would you rather": "{} {} or {}?",
    r"tu préf[èé]re(?:rai)?s|préf[èé]re(?:rai)?s-tu|préf[èé]r(?:eri)?ez-vous": "{} {} ou {} ?",
    r"würdest du (?:lieber|eher)": "{} {} oder {}?",
    r"¿?(?:qué )?(?:prefieres|preferirías)": "{} {} o {}?",
}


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
    options = [column for column in columns if column.role == "choice"]
    openings = next((column for column in columns if mostly(column.sample, _dilemma_form, 0.5)), None)
    if len(options) != 2 or openings is None:
        return columns
    questions = dict(openings.cells)
    for row, opening in openings.cells.items():
        if (form := _dilemma_form(opening)) and all(row in option.cells for option in options):
            parts = (column.cells[row].strip(" .…?:") for column in (openings, *options))
            questions[row] = form.format(*parts)
    others = [column for column in columns if column not in (openings, *options)]
    return [TableColumn(openings.position, openings.name, Heading("question"), questions), *others]


def _dilemma_form(opening: str) -> str | None:
    """None for any other text, and for a dilemma that names its options itself."""
    if re.search(r"(?i) (?:or|ou|oder|o) ", opening):
        return None
    return next((form for start, form in _DILEMMAS.items() if re.match(start, opening, re.IGNORECASE)), None)
