"""Filling a new store with all that can be read from a damaged database."""

import json
import math
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from engine.room.state import Room
from server.store import snapshot
from server.store.pages import Record
from server.store.reader import Profile
from server.store.snapshot import Snapshot
from server.store.store import Store

_CODE = re.compile("[A-Z]{6}")


@dataclass(slots=True)
class Outcome:
    rooms: int = 0
    profiles: int = 0
    lost_rooms: list[str] = field(default_factory=list)
    lost_games: list[str] = field(default_factory=list)
    """The codes of rooms that are back in their lobby."""
    lost_memories: list[str] = field(default_factory=list)
    lost_profiles: int = 0


class _Finds:
    """Records sorted by their shape, since a page doesn't say which table it belongs to."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.codes: set[str] = set()
        self.keys: set[str] = set()
        """These two hold all that anything mentions, which is how losses are known."""
        self.rooms: dict[str, tuple[str, str | None]] = {}
        self.set_aside: dict[str, Snapshot] = {}
        self.memories: dict[str, str] = {}
        self.packs: dict[str, str] = {}
        self.profiles: dict[str, tuple[Profile, float]] = {}
        for record in records:
            self._sort(record)

    def _sort(self, record: Record) -> None:
        match record:
            case (str(code), *rest) if _CODE.fullmatch(code):
                self.codes.add(code)
                self._sort_part(code, tuple(rest))
            case (str(key), int() | float() as visited, str(name), str(preferences), str(passed)):
                self.keys.add(key)
                if "\0" not in key + name and math.isfinite(visited):
                    self.profiles[key] = Profile(name, _object(preferences) or {}, passed), visited
            case (str(key), int()):
                self.keys.add(key)
            case (str(), str(code)) if _CODE.fullmatch(code):
                self.codes.add(code)

    def _sort_part(self, code: str, values: Record) -> None:
        match values:
            case (_, int(), int(), str(room), str() | None as game):
                self.rooms[code] = room, game
            case (_, str(room), str() | None as game, str() | None as memory, str() | None as pack):
                self.set_aside[code] = Snapshot(room, game, memory, pack)
            case (str(text),) if (fields := _object(text)) is not None:
                (self.packs if "cards" in fields else self.memories)[code] = text

    def parts(self, code: str) -> Snapshot | None:
        if code not in self.rooms:
            return self.set_aside.get(code)
        return Snapshot(*self.rooms[code], self.memories.get(code), self.packs.get(code))


def salvage(records: Iterable[Record], store: Store) -> Outcome:
    finds, outcome = _Finds(records), Outcome()
    for code in sorted(finds.codes):
        parts = finds.parts(code)
        room = _most_of(code, parts, outcome) if parts else None
        if room is None:
            outcome.lost_rooms.append(code)
        else:
            store.save(room, None)
            outcome.rooms += 1
    for key, (profile, visited) in finds.profiles.items():
        store.save_profile(key, profile, visited)
    outcome.profiles, outcome.lost_profiles = len(finds.profiles), len(finds.keys - finds.profiles.keys())
    return outcome


def _most_of(code: str, parts: Snapshot, outcome: Outcome) -> Room | None:
    """The whole room if it loads, or else the room without its game, its memory, or both."""
    fields = _object(parts.room)
    if fields is None or fields.get("code") != code:
        return None
    lobby = json.dumps({**fields, "match": None, "paused": False, "clocks": {}})
    for no_game, no_memory in ((False, False), (False, True), (True, False), (True, True)):
        # Loading raises anything at all for a room that is unreadable.
        with suppress(Exception):
            room = snapshot.load(
                replace(
                    parts, room=lobby if no_game else parts.room, memory="{}" if no_memory else parts.memory
                )
            )
            if no_game:
                outcome.lost_games.append(code)
            if no_memory:
                outcome.lost_memories.append(code)
            return room
    return None


def _object(text: str) -> dict[str, Any] | None:
    with suppress(ValueError):
        if isinstance(value := json.loads(text), dict):
            return value
    return None
