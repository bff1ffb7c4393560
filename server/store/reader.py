"""Reading rooms and people. A damaged page costs only what is on it: the rest is still read."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from engine.actions import Refusal
from engine.room.state import Room
from server.base.log import log, where
from server.store import daily, database, snapshot, summary
from server.store.health import Health
from server.store.people import KnownDevice, Person, read_preferences
from server.store.snapshot import PARTS, Snapshot
from server.store.summary import Summary

T = TypeVar("T")

_MAX_MISSED = 2000


class Unreadable(Refusal):
    def __init__(self) -> None:
        super().__init__("room_unreadable")


class Unloadable(Unreadable):
    """The room's rows can be read, but make no room."""


class Reader:
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._reads = db
        self.path = path
        self.health = Health(path)
        self._failed = False
        self._missed: set[str] = set()
        self._unreadable: set[str] = set()
        """Rooms that failed to open, and that players are no longer offered."""

    def rows(self, query: str, *values: object) -> list[Any] | None:
        """None if they can't be read."""
        try:
            rows = self._reads.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self.health.failed("read", error)
            self._failed = True
            return None
        self.health.worked("read")
        return rows

    def _column(self, query: str, *values: object) -> list[Any] | None:
        rows = self.rows(query, *values)
        return None if rows is None else [value for (value,) in rows]

    def _miss(self, who: str) -> None:
        if len(self._missed) < _MAX_MISSED:
            self._missed.add(who)

    def missed(self, who: str) -> bool:
        """Whether damage has hidden something of this person's, or this device's, so they can be told."""
        return self.health.needs_repair and who in self._missed

    def parts(self, code: str) -> Snapshot | None:
        rows = self.rows(f"SELECT {PARTS} WHERE code = ?", code)
        if rows is None:
            if self.health.damaged:
                self._unreadable.add(code)
            raise Unreadable
        return Snapshot(*rows[0]) if rows else None

    def read(self, code: str) -> Room | None:
        """It writes nothing, so whoever is told that a room is Unloadable sets it aside."""
        parts = self.parts(code)
        daily_cards = self.daily_cards(code) if parts else []
        try:
            return daily.with_cards(snapshot.load(parts), daily_cards) if parts else None
        except Exception as error:
            log.info("a room failed to load: %s", where(error))
        raise Unloadable

    def exists(self, code: str) -> bool:
        """One that is set aside still has its code."""
        found = self.rows("SELECT 1 FROM rooms WHERE code = ?", code)
        if found is None:
            return code in self.codes()
        return bool(found or self.rows("SELECT 1 FROM unreadable WHERE code = ?", code))

    def codes(self) -> list[str]:
        """From the index, or failing that from the table."""
        query = "SELECT code FROM rooms"
        return self._column(query) or self._column(f"{query} NOT INDEXED") or []

    def count(self) -> int:
        counted = self._column("SELECT count(*) FROM rooms")
        return counted[0] if counted else len(self.codes())

    def count_opened_by(self, opener: str) -> int:
        counted = self._column("SELECT count(*) FROM rooms WHERE opener = ?", opener)
        return counted[0] if counted else 0

    def summaries(self, person_id: str | None = None, *, latest: int | None = None) -> list[Summary]:
        """Of every room, or of those that know this person. The last one visited comes first."""
        found: list[Summary] = []
        codes = self.codes() if person_id is None else self.rooms_of(person_id)
        for code in codes:
            if one := self.summary(code):
                found.append(one)
            elif person_id is not None:
                self._miss(person_id)
            if person_id is not None and len(found) == latest:
                break
        return sorted(found, key=lambda one: -one.visited)[:latest]

    def rooms_of(self, person_id: str) -> list[str]:
        """The codes of the rooms that know them: any that are set aside, then the last one visited."""
        seats = "SELECT code FROM seats LEFT JOIN rooms USING (code) WHERE person = ?"
        codes = self._column(f"{seats} ORDER BY visited DESC NULLS FIRST", person_id)
        # After damage, either table can answer alone.
        if codes is None:
            codes = self._column("SELECT code FROM seats WHERE person = ?", person_id)
        if codes is None:
            codes = self._column("SELECT code FROM rooms WHERE instr(room, ?)", json.dumps(person_id))
        if codes is None:
            self._miss(person_id)
        return codes or []

    def summary(self, code: str) -> Summary | None:
        if code in self._unreadable:
            return None
        rows = self.rows(f"SELECT {summary.COLUMNS} FROM rooms WHERE code = ?", code)
        return summary.from_columns(*rows[0]) if rows else None

    def unvisited(self, before: float, *, lasting: bool) -> list[str]:
        query = "SELECT code FROM rooms WHERE visited < ? AND lasting = ? ORDER BY visited"
        return self._column(query, before, lasting) or []

    def practices(self, before: float) -> list[str]:
        query = "SELECT code FROM rooms WHERE visited < ? AND practice ORDER BY visited"
        return self._column(query, before) or []

    def due(self, date: float) -> list[str]:
        """The rooms that have a daily card to turn or to erase."""
        return self._column("SELECT code FROM rooms WHERE due <= ? ORDER BY due", date) or []

    def daily_cards(self, code: str) -> list[str]:
        cards = self._column(daily.CARDS_OF_ROOM, code)
        # Opened without them, the room would lose them at its next change. Only damage is worth that.
        if cards is None and not self.health.damaged:
            raise Unreadable
        return cards or []

    def left_on_recap(self, before: float) -> list[str]:
        return self._column("SELECT code FROM rooms WHERE visited < ? AND over", before) or []

    def person(self, person_id: str) -> Person | None:
        return self._person_where("id = ?", person_id)

    def person_of(self, key: str) -> Person | None:
        """Whose device this is."""
        return self._person_where("id = (SELECT person FROM devices WHERE key = ?)", key)

    def person_by_way_back(self, digest: str) -> Person | None:
        return self._person_where("way_back = ?", digest) if digest else None

    def _person_where(self, condition: str, value: str) -> Person | None:
        rows = self.rows(
            f"SELECT id, name, preferences, visited, way_back FROM people WHERE {condition}", value
        )
        if rows is None:
            self._miss(value)
        if not rows:
            return None
        person_id, name, preferences, visited, way_back = rows[0]
        return Person(person_id, name, read_preferences(preferences), visited, way_back)

    def device(self, key: str) -> KnownDevice | None:
        return next(iter(self._devices_where("key = ?", key)), None)

    def devices_of(self, person_id: str) -> list[KnownDevice]:
        """The last one used comes first."""
        return self._devices_where("person = ? ORDER BY used DESC", person_id)

    def _devices_where(self, condition: str, value: str) -> list[KnownDevice]:
        rows = self.rows(
            f"SELECT key, person, kind, used, password_proof FROM devices WHERE {condition}", value
        )
        if rows is None:
            self._miss(value)
        return [KnownDevice(*row) for row in rows or ()]

    def apart(self, work: Callable[["Reader"], T]) -> T:
        """On a connection of its own, for a thread. It refuses if anything couldn't be read."""
        with closing(database.read_only(self.path)) as db:
            reader = Reader(db, self.path)
            # So that a problem is logged once, and shows in `status`.
            reader.health = self.health
            found = work(reader)
        if reader._failed:
            raise Refusal("data_damaged")
        return found
