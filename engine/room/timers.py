"""A room's timers, as they are saved. `clocks` has the rules for them."""

from dataclasses import dataclass, replace

from engine.actions import SeatId


@dataclass(frozen=True, slots=True)
class Running:
    """A game's timer, in the room's play time. A clock has no end when the pace has no clocks."""

    id: str
    began: float
    due: float | None
    extensions: int = 0
    skips: tuple[SeatId, ...] = ()
    allowance: float = 0
    """The seconds that it was given for passing devices round."""


@dataclass(frozen=True, slots=True)
class Clocks:
    """Play time stands still while the room is paused, short of players or empty, and timers with it."""

    banked: float = 0
    running_since: float | None = None
    stopped_since: float | None = None
    """Between games, since when the others have been waiting for the host."""
    clock: Running | None = None
    beat: Running | None = None
    """A beat or countdown. The clock that it interrupts keeps its deadline, in case it comes back."""

    def play_time(self, now: float) -> float:
        return self.banked if self.running_since is None else self.banked + now - self.running_since

    def banking(self, now: float) -> "Clocks":
        """With all the play time so far in `banked`, which is the only part that outlives a restart."""
        if self.running_since is None:
            return self
        return replace(self, banked=self.play_time(now), running_since=now)
