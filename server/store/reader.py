"""Reading rooms and profiles. A damaged page costs only what is on it: the rest is still read."""

import json
import sqlite3
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine.actions import Refusal
from server.store.health import Health
from server.store.snapshot import Snapshot

PARTS = "room, game, memory, pack FROM rooms LEFT JOIN memories USING (code) LEFT JOIN packs USING (code)"
_MAX_MISSED = 2000


class Unreadable(Refusal):
    def __init__(self) -> None:
        super().__init__("room_unreadable")


@dataclass(frozen=True, slots=True)
class Profile:
    name: str = ""
    preferences: dict[str, str] = field(default_factory=dict)
    passed: str = ""
    """Proof that this key has given the server's present password."""


@dataclass(frozen=True, slots=True)
class Summary:
    code: str
    visited: float
    names: tuple[str, ...] = ()
    people: int = 0
    """All who have been in it."""
    playing: str | None = None
    practice: bool = False
    keys: tuple[str, ...] = ()
    """Those of the members who haven't left."""
    barred: tuple[str, ...] = ()
    """The keys and rejoin hashes of those who are kept out."""


class Reader:
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._reads = db
        self.path = path
        self.health = Health(path)
        self._missed: set[str] = set()
        self._unreadable: set[str] = set()
        """Rooms that failed to open, and that players are no longer offered."""

    def _rows(self, query: str, *values: object) -> list[Any] | None:
        """None if they can't be read."""
        try:
            rows = self._reads.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self.health.failed("read", error)
            return None
        self.health.worked("read")
        return rows

    def _column(self, query: str, *values: object) -> list[Any] | None:
        rows = self._rows(query, *values)
        return None if rows is None else [value for (value,) in rows]

    def _miss(self, key: str) -> None:
        if len(self._missed) < _MAX_MISSED:
            self._missed.add(key)

    def missed(self, key: str) -> bool:
        """Whether damage has hidden this key's profile or one of its rooms, so that its owner can be told."""
        return self.health.needs_repair and key in self._missed

    def parts(self, code: str) -> Snapshot | None:
        rows = self._rows(f"SELECT {PARTS} WHERE code = ?", code)
        if rows is None:
            if self.health.damaged:
                self._unreadable.add(code)
            raise Unreadable
        return Snapshot(*rows[0]) if rows else None

    def exists(self, code: str) -> bool:
        found = self._rows("SELECT 1 FROM rooms WHERE code = ?", code)
        return code in self.codes() if found is None else bool(found)

    def codes(self) -> list[str]:
        """From the index, or failing that from the table."""
        query = "SELECT code FROM rooms"
        return self._column(query) or self._column(f"{query} NOT INDEXED") or []

    def count(self) -> int:
        counted = self._column("SELECT count(*) FROM rooms")
        return counted[0] if counted else len(self.codes())

    def summaries(self, key: str | None = None) -> list[Summary]:
        """Every room, or those that know this key, the latest visited first."""
        codes = self.codes() if key is None else self._rooms_of(key)
        found = [summary for code in codes if (summary := self.summary(code))]
        if key is not None and len(found) < len(codes):
            self._miss(key)
        return sorted(found, key=lambda summary: -summary.visited)

    def _rooms_of(self, key: str) -> list[str]:
        codes = self._column("SELECT code FROM seats WHERE key = ?", key)
        if codes is None:
            # Slower, but each room names its own keys.
            codes = self._column("SELECT code FROM rooms WHERE instr(room, ?)", json.dumps(key))
        if codes is None:
            self._miss(key)
        return codes or []

    def summary(self, code: str) -> Summary | None:
        if code in self._unreadable:
            return None
        rows = self._rows("SELECT code, visited, room FROM rooms WHERE code = ?", code)
        return _summary(*rows[0]) if rows else None

    def unvisited(self, before: float, *, played: bool) -> list[str]:
        query = "SELECT code FROM rooms WHERE visited < ? AND played = ? ORDER BY visited"
        return self._column(query, before, played) or []

    def left_on_recap(self, before: float) -> list[str]:
        return self._column("SELECT code FROM rooms WHERE visited < ? AND over", before) or []

    def profile(self, key: str) -> Profile | None:
        rows = self._rows("SELECT name, preferences, passed FROM profiles WHERE key = ?", key)
        if rows is None:
            self._miss(key)
        if not rows:
            return None
        name, preferences, passed = rows[0]
        return Profile(name, _preferences(preferences), passed)


def _preferences(text: str) -> dict[str, str]:
    """Damaged ones are no reason to lock their owner out."""
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        return {}


def _summary(code: str, visited: float, text: str) -> Summary:
    try:
        room = json.loads(text)
        members = [member for member in room["members"] if not member["gone"]]
        kept_out = [member for member in room["members"] if member["kept_out"]]
        match = room["match"]
        return Summary(
            code,
            visited,
            names=tuple(member["name"] for member in members),
            people=sum(not member["bot"] for member in room["members"]),
            playing=match["name"] if match and not match["over"] else None,
            practice=room["practice"] and not room["played"],
            keys=tuple(key for member in members for key in member["keys"]),
            barred=tuple(proof for member in kept_out for proof in (*member["keys"], member["rejoin"])),
        )
    except (ValueError, LookupError, TypeError):
        # Whoever opens it learns that it is unreadable. Until then it mustn't spoil the list.
        return Summary(code, visited)
