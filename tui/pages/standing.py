"""How a member stands in the room, in words."""

from engine.actions import SeatId
from engine.room.view import MemberView, RoomView
from tui.languages.words import Words

COLOURS = 10


def standing(t: Words, room: RoomView, member: MemberView) -> list[str]:
    """The most pressing first."""
    facts = {
        "away": member.away,
        "dropped": not member.online and not member.away,
        "bot": member.bot is not None,
        "you": member.id == room.you and not room.local,
        "host": member.id == room.host and not room.local,
        "next": member.role == "next",
        "watching": member.role == "spectator" and not member.away,
    }
    return [t(f"standing.{fact}") for fact, holds in facts.items() if holds]


def colour_of(room: RoomView, seat: SeatId) -> int:
    """Players are first among the members, so no two of them share one."""
    return next((at % COLOURS for at, member in enumerate(room.members) if member.id == seat), 0)
