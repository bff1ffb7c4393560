"""Who is here: in a strip under the table, or in a list beside it. No player ever drops off either."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from tui.model.people import Seat
from tui.screen.cells import start_of, text_width
from tui.screen.chips import colour
from tui.screen.lines import BLANK, Block, Line, beside, cut, flowed, line, space, width_of
from tui.screen.viewport import SQUEEZES

_MARKS = {
    "waiting": ("…", "bold accent"),
    "done": ("✓", "good"),
    "right": ("✓", "bold good"),
    "wrong": ("✗", "bad"),
    "turn": ("★", "accent"),
    "declined": ("–", "soft"),
    "dropped": ("!", "bold bad"),
    "away": ("z", "soft"),
}
_FEW = 10
_WIDE_GAP = 3


def _named(seat: Seat, name: str, notes: int = 0, gap: str = " ") -> Line:
    sign, ink = _MARKS.get(seat.mark, ("", ""))
    role = "soft" if seat.mark == "away" or seat.watching else f"bold {colour(seat.person)}"
    note = line(f" ({', '.join(seat.notes[:notes])})", "soft") if seat.notes[:notes] else BLANK
    return (line(sign + gap, ink) if sign else BLANK) + line(name, role) + note


@lru_cache(maxsize=4096)
def _full_entry(seat: Seat) -> tuple[Line, int]:
    """After a gap, and with the width of both."""
    row = space(_WIDE_GAP) + _named(seat, seat.person.name, 3)
    return row, width_of(row)


def _shortened(seats: tuple[Seat, ...], width: int) -> list[str]:
    """Names that would be cut alike give way to their letters."""
    names = [
        cut(seat.person.name, width) if width > 8 else start_of(seat.person.name, width) for seat in seats
    ]
    return [
        seat.person.letters if names.count(name) > 1 else name
        for seat, name in zip(seats, names, strict=True)
    ]


def _forms(seats: tuple[Seat, ...], watchers: str) -> Iterator[tuple[list[Line], int, Sequence[int]]]:
    """From the fullest to the shortest, each with its gap and, by squeeze, the rows that it may take."""
    few = len(seats) <= _FEW
    yield [_named(seat, seat.person.name, 1) for seat in seats], 2, (3, 2, 2, 1, 1)
    players = tuple([seat for seat in seats if not seat.watching])
    others = [line(watchers, "soft")] * (len(players) < len(seats))
    if few:
        yield [_named(seat, seat.person.name, seat.you) for seat in players] + others, 2, (3, 2, 2, 1, 1)
        yield [_named(seat, seat.person.name, 0, "") for seat in players] + others, 2, (1, 1, 1, 1, 1)
    for width, gap in ((12, " "), (8, ""), (5, "")):
        names = _shortened(players, width)
        named = [_named(seat, name, 0, gap) for seat, name in zip(players, names, strict=True)]
        yield named + others, 1 + len(gap), (4, 3, 3, 2, 2)
    count = [line(f"+{len(seats) - len(players)}", "soft")] * len(others)
    yield [_named(seat, seat.person.letters, 0, "") for seat in players] + count, 1, [len(seats)] * 5


def strips(seats: tuple[Seat, ...], watchers: str, width: int) -> list[Block]:
    """One for each squeeze. `watchers` says how many are watching."""
    # Most tables fit on one row in full.
    if 0 < len(seats) <= _FEW:
        named, widths = zip(*map(_full_entry, seats), strict=True)
        if sum(widths) - _WIDE_GAP <= width:
            return [[sum(named, BLANK)[1:]]] * len(SQUEEZES)
    found: list[Block] = []
    for items, gap, most_rows in _forms(seats, watchers):
        rows = flowed(items, width, gap)
        while len(rows) <= most_rows[len(found)]:
            found.append(rows)
            if len(found) == len(SQUEEZES):
                return found
    return found


def _listed(seat: Seat, name: str, width: int) -> Line:
    start = BLANK if seat.mark else line("  ")
    left = width - 2 - text_width(name)
    notes = next((count for count in (3, 2, 1) if text_width(", ".join(seat.notes[:count])) + 3 <= left), 0)
    return start + _named(seat, name, notes)


def column(seats: tuple[Seat, ...], watchers: str, width: int, most_rows: int) -> Block:
    if len(seats) <= most_rows:
        return [_listed(seat, seat.person.name, width) for seat in seats]
    players = tuple(seat for seat in seats if not seat.watching)
    count = 1 if len(players) < most_rows else 2
    each = (width + 1) // count - 1
    names = _shortened(players, each - 2)
    rows = [_listed(seat, name, each) for seat, name in zip(players, names, strict=True)]
    height = -(-len(rows) // count)
    others = [line(f"  {watchers}", "soft")] * (len(players) < len(seats))
    return [*beside([rows[:height], rows[height:]][:count], [each] * count, 1), *others]
