"""How writes reach the disk: alone or in groups, and leaving no trace of what they erase."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from engine.actions import Refusal
from server.base.errors import CommandError
from server.store import database, faults
from server.store.reader import Reader
from server.store.tables import ERASED, FAILED_COMMITS, FLAGS

Write = Callable[[], None]

# How many of SQLite's steps a rebuild takes before it asks again whether to give way.
_REBUILD_STEPS = 10_000


class NotSaved(Refusal):
    def __init__(self, cause: str = "", *, damaged: bool = False, unsure: bool = False) -> None:
        super().__init__("data_damaged" if damaged else "save_unsure" if unsure else "not_saved")
        self.cause = cause
        """In words for whoever runs the server."""
        self.damaged = damaged
        """If so, trying again won't help."""
        self.unsure = unsure
        """If so, the disk may hold the write all the same, until any other write works."""


class Transactions(Reader):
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
        self._lock = threading.RLock()
        self._under_way = False
        self.scrub_due = False
        # The last process may have been killed between deleting something and scrubbing it.
        self.scrub()

    def close(self) -> None:
        with self._lock:
            self._opened.close()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All that is written inside happens together or not at all. One may be used inside another."""
        with self._lock:
            if self._under_way:
                yield self._db
                return
            with self._transaction():
                yield self._db
            if self.scrub_due:
                self.scrub()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._under_way = True
        committing = False
        try:
            changes = self._db.total_changes
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield
                committing = True
        except sqlite3.Error as error:
            self.health.failed("write to", error)
            cause = f"cannot write to the database: {faults.cause(error, self.path.parent)}"
            unsure = committing and faults.may_be_written(error) and not self._overwrite_failed_commit()
            raise NotSaved(cause, damaged=faults.is_damage(error), unsure=unsure) from None
        finally:
            self._under_way = False
        if self._db.total_changes != changes:
            self.health.worked("write to")

    def _overwrite_failed_commit(self) -> bool:
        """SQLite leaves a commit whose sync failed in its log, and would replay it after a crash.

        The next commit goes in the same place, so one is made now. Returns whether that reached the disk.
        If not, it has still replaced the other in the system's cache, which is enough unless the power fails.
        """
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                count = "coalesce((SELECT value FROM flags WHERE name = ?1), 0) + 1"
                self._db.execute(f"REPLACE INTO flags (name, value) VALUES (?1, {count})", (FAILED_COMMITS,))
        except sqlite3.Error:
            # As the log's first commit, it got no further than syncing the header. Such a log can be emptied.
            self.scrub()
            return False
        return True

    def write_together(self, writes: Sequence[Write]) -> list[Exception | None]:
        """In one transaction, and with no scrub. Returns each write's error, or None if it happened.

        One that fails by itself is left out, so that a damaged room doesn't stop the others.
        """
        failures: dict[int, Exception] = {}
        with self._lock:
            while left := {at: write for at, write in enumerate(writes) if at not in failures}:
                if not (failed := self._try_together(left)):
                    break
                failures |= failed
        return [failures.get(at) for at in range(len(writes))]

    def _try_together(self, writes: Mapping[int, Write]) -> dict[int, Exception]:
        """The writes that failed: one if it failed by itself, and all if the commit did."""
        to_blame = list(writes)
        try:
            with self._transaction():
                for at, write in writes.items():
                    to_blame = [at]
                    write()
                to_blame = list(writes)
        except NotSaved as error:
            return {at: NotSaved(error.cause, damaged=error.damaged, unsure=error.unsure) for at in to_blame}
        except Exception as error:
            return dict.fromkeys(to_blame, error)
        return {}

    def _note_erasure(self) -> None:
        """Called inside the transaction that erases, so that a restart doesn't forget it."""
        FLAGS.put(self._db, {"name": ERASED, "value": 1})
        self.scrub_due = True

    def erase(self, statement: str, *values: object) -> None:
        if self._db.execute(statement, values).rowcount:
            self._note_erasure()

    def scrub(self) -> None:
        """Empty the write-ahead log, in which what was deleted would otherwise stay for a while.

        A backup that is being read prevents that. No game waits for it: it is tried again later.
        """
        self.scrub_due = True
        with self._lock, suppress(sqlite3.Error), database.without_waiting(self._db):
            self.scrub_due = bool(self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])

    def rebuild(self, defer: Callable[[], bool] | None = None) -> None:
        """Rewrite the file, since SQLite can leave a copy of a row that it moved, which no deletion reaches.

        That is slow, so it is done only after an erasure, and is put off as soon as `defer` returns true.
        """
        with self._lock, suppress(sqlite3.Error):
            erased = self._db.execute("SELECT 1 FROM flags WHERE name = ?", (ERASED,)).fetchall()
            # Rebuilding a damaged file would drop pages that a repair could still read.
            if self.health.damaged or not erased:
                return
            self._db.set_progress_handler(defer, _REBUILD_STEPS)
            try:
                self._db.execute("VACUUM")
            finally:
                self._db.set_progress_handler(None, 0)
            self._db.execute("DELETE FROM flags WHERE name = ?", (ERASED,))
            self.scrub()
