"""The list of who is here, and how each of them stands."""

from collections.abc import Mapping, Sequence
from itertools import compress

from engine.actions import SeatId
from engine.room.view import MemberView, RoomView
from tui.languages.words import Words
from tui.model.flow import Flow
from tui.model.people import Mark, Seat
from tui.model.presenter import RoomPresenter, cached_per_room


def standing(flow: Flow, room: RoomView, member: MemberView) -> tuple[str, ...]:
    """The most pressing first."""
    return _standing(flow.words, member, _in_charge(room), you=member.id in _own_seats(flow))


def _standing(
    words: Words, member: MemberView, in_charge: tuple[SeatId, SeatId], *, you: bool
) -> tuple[str, ...]:
    host, controller = in_charge
    facts = {
        "standing.away": member.away,
        "standing.dropped": not member.online and not member.away,
        "standing.bot": member.bot is not None,
        "standing.you": you,
        "standing.host": member.id == host,
        "standing.stands_in": member.id == controller != host,
        "standing.next": member.role == "next",
        "standing.watching": member.role == "spectator" and not member.away,
    }
    return tuple(map(words, compress(facts, facts.values())))


def _in_charge(room: RoomView) -> tuple[SeatId, SeatId]:
    """The host, and whoever has their controls."""
    return ("", "") if room.local else (room.host, room.controller)


def _own_seats(flow: Flow) -> list[SeatId]:
    return [] if flow.update.local else [held.seat for held in flow.update.held]


class _Marked(dict[Mark, Seat]):
    """Someone's place in the list, by the game's mark on it. The room's own marks go first."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    def __missing__(self, mark: Mark) -> Seat:
        marked = self[mark] = self.seat._replace(mark=self.seat.mark or mark)
        return marked


@cached_per_room
def _listed(
    presenter: RoomPresenter,
    own: Sequence[SeatId],
    members: Sequence[MemberView],
    in_charge: tuple[SeatId, SeatId],
) -> dict[SeatId, _Marked]:
    """Those who were only here last time are left out."""
    return {
        member.id: _Marked(
            Seat(
                presenter.person(member.id),
                "away" if member.away else "" if member.online else "dropped",
                _standing(presenter.words, member, in_charge, you=member.id in own),
                you=member.id in own,
                watching=member.role == "spectator",
            )
        )
        for member in members
        if not (member.away and member.role == "spectator" and not member.online)
    }


def seats(flow: Flow, room: RoomView, marks: Mapping[SeatId, Mark]) -> list[Seat]:
    listed, awaited = _listed(flow.presenter, _own_seats(flow), room.members, _in_charge(room)), room.awaited
    return [one["waiting" if seat in awaited else marks.get(seat, "")] for seat, one in listed.items()]
