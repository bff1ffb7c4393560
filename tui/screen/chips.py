"""People in their colours: by name wherever a name fits, and otherwise by their letters."""

from collections.abc import Iterator

from tui.model.people import Person
from tui.screen.lines import BLANK, Block, Line, cut, flowed, line, width_of


def colour(person: Person) -> str:
    return f"person{person.colour}"


def chip(person: Person, width: int = 40) -> Line:
    return line(f" {cut(person.name, width - 2)} ", f"bold on {colour(person)}")


def token(person: Person) -> Line:
    return line(person.letters, f"bold on {colour(person)}")


def _forms(people: tuple[Person, ...]) -> Iterator[list[Line]]:
    yield [chip(person) for person in people]
    yield [line(person.name, f"bold on {colour(person)}") for person in people]
    yield [line(f" {person.letters} ", f"bold on {colour(person)}") for person in people]
    yield [token(person) for person in people]


def chips(people: tuple[Person, ...], width: int, most_rows: int = 1) -> Block:
    """Those who don't fit even as letters are counted."""
    if not people:
        return ()

    def fits(rows: Block) -> bool:
        return len(rows) <= most_rows and max(map(width_of, rows)) <= width

    items: list[Line] = []
    for items in _forms(people):
        if fits(rows := flowed(items, width, 1)):
            return tuple(rows)
    for shown in range(len(items) - 1, 0, -1):
        if fits(rows := flowed([*items[:shown], line(f"+{len(items) - shown}", "bold")], width, 1)):
            return tuple(rows)
    return (line(f"×{len(items)}", "bold"),)


def chip_row(people: tuple[Person, ...], width: int) -> Line:
    return chips(people, width)[0] if people else BLANK


def tokens_width(people: tuple[Person, ...]) -> int:
    """The least that shows them all on one row."""
    return max(0, sum([width_of(token(person)) + 1 for person in people]) - 1)
