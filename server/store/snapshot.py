"""A room as JSON, in four parts, so that a move rewrites only the two small ones."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from engine.games import GAMES
from engine.room.memory import Memory
from engine.room.state import Room
from engine.state import Pack

PARTS = "room, game, memory, pack FROM rooms LEFT JOIN memories USING (code) LEFT JOIN packs USING (code)"
"""Follows SELECT, to give a Snapshot's fields."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    room: str
    game: str | None
    memory: str | None
    pack: str | None


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _dump(value: object, exclude: Any = None, *, lean: bool = False) -> str:
    kind: Any = type(value)
    return _adapter(kind).dump_json(value, exclude=exclude, exclude_defaults=lean).decode()


def dump_room(room: Room) -> str:
    return _dump(room, {"events": True, "memory": True, "match": {"state"}})


def dump_game(room: Room) -> str | None:
    return _dump(room.match.state, {"events", "pack"}) if room.match else None


def dump_memory(room: Room) -> str:
    return _dump(room.memory, {"daily": {"cards"}}, lean=True)


def dump_pack(room: Room) -> str | None:
    return _dump(room.match.state.pack, lean=True) if room.match else None


def load(snapshot: Snapshot) -> Room:
    """Whatever this raises means that the room is unreadable."""
    fields = json.loads(snapshot.room)
    fields["memory"] = _adapter(Memory).validate_json(snapshot.memory or "")
    if match := fields.get("match"):
        state = {**json.loads(snapshot.game or ""), "pack": _adapter(Pack).validate_json(snapshot.pack or "")}
        kind: Any = GAMES[match["name"]].state_type
        match["state"] = _adapter(kind).validate_python(state)
    room: Room = _adapter(Room).validate_python(fields)
    _try_out(room)
    return room


def _try_out(room: Room) -> None:
    """Well-formed JSON can still refer to a card or a seat that isn't there."""
    room.member(room.host)
    if match := room.match:
        match.game.timer(match.state)
        for seat in match.state.ring.seats:
            room.member(seat)
            match.game.view(match.state, seat)
            match.game.prompts(match.state, seat)
