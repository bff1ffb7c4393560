"""A challenge: who asks first, the debate, the secret ballot and its ruling."""

from dataclasses import replace

from engine.actions import NO, NOBODY, YES, Prompt, SeatId, Who
from engine.caractere import fair_play, pawns, turn
from engine.caractere.state import Ballot, Debate, Ruling, Scored, State
from engine.ring import without

PRIZE = 2


def _may_challenge(state: State) -> tuple[SeatId, ...]:
    missed = without(state.question.guesses, *state.question.hits)
    return tuple(seat for seat in state.detectors if seat in missed and fair_play.may_challenge(state, seat))


def doubters(state: State) -> tuple[SeatId, ...]:
    """The people who may challenge."""
    return state.ring.people(_may_challenge(state))


def awaited(state: State, phase: Scored) -> tuple[SeatId, ...]:
    """Those who asked for time. A learner always gets it, and one terminal has no clock to go on by."""
    undecided = without(doubters(state), *phase.passed)
    if state.practice or state.one_table:
        return undecided
    return tuple(seat for seat in undecided if seat in phase.waiting)


def _bot_may_challenge(state: State, seat: SeatId) -> bool:
    # A bot is always quicker, so it never gets the chance where a person has it.
    return seat in _may_challenge(state) and not doubters(state) and not state.practice


def _debaters(state: State, phase: Debate) -> tuple[SeatId, ...]:
    here = tuple(seat for seat in (phase.defender, phase.challenger) if seat in state.ring.present)
    return without(state.asked_seats(here) if state.one_table else here, *phase.done)


def voters(state: State, phase: Ballot) -> tuple[SeatId, ...]:
    return state.asked_seats(without(state.ring.present, phase.defender, phase.challenger))


def prompts(state: State, phase: Scored | Debate | Ballot, seat: SeatId) -> tuple[Prompt, ...]:
    match phase:
        case Scored() if seat in state.ring.bots:
            if _bot_may_challenge(state, seat):
                return (state.ask("bot_challenge", needed=False),)
        case Scored() if state.one_table:
            if seat in doubters(state)[:1]:
                return (state.ask("challenger", choices=(*doubters(state), NOBODY)),)
        case Scored() if seat in without(doubters(state), *phase.passed):
            needed = seat in awaited(state, phase)
            challenge = state.ask("challenge", choices=(YES, NO), needed=needed)
            return (challenge,) if needed else (challenge, state.ask("wait", needed=False))
        case Debate() if seat in _debaters(state, phase):
            return (state.ask("rest"),)
        case Ballot() if seat in without(voters(state, phase), *phase.votes):
            sides = (phase.defender, phase.challenger)
            if state.one_table and seat not in state.ring.bots:
                return (state.ask("hands", choices=(*sides, NOBODY)),)
            return (state.ask("ballot", choices=sides, secret=True),)
    return ()


def play(state: State, phase: Scored | Debate | Ballot, seat: SeatId, kind: str, value: str) -> State:
    match phase:
        case Scored() if kind == "wait":
            return replace(state, phase=replace(phase, waiting=(*phase.waiting, seat)))
        case Scored() if value == NOBODY:
            return turn.next_turn(state)
        case Scored() if value == NO:
            return replace(state, phase=replace(phase, passed=(*phase.passed, seat)))
        case Scored():
            return open_debate(state, state.questioned, seat if value == YES else value)
        case Debate():
            return replace(state, phase=replace(phase, done=(*phase.done, seat)))
        case Ballot():
            return replace(state, phase=replace(phase, votes={**phase.votes, seat: value}))


def open_debate(state: State, defender: SeatId, challenger: SeatId) -> State:
    state = state.tell("caractere.challenged", who=Who(challenger), whom=Who(defender))
    return state.enter(Debate(defender, challenger))


def settle(state: State, phase: Scored | Debate | Ballot) -> State:
    match phase:
        case Scored():
            # It is also the pause in which to watch the pawns move, so only an answer from all cuts it short.
            waits = not phase.passed or bool(without(doubters(state), *phase.passed))
        case Debate():
            waits = bool(_debaters(state, phase))
        case Ballot():
            waits = bool(without(voters(state, phase), *phase.votes))
    return state if waits else timeout(state, phase)


def timeout(state: State, phase: Scored | Debate | Ballot) -> State:
    match phase:
        case Scored():
            return turn.next_turn(state)
        case Debate():
            return state.enter(Ballot(phase.defender, phase.challenger))
        case Ballot():
            return _rule(state, phase)


def _rule(state: State, phase: Ballot) -> State:
    votes = [phase.votes.get(seat) for seat in voters(state, phase)]
    defence, doubt = votes.count(phase.defender), votes.count(phase.challenger)
    if not defence and not doubt:
        return (
            pawns.move(state, {})
            .tell("caractere.no_ballot")
            .enter(Ruling(phase.defender, phase.challenger, None))
        )
    upheld = doubt > defence or (doubt == defence and not state.fair_play)
    winner = phase.challenger if upheld else phase.defender
    ruling = Ruling(phase.defender, phase.challenger, winner)
    tally = state.tally.won_challenge(winner)
    state = replace(state, tally=tally if upheld else tally.failed_challenge(phase.challenger))
    if state.question.last_test and upheld:
        state = state.noting(hits=(*state.question.hits, phase.defender))
    state = pawns.move(state, _steps_ruled(state, ruling))
    return state.tell("caractere.ruled", who=Who(winner)).enter(ruling)


def _steps_ruled(state: State, ruling: Ruling) -> dict[SeatId, int]:
    """In the Last Test the candidate's pawn stays put: what is at stake for them is a hit."""
    if ruling.winner is None or (state.question.last_test and ruling.winner == ruling.challenger):
        return {}
    return {ruling.winner: PRIZE}
