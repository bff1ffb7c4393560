"""The list of who is here, and how each of them stands."""

from collections.abc import Mapping

from engine.actions import SeatId
from engine.room.view import MemberView, RoomView
from tui.model.flow import Flow
from tui.model.people import Mark, Seat


def standing(flow: Flow, room: RoomView, member: MemberView) -> tuple[str, ...]:
    """The most pressing first."""
    facts = {
        "away": member.away,
        "dropped": not member.online and not member.away,
        "bot": member.bot is not None,
        "you": _is_you(flow, member),
        "host": member.id == room.host and not room.local,
        "next": member.role == "next",
        "watching": member.role == "spectator" and not member.away,
    }
    return tuple([flow.t(f"standing.{fact}") for fact, holds in facts.items() if holds])


def _is_you(flow: Flow, member: MemberView) -> bool:
    return not flow.update.local and any(held.seat == member.id for held in flow.update.held)


def seats(flow: Flow, room: RoomView, marks: Mapping[SeatId, Mark]) -> list[Seat]:
    """The room's own marks go before the game's. Those who were only here last time are left out."""
    return [
        Seat(
            flow.company.person(member.id),
            _mark(room, member) or marks.get(member.id, ""),
            standing(flow, room, member),
            you=_is_you(flow, member),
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
