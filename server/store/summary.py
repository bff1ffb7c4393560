"""What lists and sweeps need to know of a room. It is stored beside the room, so they never load one."""

import json
from dataclasses import dataclass
from typing import Any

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
    people: int = 0
    """How many have ever been in it."""
    playing: str | None = None
    keys: tuple[str, ...] = ()
    """The ids of the people who open a seat that hasn't been left."""
    barred: tuple[str, ...] = ()
    """The ids and rejoin hashes of those who are kept out."""


def columns_of(room: Room) -> Row:
    members = room.current
    kept_out = (member for member in room.members if member.kept_out)
    details = {
        "names": [member.name for member in members],
        "people": sum(not member.bot for member in room.members),
        "playing": room.playing.name if room.playing else None,
        "keys": [key for member in members for key in member.keys],
        "barred": [proof for member in kept_out for proof in (*member.keys, member.rejoin)],
    }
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
