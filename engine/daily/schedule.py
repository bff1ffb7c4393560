"""When cards turn. The engine has no calendar, so the server works out each turn's `Timing`."""

from dataclasses import dataclass
from typing import Literal

from engine.actions import Refusal

GAME_CHOICES = ("caractere", "profiler", "both")
MINUTES_A_DAY = 24 * 60


@dataclass(frozen=True, slots=True)
class Schedule:
    days: tuple[int, ...] = (0, 1, 2, 3, 4)
    """Monday is 0."""
    minute: int = 9 * 60
    """After midnight, by the local clock."""
    zone: str = ""
    game: str = "caractere"

    @property
    def monthly(self) -> bool:
        """A week of one or two cards would be no contest."""
        return len(self.days) <= 2

    def check(self) -> None:
        """All but the zone, which only the server can look up."""
        if not self.days or self.days != tuple(day for day in range(7) if day in self.days):
            raise Refusal("daily.no_days")
        if not 0 <= self.minute < MINUTES_A_DAY:
            raise Refusal("daily.bad_hour")
        if self.game not in GAME_CHOICES:
            raise Refusal("not_a_choice")


@dataclass(frozen=True, slots=True)
class Period:
    """What is played for: a week or a month."""

    kind: Literal["week", "month"]
    first_day: str
    """Such as 2027-01-04."""


@dataclass(frozen=True, slots=True)
class Timing:
    date: float
    day: str
    """In the room's zone, such as 2027-01-06."""
    period: Period
    next_turn: float
