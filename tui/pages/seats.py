"""The list of who is here, and how each of them stands."""

from collections.abc import Mapping
from itertools import compress

from engine.actions import SeatId
from engine.room.view import MemberView, RoomView
from tui.languages.words import Words
from tui.model.flow import Flow
from tui.model.people import Mark, Seat


def standing(flow: Flow, room: RoomView, member: MemberView) -> tuple[str, ...]:
    """The most pressing first."""
    return _standing(flow.t, room, member, you=member.id in _own_seats(flow))


def _standing(t: Words, room: RoomView, member: MemberView, *, you: bool) -> tuple[str, ...]:
    facts = {
        "standing.away": member.away,
        "standing.dropped": not member.online and not member.away,
        "standing.bot": member.bot is not None,
        "standing.you": you,
        "standing.host": member.id == room.host and not room.local,
        "standing.next": member.role == "next",
        "standing.watching": member.role == "spectator" and not member.away,
    }
    return tuple(map(t, compress(facts, facts.values())))


def _own_seats(flow: Flow) -> list[SeatId]:
    return [] if flow.update.local else [held.seat for held in flow.update.held]


def seats(flow: Flow, room: RoomView, marks: Mapping[SeatId, Mark]) -> list[Seat]:
    """The room's own marks go before the game's. Those who were only here last time are left out."""
    own = _own_seats(flow)
    return [
        Seat(
            flow.company.person(member.id),
            _mark(room, member) or marks.get(member.id, ""),
            _standing(flow.t, room, member, you=member.id in own),
            you=member.id in own,
            watching=member.role == "spectator",
        )
        for member in room.members
        if not (member.away and member.role == "spectator" and not member.online)
    ]


def _mark(room: RoomView, member: MemberView) -> Mark:
    if member.away:
        return "away"
    if not member.online:
        return "dropped"
    return "waiting" if member.id in room.awaited else ""
