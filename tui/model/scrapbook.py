"""The scrapbook's part of the link. A `zone` is a time zone's name, or empty for the room's own."""

from typing import Literal, NamedTuple, Protocol

from engine.actions import SeatId
from engine.room.history import Record
from engine.scrapbook.entries import Moment, Result
from engine.scrapbook.standings import Months
from tui.languages.words import Words

Keeping = Literal["", "kept", "barred"]
"""A `barred` moment was removed, or is about someone who is never to be kept. Nor can it be shared."""


class Cover(NamedTuple):
    now: float
    damaged: bool
    hosts: bool
    open_to_newcomers: bool
    never_kept: tuple[SeatId, ...]
    """Among the seats held."""
    earlier: dict[str, Record]


class KeptMoment(NamedTuple):
    number: int
    moment: Moment
    removable: bool


class Review(NamedTuple):
    """A year, as far as everyone present may see it."""

    year: int
    months: Months
    moments: int
    best: tuple[Moment, ...]


class ScrapbookLink(Protocol):
    def cover(self) -> Cover: ...

    def zone(self, asked: str) -> str:
        """The one asked for if it exists, or else the daily card's. Empty for the server's own."""

    def moments(self, skip: int, most: int, *, source: str = "", about: SeatId = "") -> list[KeptMoment]:
        """The latest first."""

    def moment(self, number: int) -> KeptMoment | None: ...

    def results(self, skip: int, most: int) -> list[tuple[int, Result]]: ...

    def result(self, number: int) -> Result | None: ...

    async def sum_up(self, zone: str) -> None:
        """Before a page that needs `months` or `years`, which it then has at once."""

    def months(self, zone: str) -> Months | None:
        """None while they are being added up, as for `years` and `review`. The page is then built again."""

    def years(self) -> list[int] | None:
        """Those that have enough for a review, of what everyone present may see."""

    def untold(self) -> list[KeptMoment]:
        """Moments about the seats held that they have yet to be shown."""

    def results_left(self) -> int: ...

    def on_show(self) -> str:
        """The source of the moment on the table, if there is one."""

    def keeping(self, source: str) -> Keeping:
        """As far as is known without reading the moment. `keep` may still refuse it."""

    def sealed(self, source: str) -> bool:
        """Whether it is an answer to a daily card that is still open."""

    def has_turns(self) -> bool: ...

    def turns(self) -> list[tuple[Moment, Moment | None]]:
        """Of the game that has just ended: each as it was, and as it may be kept or shared."""

    def review(self, year: int) -> Review | None: ...

    def reviewing(self) -> tuple[int, int] | None:
        """The year and page that the room is looking at."""

    async def album(self, words: Words, zone: str) -> str:
        """All that they may read, as one HTML file."""

    async def keep(self, source: str) -> None: ...

    async def remove_moment(self, number: int) -> None: ...

    async def remove_result(self, number: int) -> None: ...

    async def mark_told(self, numbers: tuple[int, ...]) -> None: ...

    async def set_never_kept(self, seat: SeatId, *, never: bool) -> None: ...

    async def set_open_to_newcomers(self, *, opened: bool) -> None: ...

    async def show_review(self, at: tuple[int, int] | None) -> None: ...
