"""What one seat may know of a game of Profiler. Each field is filled on purpose."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.actions import SeatId
from engine.awards import Award
from engine.cards import Card
from engine.profiler import deal, facts, rules, vote
from engine.profiler.awards import awards
from engine.profiler.scoring import Track, ranks_on_offer
from engine.profiler.state import Character, Dealing, Debrief, InRound, Over, Round, State, Verdict, Voting

__all__ = [
    "CharacterView",
    "RoundView",
    "Track",
    "View",
    "VoteView",
    "personalise",
    "revealed_rounds",
    "view",
]


class CharacterView(NamedTuple):
    number: int
    card: Card
    player: SeatId | None
    out: bool


class RoundView(NamedTuple):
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
    spared_by: tuple[SeatId, ...] = ()
    """Who voted for another character in the vote that lost the round."""
    points: int = 0
    won: bool = False
    lost: bool = False


class VoteView(NamedTuple):
    votes: Mapping[SeatId, int] = {}
    deciders: tuple[SeatId, ...] = ()
    callers: tuple[SeatId, ...] = ()
    run_off: tuple[int, ...] = ()
    picked: int | None = None
    enough: int = 0
    """How many deciders must agree to start the countdown."""
    decided_by: SeatId | None = None
    """Whose vote settled a run-off that was tied again."""


class View(NamedTuple):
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
    track: Track
    big_table: bool
    closing: bool
    """The deal or debrief is counting down, ready or not."""
    stand_ins: tuple[int, ...]
    """The characters that have just taken the place of fact cards, and can still be replaced."""
    table_swaps_left: int | None
    last_call: bool
    practice: bool
    awards: tuple[Award, ...]
    ranks: tuple[int, ...]
    """Once the game is over, the lowest score of each rank that it could earn."""
    by_itself: bool
    """The deal needs no answer."""
    unsettled: tuple[facts.Outcome, ...]
    """In the last chance to name them, the fact cards that are about to be replaced."""

    @property
    def rank(self) -> int | None:
        return sum(self.score >= lowest for lowest in self.ranks) - 1 if self.ranks else None


def view(state: State, seat: SeatId | None) -> View:
    public = _public(state)
    return public if seat is None else personalise(public, state, seat)


def personalise(public: View, state: State, seat: SeatId) -> View:
    phase = state.phase
    if isinstance(phase, Dealing):
        return public._replace(swaps_left=deal.swaps_left(state, phase, seat))
    if isinstance(phase, InRound) and public.round and seat == state.profiler:
        secrets = public.round._replace(target=phase.round.target, explanation=phase.round.explanation)
        return public._replace(round=secrets)
    return public


def _public(state: State) -> View:
    phase = state.phase
    dealing = phase if isinstance(phase, Dealing) else None
    over = isinstance(phase, Over)
    track = Track(state.challenge_variant, state.rounds)
    return View(
        phase=phase.tag,
        challenge_variant=state.challenge_variant,
        number=len(state.played) + (not over),
        rounds=track.rounds,
        score=state.score,
        best_score=track.best_score,
        round=_current_round(state),
        vote=_vote(state),
        ready=phase.ready if isinstance(phase, Dealing | Debrief) else (),
        named=dealing.named if dealing else {},
        swaps_left=0,
        played=tuple(_revealed(state, round) for round in state.played) if over else (),
        complete=isinstance(phase, Over) and phase.complete,
        track=track,
        big_table=state.big_table,
        closing=isinstance(phase, Dealing | Debrief) and rules.closing(state, phase),
        stand_ins=dealing.stand_ins if dealing else (),
        table_swaps_left=deal.table_swaps_left(state, dealing) if dealing else None,
        last_call=state.last_call,
        practice=state.practice,
        awards=awards(state) if over else (),
        ranks=ranks_on_offer(state) if over else (),
        by_itself=bool(dealing and dealing.by_itself),
        unsettled=facts.unsettled(state, dealing) if dealing and dealing.last_chance_to_name else (),
    )


def revealed_rounds(state: State) -> tuple[RoundView, ...]:
    """Those whose target the table has been shown, in this game so far."""
    debriefed = (state.phase.round,) if isinstance(state.phase, Debrief) else ()
    return tuple(_revealed(state, round) for round in (*state.played, *debriefed))


def _current_round(state: State) -> RoundView | None:
    phase = state.phase
    if isinstance(phase, Dealing):
        neighbours = state.ring.neighbours(state.profiler)
        return RoundView(state.profiler, neighbours, _characters(state, phase.characters, ()))
    if isinstance(phase, Debrief):
        return _revealed(state, phase.round)
    return _on_the_table(state, phase.round) if isinstance(phase, InRound) else None


def _characters(
    state: State, characters: tuple[Character, ...], struck: tuple[int, ...]
) -> tuple[CharacterView, ...]:
    return tuple(
        CharacterView(number, state.pack.cards[character.card], character.player, number in struck)
        for number, character in enumerate(characters, 1)
    )


def _on_the_table(state: State, round: Round) -> RoundView:
    struck = tuple(strike.number for strike in round.strikes)
    return RoundView(
        profiler=round.profiler,
        neighbours=round.neighbours,
        characters=_characters(state, round.characters, struck),
        phrases=tuple(state.pack.cards[phrase] for phrase in round.phrases),
        values=round.values,
        struck=struck,
        points=round.points,
    )


def _revealed(state: State, round: Round) -> RoundView:
    return _on_the_table(state, round)._replace(
        target=round.target,
        explanation=round.explanation,
        stood_up=round.stood_up,
        spared_by=round.spared_by,
        won=round.won,
        lost=round.lost,
    )


def _vote(state: State) -> VoteView:
    phase = state.phase
    if not isinstance(phase, Voting | Verdict):
        return VoteView()
    deciders = state.asked_seats(state.guessers)
    if isinstance(phase, Verdict):
        return VoteView(
            phase.strike.votes, deciders, picked=phase.strike.number, decided_by=phase.strike.decided_by
        )
    votes, agreed = vote.shown(state, phase), vote.agreed(state, phase)
    return VoteView(votes, deciders, phase.callers, phase.run_off, agreed, state.enough_of(deciders))
