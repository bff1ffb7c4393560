"""The fair play option, which takes the profit out of spoiling. docs/caractere.md has its measurements."""

from engine.actions import SeatId
from engine.caractere.state import LastFailed, State

CHALLENGES = 2
_SHARES = 3
_FAILURES_TO_EASE_ALL = 3


def for_being_understood(state: State) -> int:
    """The Questioned player gains a square for each third of the guesses that were right."""
    question = state.question
    if not state.fair_play or not question.hits:
        return 0
    return _SHARES * len(question.hits) // max(len(question.guesses), _SHARES)


def challenges_left(state: State, seat: SeatId) -> int | None:
    """None where there is no limit. Only a lost challenge uses one up."""
    return CHALLENGES - state.tally.failed_challenges.get(seat, 0) if state.fair_play else None


def may_challenge(state: State, seat: SeatId) -> bool:
    return not state.work_rules and challenges_left(state, seat) != 0


def easing(state: State) -> int:
    """How many hits fewer the candidate needs: one for each test they failed, and for every three by others.

    Others' failures count because a large table has so many candidates that few of them try twice.
    """
    if not state.fair_play:
        return 0
    failed = state.tally.failed_tests
    own = failed.get(state.questioned, 0)
    just_failed = isinstance(state.phase, LastFailed)
    return own - just_failed + (sum(failed.values()) - own) // _FAILURES_TO_EASE_ALL
