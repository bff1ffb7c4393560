"""The guessers' open vote on whom to strike out."""

from collections import Counter
from dataclasses import replace

from engine.actions import Prompt, SeatId, Who
from engine.profiler.state import State, Strike, Verdict, Voting


def prompts(state: State, phase: Voting, seat: SeatId) -> tuple[Prompt, ...]:
    asked = state.asked_seats(state.guessers)
    advises = seat in state.ring.bots and seat in state.guessers
    if seat not in asked and not advises:
        return ()
    choices = tuple(str(number) for number in phase.run_off or phase.round.standing)
    vote = state.ask("vote", choices=choices, needed=seat in asked and seat not in phase.votes)
    if seat in asked and seat not in phase.callers and counted(state, phase):
        return vote, state.ask("call", needed=bool(phase.callers) and seat in phase.votes, excused=True)
    return (vote,)


def shown(state: State, phase: Voting) -> dict[SeatId, int]:
    """The votes of those who are still here, bots' advice included."""
    return {seat: phase.votes[seat] for seat in state.guessers if seat in phase.votes}


def counted(state: State, phase: Voting) -> dict[SeatId, int]:
    """The votes that decide, starting on the Profiler's left."""
    return {seat: phase.votes[seat] for seat in state.asked_seats(state.guessers) if seat in phase.votes}


def agreed(state: State, phase: Voting) -> int | None:
    """The character that everyone has voted for, or at a big table three quarters, if there is one."""
    enough = state.enough_of(state.asked_seats(state.guessers))
    counts = Counter(counted(state, phase).values())
    return next((number for number, count in counts.items() if count >= enough), None)


def settle(state: State, phase: Voting) -> State:
    if not state.guessers and state.ring.waiting:
        # With nobody left to guess, the next round would never come for those who wait for it.
        state = replace(state, ring=state.ring.admit())
    asked = state.asked_seats(state.guessers)
    called = sum(seat in phase.callers for seat in asked) * 2 > len(asked)
    if called or (state.one_table and asked and len(counted(state, phase)) == len(asked)):
        return close(state, phase)
    return state


def close(state: State, phase: Voting) -> State:
    votes = counted(state, phase)
    if not votes:
        return state.tell("profiler.no_vote").enter(Voting(phase.round, phase.run_off))
    counts = Counter(votes.values())
    tied = sorted(number for number, count in counts.items() if count == max(counts.values()))
    # One entry for a whole table says nothing of who wanted what.
    ballot = {} if state.one_table else shown(state, phase)
    if len(tied) > 1 and not phase.run_off:
        round = replace(phase.round, tied_ballots=(*phase.round.tied_ballots, ballot))
        return state.tell("profiler.run_off").enter(Voting(round, tuple(tied)))
    seat, number = next((seat, number) for seat, number in votes.items() if number in tied)
    if len(tied) == 1:
        return state.enter(Verdict(phase.round, Strike(number, ballot)))
    state = state.tell("profiler.tie_broken", who=Who(seat), whom=Who(state.profiler))
    return state.enter(Verdict(phase.round, Strike(number, ballot, decided_by=seat)))
