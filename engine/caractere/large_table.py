"""Above the printed ten players: a shortlist of names, and nine partners for the Last Test."""

from engine.actions import SeatId
from engine.caractere.state import PRINTED_SEATS, State
from engine.ring import without

SHORTLIST = 4
MAX_PARTNERS = PRINTED_SEATS - 1


def is_large(state: State) -> bool:
    return len(state.ring.present) > PRINTED_SEATS


def shortlist(state: State) -> State:
    """Leave only a few to be named on the card just laid, so that a guess is no long shot."""
    card = state.card
    if card.choices or card.adjective or not is_large(state):
        return state
    eligible = state.detectors if card.kind == "duo" else state.ring.present
    return state.noting(players=_some(state, eligible, SHORTLIST), shortlisted=True)


def draw_partners(state: State) -> tuple[SeatId, ...] | None:
    """None where everyone is a partner. Those who are away count, since they may be back in time."""
    if len(without(state.ring.seats, state.questioned, *state.ring.waiting)) <= MAX_PARTNERS:
        return None
    return _some(state, state.detectors, MAX_PARTNERS)


def _some(state: State, seats: tuple[SeatId, ...], count: int) -> tuple[SeatId, ...]:
    drawn = state.chance("seats").sample(seats, min(count, len(seats)))
    return tuple(seat for seat in seats if seat in drawn)
