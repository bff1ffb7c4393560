"""The daily card's part of the link."""

from typing import Protocol

from engine.actions import SeatId
from engine.daily.playing import Move
from engine.daily.schedule import Schedule
from engine.daily.view import DailyView


class DailyLink(Protocol):
    def view(self, seat: SeatId | None, offered: tuple[int, SeatId] = (0, "")) -> DailyView:
        """For one of the seats held, or else what anyone may see."""

    def waiting(self) -> tuple[SeatId, ...]:
        """The seats held that have a card to answer, or someone to guess."""

    def just_arrived(self) -> bool:
        """True the first time that it is asked after coming into a room."""

    def hosted_for_the_evening(self) -> bool:
        """The server is somebody's own computer, which they share through a relay."""

    def now(self) -> float:
        """By the wall clock."""

    def zones(self) -> frozenset[str]: ...

    def calendar(self, title: str, link: str, description: str) -> str:
        """An iCalendar file that repeats on the room's days."""

    async def play(self, seat: SeatId, move: Move) -> None: ...

    async def set_schedule(self, schedule: Schedule) -> None: ...

    async def switch_on(self, schedule: Schedule) -> None: ...

    async def switch_off(self) -> None: ...

    async def turn_now(self, after: int) -> None:
        """Early, or to wake it. `after` is the number of the latest card, so asking twice turns one."""
