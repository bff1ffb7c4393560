"""How a game ends, who stands where, and what the room keeps of it."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.actions import SeatId, Who
from engine.caractere import team_score
from engine.caractere.state import Over, Question, State
from engine.game import Result

Ending = Literal["last_test", "time", "questions", "practice", "stopped"]


@dataclass(frozen=True, slots=True)
class Place:
    seat: SeatId
    place: int
    """From 1. Players who can't be told apart share it."""
    square: int
    right: int
    asked: int


def finish(state: State, cause: Literal["time", "questions", "practice"]) -> State:
    """A proper end that no Last Test brought about."""
    # The question goes, so that an answer not yet revealed never is.
    phase = Over(None, cause)
    state = replace(state, question=Question()).enter(phase)
    if leaders := winners(state, phase):
        return state.tell("caractere.won_on_time", who=tuple(map(Who, leaders)), count=len(leaders))
    return state


def ending(phase: Over) -> Ending:
    return phase.cause or ("last_test" if phase.winner else "stopped")


def places(state: State, phase: Over) -> tuple[Place, ...]:
    """Whoever passed the Last Test, then by square, then by right guesses. A team has no places."""
    if state.team:
        return ()
    seats = [seat for seat in state.ring.seats if seat in state.pawns]
    guesses = {seat: state.tally.made_by(seat) for seat in seats}
    merit = {seat: (seat == phase.winner, state.pawns[seat].square, guesses[seat][0]) for seat in seats}
    ahead = {seat: sum(other > merit[seat] for other in merit.values()) for seat in seats}
    return tuple(
        Place(seat, ahead[seat] + 1, state.pawns[seat].square, *guesses[seat])
        for seat in sorted(seats, key=ahead.__getitem__)
    )


def winners(state: State, phase: Over) -> tuple[SeatId, ...]:
    if phase.cause == "time":
        return tuple(standing.seat for standing in places(state, phase) if standing.place == 1)
    return (phase.winner,) if phase.winner else ()


def result(state: State) -> Result | None:
    phase = state.phase
    if not isinstance(phase, Over):
        return None
    complete, readings = ending(phase) != "stopped", state.tally.readings
    if not state.team:
        return Result(complete, "race", state.questions, winners=winners(state, phase), readings=readings)
    track = team_score.track(state)
    score = team_score.score(state) if track else None
    return Result(complete, track or "team", team_score.played(state), score, readings=readings)
