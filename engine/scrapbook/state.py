"""The little of the scrapbook that is saved with its room. Results and moments have rows of their own."""

from dataclasses import dataclass, field

from engine.actions import SeatId
from engine.room.history import Record

REMOVED = 0


@dataclass(frozen=True, slots=True)
class Book:
    made: int = 0
    """The latest number given to a result or a moment."""
    revision: int = 0
    """Goes up whenever a row changes."""
    results: int = 0
    results_revision: int = 0
    """Goes up only when a change to the results would change the standings."""
    open_to_newcomers: bool = False
    never_kept: tuple[SeatId, ...] = ()
    kept: dict[str, int] = field(default_factory=dict)
    """By source, the number of each moment that could otherwise still be kept, or REMOVED."""
    untold: dict[SeatId, tuple[int, ...]] = field(default_factory=dict)
    """The moments about each person that they have yet to be shown."""
    reactions: dict[str, int] = field(default_factory=dict)
    """By source, how many each moment of the present game has had."""
    earlier: dict[str, Record] = field(default_factory=dict)
    """The room's tallies from before results had dates."""
    earlier_seats: int = 0
    """How many seats the room had made by then."""
    review: tuple[int, int] | None = None
    """The year that the room is looking back on together, and the page."""
