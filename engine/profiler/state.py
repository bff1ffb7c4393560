"""Everything about a game of Profiler, secrets included."""

from dataclasses import dataclass, field, replace
from typing import Literal

from engine.actions import SeatId
from engine.state import GameState

MIN_SEATS = 2
ROUNDS = 5
CHARACTERS = 6
SWAPS = 2


@dataclass(frozen=True, slots=True)
class Character:
    card: str
    player: SeatId | None = None
    """Whom a table card stands for, once that is known."""


@dataclass(frozen=True, slots=True)
class Strike:
    """An elimination. Characters are known by their number, from 1."""

    number: int
    votes: dict[SeatId, int]


@dataclass(frozen=True, slots=True)
class Round:
    profiler: SeatId
    characters: tuple[Character, ...]
    target: int
    phrases: tuple[str, ...]
    values: tuple[int, ...] = ()
    strikes: tuple[Strike, ...] = ()
    explanation: str = ""
    neighbours: tuple[SeatId, SeatId] = ("", "")
    """The Profiler's left and right when the target was drawn, for cards that mention them."""

    @property
    def standing(self) -> tuple[int, ...]:
        out = {strike.number for strike in self.strikes}
        return tuple(number for number in range(1, len(self.characters) + 1) if number not in out)

    @property
    def points(self) -> int:
        return sum(strike.number != self.target for strike in self.strikes)

    @property
    def won(self) -> bool:
        return self.standing == (self.target,)


@dataclass(frozen=True, slots=True)
class Interval:
    """Between rounds, with too few players to deal."""

    tag: Literal["interval"] = "interval"


@dataclass(frozen=True, slots=True)
class Dealing:
    characters: tuple[Character, ...]
    swaps: tuple[SeatId, ...] = ()
    ready: tuple[SeatId, ...] = ()
    named: dict[str, dict[SeatId, SeatId]] = field(default_factory=dict)
    """For each fact card, whom each player named."""
    tag: Literal["dealing"] = "dealing"


@dataclass(frozen=True, slots=True)
class Rating:
    round: Round
    tag: Literal["rating"] = "rating"


@dataclass(frozen=True, slots=True)
class Voting:
    round: Round
    run_off: tuple[int, ...] = ()
    votes: dict[SeatId, int] = field(default_factory=dict)
    callers: tuple[SeatId, ...] = ()
    tag: Literal["voting"] = "voting"


@dataclass(frozen=True, slots=True)
class Verdict:
    """The pause before the table learns what it has struck out."""

    round: Round
    strike: Strike
    tag: Literal["verdict"] = "verdict"


@dataclass(frozen=True, slots=True)
class Cleared:
    round: Round
    tag: Literal["cleared"] = "cleared"


@dataclass(frozen=True, slots=True)
class Debrief:
    round: Round
    ready: tuple[SeatId, ...] = ()
    tag: Literal["debrief"] = "debrief"


@dataclass(frozen=True, slots=True)
class Over:
    complete: bool
    tag: Literal["over"] = "over"


InRound = Rating | Voting | Verdict | Cleared | Debrief
Phase = Interval | Dealing | InRound | Over


@dataclass(frozen=True, kw_only=True)
class State(GameState):
    challenge_variant: bool
    table_cards: bool
    profiler: SeatId
    phase: Phase
    played: tuple[Round, ...] = ()

    def enter(self, phase: Phase) -> "State":
        return replace(self, phase=phase, step=self.step + 1)

    @property
    def guessers(self) -> tuple[SeatId, ...]:
        return self.ring.after(self.profiler)

    @property
    def score(self) -> int:
        rounds = (*self.played, self.phase.round) if isinstance(self.phase, InRound) else self.played
        return sum(one.won if self.challenge_variant else one.points for one in rounds)
