"""What one seat may know of a game of Profiler. Each field is filled on purpose."""

from dataclasses import dataclass, field

from engine.actions import SeatId
from engine.cards import Card
from engine.profiler import deal, vote
from engine.profiler.state import (
    CHARACTERS,
    ROUNDS,
    Character,
    Dealing,
    Debrief,
    InRound,
    Over,
    Round,
    State,
    Verdict,
    Voting,
)

BEST_SCORE = ROUNDS * (CHARACTERS - 1)
RANKS = (0, 10, 15, 19, 22, 25)
"""The lowest score of each rank."""


@dataclass(frozen=True, slots=True)
class CharacterView:
    number: int
    card: Card
    player: SeatId | None
    out: bool


@dataclass(frozen=True, slots=True)
class RoundView:
    profiler: SeatId
    neighbours: tuple[SeatId, SeatId]
    characters: tuple[CharacterView, ...]
    phrases: tuple[Card, ...] = ()
    values: tuple[int, ...] = ()
    struck: tuple[int, ...] = ()
    target: int | None = None
    explanation: str = ""
    stood_up: tuple[SeatId, ...] = ()
    """Who voted for another character while someone was voting for the target."""

    @property
    def lost(self) -> bool:
        return self.target in self.struck

    @property
    def won(self) -> bool:
        return not self.lost and len(self.struck) == len(self.characters) - 1

    @property
    def points(self) -> int:
        return len(self.struck) - self.lost


@dataclass(frozen=True, slots=True)
class VoteView:
    votes: dict[SeatId, int] = field(default_factory=dict)
    deciders: tuple[SeatId, ...] = ()
    callers: tuple[SeatId, ...] = ()
    run_off: tuple[int, ...] = ()
    picked: int | None = None


@dataclass(frozen=True, slots=True)
class View:
    phase: str
    challenge_variant: bool
    number: int
    rounds: int
    score: int
    best_score: int
    round: RoundView | None
    vote: VoteView
    ready: tuple[SeatId, ...]
    named: dict[str, dict[SeatId, SeatId]]
    swaps_left: int
    played: tuple[RoundView, ...]
    """Filled once the game is over."""
    complete: bool

    @property
    def rank(self) -> int:
        return self.score if self.challenge_variant else sum(self.score >= low for low in RANKS) - 1


def view(state: State, seat: SeatId | None) -> View:
    phase = state.phase
    current = None
    if isinstance(phase, Dealing):
        current = RoundView(
            state.profiler, state.ring.neighbours(state.profiler), _characters(state, phase.characters, ())
        )
    elif isinstance(phase, InRound):
        revealed = isinstance(phase, Debrief)
        current = _round(state, phase.round, knows=revealed or seat == state.profiler, revealed=revealed)
    over = isinstance(phase, Over)
    return View(
        phase=phase.tag,
        challenge_variant=state.challenge_variant,
        number=len(state.played) + (not over),
        rounds=ROUNDS,
        score=state.score,
        best_score=ROUNDS if state.challenge_variant else BEST_SCORE,
        round=current,
        vote=_vote(state),
        ready=phase.ready if isinstance(phase, Dealing | Debrief) else (),
        named=phase.named if isinstance(phase, Dealing) else {},
        swaps_left=deal.swaps_left(state, phase, seat) if isinstance(phase, Dealing) and seat else 0,
        played=tuple(_round(state, one, knows=True, revealed=True) for one in state.played) if over else (),
        complete=isinstance(phase, Over) and phase.complete,
    )


def _characters(
    state: State, characters: tuple[Character, ...], struck: tuple[int, ...]
) -> tuple[CharacterView, ...]:
    return tuple(
        CharacterView(number, state.pack.cards[one.card], one.player, number in struck)
        for number, one in enumerate(characters, 1)
    )


def _round(state: State, one: Round, *, knows: bool, revealed: bool) -> RoundView:
    struck = tuple(strike.number for strike in one.strikes)
    return RoundView(
        profiler=one.profiler,
        neighbours=one.neighbours,
        characters=_characters(state, one.characters, struck),
        phrases=tuple(state.pack.cards[phrase] for phrase in one.phrases),
        values=one.values,
        struck=struck,
        target=one.target if knows else None,
        explanation=one.explanation if knows else "",
        stood_up=_stood_up(one) if revealed else (),
    )


def _stood_up(one: Round) -> tuple[SeatId, ...]:
    at_risk = [strike.votes for strike in one.strikes if one.target in strike.votes.values()]
    return tuple({seat: None for votes in at_risk for seat, number in votes.items() if number != one.target})


def _vote(state: State) -> VoteView:
    phase = state.phase
    if isinstance(phase, Voting):
        votes = vote.shown(state, phase)
        return VoteView(
            votes, state.asked_seats(state.guessers), phase.callers, phase.run_off, vote.agreed(state, phase)
        )
    if isinstance(phase, Verdict):
        return VoteView(phase.strike.votes, state.asked_seats(state.guessers), picked=phase.strike.number)
    return VoteView()
