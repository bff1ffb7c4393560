"""What takes every row of a scrapbook to work out. It is done in a thread, and then remembered."""

from collections.abc import Iterator
from datetime import datetime
from functools import reduce
from heapq import nlargest
from typing import TypeVar
from zoneinfo import ZoneInfo

from engine.actions import SeatId
from engine.scrapbook.entries import Moment, Result
from engine.scrapbook.standings import Totals
from server.store.reader import Reader
from server.store.scrapbook import MOMENTS, RESULTS, Rows

Entry = TypeVar("Entry", Moment, Result)

_BEST_OF_A_YEAR = 3
_ROWS_AT_ONCE = 50
_REMEMBERED = 16


class Sums:
    """Each key holds the book's revision of the rows that were read."""

    def __init__(self) -> None:
        self.known: dict[object, object] = {}
        self.under_way: set[object] = set()

    def remember(self, key: object, value: object) -> None:
        self.known[key] = value
        if len(self.known) > _REMEMBERED:
            del self.known[next(iter(self.known))]


def every(
    rows: Rows[Entry], reader: Reader, code: str, since: int, *, latest_first: bool = False
) -> Iterator[Entry]:
    """A few at a time: freeing thousands at once would stop the other threads too."""
    _, highest = rows.count(reader, code)
    step = -1 if latest_first else 1
    for first in range(1, highest + 1, _ROWS_AT_ONCE)[::step]:
        numbers = tuple(range(first, first + _ROWS_AT_ONCE))
        yield from (entry for _, entry in rows.read(reader, code, since, numbers=numbers)[::-step])


def months(
    reader: Reader, code: str, since: int, zone: str, unranked: frozenset[SeatId]
) -> dict[str, Totals]:
    """With no zone, by the server's own clock. A week counts in the month in which it began."""
    found: dict[str, Totals] = {}
    local = ZoneInfo(zone) if zone else None
    for result in every(RESULTS, reader, code, since):
        day = result.first_day or datetime.fromtimestamp(result.happened, local).date().isoformat()
        if day[:7] not in found:
            found[day[:7]] = Totals()
        found[day[:7]].add(reduce(Result.forgetting, unranked, result))
    return dict(sorted(found.items()))


def moments_of(reader: Reader, code: str, since: int, zone: str, year: int) -> tuple[int, tuple[Moment, ...]]:
    """How many were kept in a year, and the best."""
    local = ZoneInfo(zone) if zone else None
    kept = every(MOMENTS, reader, code, since, latest_first=True)
    moments = [one for one in kept if datetime.fromtimestamp(one.happened, local).year == year]
    return len(moments), tuple(nlargest(_BEST_OF_A_YEAR, moments, key=lambda one: one.merit))
