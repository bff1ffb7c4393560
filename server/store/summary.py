"""What lists and sweeps need to know of a room. It is stored beside the room, so they never load one."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.room import daily
from engine.room.state import Room
from server.store.tables import Row

COLUMNS = "code, visited, lasting, practice, name, summary"


@dataclass(frozen=True, slots=True)
class Summary:
    code: str
    visited: float
    lasting: bool = False
    practice: bool = False
    """It was opened for a practice, and no real game has been played in it."""
    name: str = ""
    names: tuple[str, ...] = ()
    """Those of the members who haven't left."""
    playing: str | None = None
    keys: tuple[str, ...] = ()
    """The ids of the people who open a seat that hasn't been left."""
    codes: tuple[str, ...] = ()
    """The hashes of those seats' rejoin codes."""
    shared: tuple[Sequence[str], ...] = ()
    """For each seat that several people open, their ids."""
    awaited: tuple[str, ...] = ()
    """The people whom the game waits for."""
    knocked: float = 0
    """The date of the latest knock that has no answer."""
    told: tuple[str, ...] = ()
    """The people whose seat has been opened to a knock, and who have yet to see that."""
    next_card: float | None = None
    """The date on which the next daily card turns."""
    card_waits: tuple[str, ...] = ()
    """The ids and rejoin hashes of those who have a daily card to answer, or someone to guess."""


def columns_of(room: Room) -> Row:
    members = room.current
    # A device whose owner has left still opens its guests' seats.
    owners = {member.id: member.device or member.id for member in members}
    in_use = [member for member in room.members if member.id in owners or member.id in owners.values()]
    awaited = {owners.get(seat) for seat in room.playing.awaited} if room.playing else set()
    details: dict[str, object] = {
        "names": [member.name for member in members],
        "playing": room.playing.name if room.playing else None,
        "keys": [key for member in in_use for key in member.keys],
        "codes": [member.rejoin for member in in_use if member.rejoin],
        "shared": [member.keys for member in in_use if len(member.keys) > 1],
        "awaited": [key for member in in_use if member.id in awaited for key in member.keys],
        "knocked": max((knock.made for knock in room.knocks if not knock.answer), default=0),
        "told": [person for knock in room.knocks for person in knock.told],
    }
    if room.memory.daily.on:
        details["next_card"] = room.memory.daily.next_turn
        details["card_waits"] = [proof for one in daily.waiting(room) for proof in (*one.keys, one.rejoin)]
    return {
        "visited": room.visited,
        "lasting": room.lasting,
        "over": bool(room.match and room.match.over),
        "practice": room.only_practice,
        "name": room.name,
        "summary": json.dumps(details, separators=(",", ":")),
    }


def from_columns(code: str, visited: float, lasting: int, practice: int, name: str, text: str) -> Summary:
    try:
        details: dict[str, Any] = {
            field: tuple(value) if isinstance(value, list) else value
            for field, value in json.loads(text).items()
        }
        return Summary(code, visited, bool(lasting), bool(practice), name, **details)
    except (ValueError, TypeError, AttributeError):
        # A damaged one mustn't spoil the list. The room's next change writes it afresh.
        return Summary(code, visited, bool(lasting), bool(practice), name)
