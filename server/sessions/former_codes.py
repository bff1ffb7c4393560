"""A code that has been replaced still leads its room's members there. To anyone else it is a wrong code."""

from collections.abc import Callable
from contextlib import suppress

from engine.actions import Refusal
from engine.room import moderation
from engine.room.roster import Member
from engine.room.state import Room
from server.sessions.hub import Hub
from server.store import room_codes


def followed(hub: Hub, code: str, member_in: Callable[[Room], Member | None]) -> str:
    """The room's present code if `member_in` finds someone who is still there, or else the same one."""
    if code in hub.rooms or hub.store.exists(code) or not (present := room_codes.moved_to(hub.store, code)):
        return code
    with suppress(Refusal):
        if live := hub.rooms.find(present):
            with hub.rooms.holding(live):
                member = member_in(live.room)
                return present if member and moderation.belongs(live.room, member) else code
    return code
