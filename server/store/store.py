"""Reading and writing rooms and profiles. Every write is one transaction, on disk when it returns."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from engine.actions import Refusal
from engine.room.state import Room
from server.log import log, where
from server.store import database, snapshot

_PARTS = "room, game, memory, pack FROM rooms LEFT JOIN memories USING (code) LEFT JOIN packs USING (code)"
_MAX_ROOMLESS_PROFILES = 10_000


class NotSaved(Refusal):
    def __init__(self) -> None:
        super().__init__("not_saved")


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


class Store:
    def __init__(self, path: Path) -> None:
        self._lock = database.lock(path)
        try:
            self._db = database.connect(path)
        except BaseException:
            self._lock.close()
            raise
        self._failing = False
        self._scrub_due = False
        self._rebuilt_at = -1
        # The last process may have been killed between deleting something and scrubbing it.
        self.scrub()

    def close(self) -> None:
        self._db.close()
        self._lock.close()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield self._db
        except sqlite3.Error as error:
            if not self._failing:
                log.error("cannot write to the database: %s", error)
            self._failing = True
            raise NotSaved from None
        if self._failing:
            log.info("the database can be written again")
        self._failing = False
        if self._scrub_due:
            self.scrub()

    def scrub(self) -> None:
        """Empty the write-ahead log, in which what was deleted would otherwise stay for a while.

        A backup that is being read prevents that. No game waits for it: the next write tries again.
        """
        self._scrub_due = True
        with suppress(sqlite3.Error), database.without_waiting(self._db):
            self._scrub_due = bool(self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])

    def rebuild(self) -> None:
        """Slow. When SQLite moves rows between pages, it can leave a copy that no deletion reaches."""
        if self._db.total_changes != self._rebuilt_at:
            with suppress(sqlite3.Error):
                self._db.execute("VACUUM")
                self._rebuilt_at = self._db.total_changes
            self.scrub()

    def save(self, room: Room, before: Room | None) -> None:
        """`before` is the room as last saved."""
        code = room.code
        with self._writing() as db:
            over = bool(room.match and room.match.over)
            values = (
                room.visited,
                room.played,
                over,
                snapshot.dump_room(room),
                snapshot.dump_game(room),
                code,
            )
            if before is None:
                db.execute(
                    "INSERT INTO rooms (visited, played, over, room, game, code) VALUES (?,?,?,?,?,?)", values
                )
            else:
                db.execute(
                    "UPDATE rooms SET visited=?, played=?, over=?, room=?, game=? WHERE code=?", values
                )
            if before is None or room.memory is not before.memory:
                db.execute("REPLACE INTO memories VALUES (?, ?)", (code, snapshot.dump_memory(room)))
            if _pack(room) is not _pack(before):
                db.execute("DELETE FROM packs WHERE code = ?", (code,))
                if room.match:
                    db.execute("INSERT INTO packs VALUES (?, ?)", (code, snapshot.dump_pack(room)))
            if before is None or (room.members is not before.members and _keys(room) != _keys(before)):
                db.execute("DELETE FROM seats WHERE code = ?", (code,))
                db.executemany("INSERT INTO seats VALUES (?, ?)", ((key, code) for key in _keys(room)))
        if _pack(before) is not None and _pack(room) is not _pack(before):
            self.scrub()

    def load(self, code: str) -> Room | None:
        try:
            row = self._db.execute(f"SELECT {_PARTS} WHERE code = ?", (code,)).fetchone()
        except sqlite3.Error as error:
            # The fault may be the disk's, and pass, so the room stays where it is.
            log.error("cannot read a room from the database: %s", error)
            raise Unreadable from None
        if row is None:
            return None
        try:
            return snapshot.load(snapshot.Snapshot(*row))
        except Exception as error:
            log.error("a room is unreadable and is set aside in the table 'unreadable': %s", where(error))
            with suppress(NotSaved), self._writing() as db:
                db.execute(f"INSERT INTO unreadable SELECT code, visited, {_PARTS} WHERE code = ?", (code,))
                self._delete(code)
            raise Unreadable from None

    def exists(self, code: str) -> bool:
        return self._db.execute("SELECT 1 FROM rooms WHERE code = ?", (code,)).fetchone() is not None

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM rooms").fetchone()[0])

    def delete(self, *codes: str) -> None:
        with self._writing():
            for code in codes:
                self._delete(code)
        self.scrub()

    def _delete(self, code: str) -> None:
        for table in ("rooms", "memories", "packs", "seats"):
            self._db.execute(f"DELETE FROM {table} WHERE code = ?", (code,))

    def summaries(self, key: str | None = None) -> list[Summary]:
        """Every room, or those that know this key, the latest visited first."""
        among = "" if key is None else "WHERE code IN (SELECT code FROM seats WHERE key = :key)"
        rows = self._db.execute(
            f"SELECT code, visited, room FROM rooms {among} ORDER BY visited DESC", {"key": key}
        )
        return [_summary(*row) for row in rows]

    def summary(self, code: str) -> Summary | None:
        row = self._db.execute("SELECT code, visited, room FROM rooms WHERE code = ?", (code,)).fetchone()
        return _summary(*row) if row else None

    def unvisited(self, before: float, *, played: bool) -> list[str]:
        query = "SELECT code FROM rooms WHERE visited < ? AND played = ? ORDER BY visited"
        return [code for (code,) in self._db.execute(query, (before, played))]

    def left_on_recap(self, before: float) -> list[str]:
        return [
            code
            for (code,) in self._db.execute("SELECT code FROM rooms WHERE visited < ? AND over", (before,))
        ]

    def profile(self, key: str) -> Profile | None:
        row = self._db.execute(
            "SELECT name, preferences, passed FROM profiles WHERE key = ?", (key,)
        ).fetchone()
        return Profile(row[0], _preferences(row[1]), row[2]) if row else None

    def save_profile(self, key: str, profile: Profile, now: float) -> None:
        with self._writing() as db:
            values = (key, now, profile.name, json.dumps(profile.preferences), profile.passed)
            db.execute("REPLACE INTO profiles VALUES (?, ?, ?, ?, ?)", values)

    def delete_profile(self, key: str) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM profiles WHERE key = ?", (key,))
        self.scrub()

    def expire_leftovers(self, before: float) -> None:
        """Profiles that no room knows, and rooms that were set aside."""
        roomless = "SELECT key FROM profiles WHERE key NOT IN (SELECT key FROM seats)"
        with self._writing() as db:
            db.execute(f"DELETE FROM profiles WHERE key IN ({roomless} AND visited < ?)", (before,))
            oldest = f"{roomless} ORDER BY visited DESC LIMIT -1 OFFSET {_MAX_ROOMLESS_PROFILES}"
            db.execute(f"DELETE FROM profiles WHERE key IN ({oldest})")
            db.execute("DELETE FROM unreadable WHERE visited < ?", (before,))


def _preferences(text: str) -> dict[str, str]:
    """Damaged ones are no reason to lock their owner out."""
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        return {}


def _pack(room: Room | None) -> object:
    return room.match.state.pack if room and room.match else None


def _keys(room: Room) -> set[str]:
    return {key for member in room.members for key in member.keys}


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
            barred=tuple(proof for one in kept_out for proof in (*one["keys"], one["rejoin"])),
        )
    except (ValueError, LookupError, TypeError):
        # Whoever opens it learns that it is unreadable. Until then it mustn't spoil the list.
        return Summary(code, visited)
