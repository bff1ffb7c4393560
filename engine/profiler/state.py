"""Everything about a game of Profiler, secrets included."""

from dataclasses import dataclass, field, replace
from math import ceil
from typing import Literal

from engine.actions import SeatId
from engine.ring import without
from engine.state import GameState

MIN_SEATS = 2
MAX_SEATS = 20
SMALL_TABLE = 8
"""With more players than this, play no longer waits for every one of them."""
ROUNDS = 5
CHARACTERS = 6
MAX_CHARACTERS = 10
SWAPS = 2
BIG_TABLE_SWAPS = 6


def characters_dealt(rounds_played: int, challenge_variant: bool) -> int:
    return min(MAX_CHARACTERS, CHARACTERS + rounds_played) if challenge_variant else CHARACTERS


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
    decided_by: SeatId | None = None
    """Whose vote settled a run-off that was tied again."""

    def against(self, number: int) -> tuple[SeatId, ...]:
        """Who wanted to strike out someone other than this character."""
        return tuple(seat for seat, vote in self.votes.items() if vote != number)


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
    tied_ballots: tuple[dict[SeatId, int], ...] = ()
    """The votes that struck out nobody, and led to a run-off."""

    @property
    def ballots(self) -> tuple[dict[SeatId, int], ...]:
        return (*self.tied_ballots, *(strike.votes for strike in self.strikes))

    @property
    def tense(self) -> bool:
        """The next strike is one of the last two."""
        return len(self.standing) <= 3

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

    @property
    def lost(self) -> bool:
        return self.target not in self.standing

    @property
    def stood_up(self) -> tuple[SeatId, ...]:
        """Who voted for another character while someone was voting for the target."""
        at_risk = (ballot for ballot in self.ballots if self.target in ballot.values())
        votes = (vote for ballot in at_risk for vote in ballot.items())
        return tuple(dict.fromkeys(seat for seat, number in votes if number != self.target))

    @property
    def spared_by(self) -> tuple[SeatId, ...]:
        """Who voted for another character in the vote that lost the round."""
        return self.strikes[-1].against(self.target) if self.lost else ()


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
    stand_ins: tuple[int, ...] = ()
    """The characters that took the place of fact cards as the deal closed. The table gets a look at them."""
    last_chance_to_name: bool = False
    """The deal closed with a fact card that stands for nobody, and the table is asked before it goes."""
    by_itself: bool = False
    """The table has just asked for this round, so only those who are `waiting` need answer."""
    waiting: tuple[SeatId, ...] = ()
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
    rounds: int = ROUNDS
    """How many it was to have."""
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
    fixed_rounds: int | None = ROUNDS
    """None where everyone profiles once."""
    passed: tuple[SeatId, ...] = ()
    """Who let the clock run out as the Profiler. Where everyone profiles once, that was their turn."""
    gentle: bool = False
    practice: bool = False

    def enter(self, phase: Phase) -> "State":
        return replace(self, phase=phase, step=self.step + 1)

    @property
    def guessers(self) -> tuple[SeatId, ...]:
        return self.ring.after(self.profiler)

    @property
    def score(self) -> int:
        rounds = (*self.played, self.phase.round) if isinstance(self.phase, InRound) else self.played
        return sum(round.won if self.challenge_variant else round.points for round in rounds)

    @property
    def big_table(self) -> bool:
        return len(self.ring.present) > SMALL_TABLE

    def enough_of(self, seats: tuple[SeatId, ...]) -> int:
        """How many of these seats it takes to start a countdown."""
        return ceil(len(seats) * 3 / 4) if self.big_table else len(seats)

    @property
    def yet_to_profile(self) -> tuple[SeatId, ...]:
        return without(self.ring.available, *self.passed, *(round.profiler for round in self.played))

    @property
    def rounds(self) -> int:
        """How many the game has, as things stand."""
        if isinstance(self.phase, Over):
            return self.phase.rounds
        this_one = len(self.played) + 1
        if self.last_call:
            return this_one
        return self.fixed_rounds or min(
            MAX_SEATS, this_one + len(without(self.yet_to_profile, self.profiler))
        )
