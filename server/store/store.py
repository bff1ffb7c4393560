"""Writing rooms and profiles. Every write is one transaction, on disk when it returns."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from engine.actions import Refusal
from engine.room.state import Room
from server.base.errors import CommandError
from server.base.log import log, where
from server.store import database, faults, snapshot
from server.store.reader import PARTS, Profile, Reader, Unreadable

Write = Callable[[], None]

_MAX_ROOMLESS_PROFILES = 10_000
_STEPS_BETWEEN_LOOKS = 10_000
_ROOM_TABLES = ("rooms", "memories", "packs")
# Set from an erasure until the next rebuild. A spare field of the file's header commits with the erasure,
# outlives a restart and needs no new format.
_ERASED = "PRAGMA application_id"


class NotSaved(Refusal):
    def __init__(self, *, damaged: bool = False) -> None:
        super().__init__("data_damaged" if damaged else "not_saved")
        self.damaged = damaged
        """If so, trying again won't help."""


class Unloadable(Unreadable):
    """The room's rows can be read, but make no room."""


class Store(Reader):
    """Reads have a connection of their own, so they never wait for a write in another thread."""

    def __init__(self, path: Path) -> None:
        with ExitStack() as opened:
            opened.enter_context(closing(database.lock(path)))
            self._db = opened.enter_context(closing(database.connect(path)))
            try:
                super().__init__(opened.enter_context(closing(database.read_only(path))), path)
            except database.ERRORS as error:
                raise CommandError(faults.unusable(error, path)) from None
            self._opened = opened.pop_all()
        self._in_use = threading.RLock()
        self._grouping = False
        self.scrub_due = False
        # The last process may have been killed between deleting something and scrubbing it.
        self.scrub()

    def close(self) -> None:
        with self._in_use:
            self._opened.close()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            changes = self._db.total_changes
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield
        except sqlite3.Error as error:
            self.health.failed("write to", error)
            raise NotSaved(damaged=faults.is_damage(error)) from None
        if self._db.total_changes != changes:
            self.health.worked("write to")

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._in_use:
            if self._grouping:
                yield self._db
                return
            with self._transaction():
                yield self._db
            if self.scrub_due:
                self.scrub()

    def write_together(self, writes: Sequence[Write]) -> list[Exception | None]:
        """In one transaction, and with no scrub. For each write, why it didn't happen, if it didn't.

        One that fails by itself is left out, so that a damaged room doesn't stop the others.
        """
        failures: dict[int, Exception] = {}
        with self._in_use:
            while left := {at: write for at, write in enumerate(writes) if at not in failures}:
                if not (failed := self._try_together(left)):
                    break
                failures |= failed
        return [failures.get(at) for at in range(len(writes))]

    def _try_together(self, writes: Mapping[int, Write]) -> dict[int, Exception]:
        to_blame = list(writes)
        self._grouping = True
        try:
            with self._transaction():
                for at, write in writes.items():
                    to_blame = [at]
                    write()
                to_blame = list(writes)
        except NotSaved as error:
            return {at: NotSaved(damaged=error.damaged) for at in to_blame}
        except Exception as error:
            return dict.fromkeys(to_blame, error)
        finally:
            self._grouping = False
        return {}

    def _erased(self) -> None:
        """Called inside the transaction that erases."""
        self._db.execute(f"{_ERASED} = 1")
        self.scrub_due = True

    def _erase(self, statement: str, *values: object) -> None:
        if self._db.execute(statement, values).rowcount:
            self._erased()

    def scrub(self) -> None:
        """Empty the write-ahead log, in which what was deleted would otherwise stay for a while.

        A backup that is being read prevents that. No game waits for it: it is tried again later.
        """
        self.scrub_due = True
        with self._in_use, suppress(sqlite3.Error), database.without_waiting(self._db):
            self.scrub_due = bool(self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])

    def rebuild(self, defer: Callable[[], bool] | None = None) -> None:
        """Slow, so it is done only after an erasure, and is dropped as soon as it must give way.

        When SQLite moves rows between pages, it can leave a copy that no deletion reaches.
        """
        with self._in_use, suppress(sqlite3.Error):
            # Rebuilding a damaged file would drop pages that a repair could still read.
            if self.health.damaged or self._db.execute(_ERASED).fetchone() != (1,):
                return
            self._db.set_progress_handler(defer, _STEPS_BETWEEN_LOOKS)
            try:
                self._db.execute("VACUUM")
            finally:
                self._db.set_progress_handler(None, 0)
            self._db.execute(f"{_ERASED} = 0")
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
                self._erase("DELETE FROM packs WHERE code = ?", code)
                if room.match:
                    db.execute("INSERT INTO packs VALUES (?, ?)", (code, snapshot.dump_pack(room)))
            if before is None or (room.members is not before.members and _keys(room) != _keys(before)):
                db.execute("DELETE FROM seats WHERE code = ?", (code,))
                db.executemany("INSERT INTO seats VALUES (?, ?)", ((key, code) for key in _keys(room)))
            if before is not None and _forgets(room, before):
                self._erased()

    def read(self, code: str) -> Room | None:
        """It writes nothing, so whoever is told that a room is Unloadable sets it aside."""
        parts = self.parts(code)
        try:
            return snapshot.load(parts) if parts else None
        except Exception as error:
            log.info("a room failed to load: %s", where(error))
        raise Unloadable

    def set_aside(self, code: str) -> None:
        try:
            with self._writing() as db:
                db.execute(f"INSERT INTO unreadable SELECT code, visited, {PARTS} WHERE code = ?", (code,))
                # Its seats stay, so that each of its players can be told.
                self._delete(code, _ROOM_TABLES)
        except NotSaved:
            self._unreadable.add(code)
            self.health.report(faults.damaged(self.path))
        else:
            if not self.health.damaged:
                self.health.report(faults.set_aside(self.path))

    def delete(self, *codes: str) -> None:
        with self._writing():
            for code in codes:
                self._delete(code, (*_ROOM_TABLES, "seats"))

    def _delete(self, code: str, tables: tuple[str, ...]) -> None:
        for table in tables:
            self._erase(f"DELETE FROM {table} WHERE code = ?", code)

    def save_profile(self, key: str, profile: Profile, now: float) -> None:
        with self._writing() as db:
            values = (key, now, profile.name, json.dumps(profile.preferences), profile.passed)
            db.execute("REPLACE INTO profiles VALUES (?, ?, ?, ?, ?)", values)

    def delete_profile(self, key: str) -> None:
        with self._writing():
            self._erase("DELETE FROM profiles WHERE key = ?", key)

    def expire_leftovers(self, before: float) -> None:
        """Profiles that no room knows, and rooms that were set aside."""
        roomless = "SELECT key FROM profiles WHERE key NOT IN (SELECT key FROM seats)"
        oldest = f"{roomless} ORDER BY visited DESC LIMIT -1 OFFSET {_MAX_ROOMLESS_PROFILES}"
        with self._writing():
            self._erase("DELETE FROM unreadable WHERE visited < ?", before)
            known = "SELECT code FROM rooms UNION SELECT code FROM unreadable"
            self._erase(f"DELETE FROM seats WHERE code NOT IN ({known})")
            self._erase(f"DELETE FROM profiles WHERE key IN ({roomless} AND visited < ?)", before)
            self._erase(f"DELETE FROM profiles WHERE key IN ({oldest})")


def _pack(room: Room | None) -> object:
    return room.match.state.pack if room and room.match else None


def _keys(room: Room) -> set[str]:
    return {key for member in room.members for key in member.keys}


def _forgets(room: Room, before: Room) -> bool:
    """Whether a name, a key or one of the room's own cards has gone."""

    def people(of: Room) -> set[str]:
        return {member.name for member in of.members if member.name and not member.bot} | _keys(of)

    if room.members is not before.members and people(before) - people(room):
        return True
    cards, earlier = room.memory.own_cards, before.memory.own_cards
    return cards is not earlier and cards[: len(earlier)] != earlier
