"""Opening the database: the lock, the schema, its version and migrations."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from server.base.errors import CommandError
from server.base.log import log, where
from server.store import derived, faults, format_1, tables

SERVER_DATABASE = "parlour.db"
LOCAL_DATABASE = "local.db"
HOST_KEY = "host_key"
DECKS = "decks"

ERRORS = (sqlite3.Error, OSError, UnicodeDecodeError)
"""All that opening a bad file can raise."""

_WAIT_MILLISECONDS = 1000
# Four times the default, since nothing is committed during a checkpoint.
_LOG_PAGES = 4000

FORMAT = 2
Migration = Callable[[sqlite3.Connection], None]
MIGRATIONS: dict[int, Migration] = {1: format_1.migrate}
"""From each older format to the next. Each runs inside one transaction and may not commit."""


def lock(path: Path) -> sqlite3.Connection:
    """Held until closed. SQLite's lock works on every system, and goes with a process that is killed."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not Path.touch: closing a file drops every lock that this process holds on it.
        holder = sqlite3.connect(path.with_suffix(".lock"), timeout=0, isolation_level=None)
    except OSError as error:
        raise CommandError(
            f"cannot use the data folder {path.parent}: {faults.cause(error, path.parent)}"
        ) from None
    except sqlite3.Error as error:
        cause = faults.cause(error, path.parent).replace(str(error), "check its permissions")
        raise CommandError(f"cannot write in the data folder {path.parent}: {cause}") from None
    try:
        holder.execute("PRAGMA journal_mode = OFF")
        holder.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        holder.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CommandError(f"another Parlour is already using the data folder {path.parent}") from None
        cause = faults.cause(error, path.parent)
        raise CommandError(f"cannot write in the data folder {path.parent}: {cause}") from None
    with suppress(OSError):
        give_to_owner(path.with_suffix(".lock"), path.parent)
    return holder


def give_to_owner(path: Path, folder: Path) -> None:
    """Root may be running a command for the service's user, who couldn't open a file of root's."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = folder.stat()
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def read_only(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)
    db.text_factory = _text
    return db


def _text(data: bytes) -> str:
    """One damaged byte then spoils one room, not every list of rooms."""
    return data.decode(errors="replace")


def format_of(path: Path, newest: int = FORMAT) -> int:
    """Zero for a new database. One that was emptied, or is from a newer Parlour, is refused untouched."""
    if not path.exists():
        return 0
    version = 0
    # Opening an empty file would delete its write-ahead log, which a repair may be able to read.
    if path.stat().st_size:
        with closing(read_only(path)) as db:
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version <= newest and db.execute("SELECT 1 FROM sqlite_master").fetchone() and version < 1:
                raise CommandError(faults.damaged(path))
    if not version and path.name == SERVER_DATABASE and path.with_name(HOST_KEY).exists():
        raise CommandError(faults.emptied(path))
    if version > newest:
        raise CommandError(
            f"{path} was written by a newer Parlour (format {version}; this one reads up to {newest}). "
            "It has not been touched: upgrade Parlour, or restore an older backup into another folder."
        )
    return version


def connect(
    path: Path, newest: int = FORMAT, migrations: Mapping[int, Migration] = MIGRATIONS
) -> sqlite3.Connection:
    db = None
    try:
        version = format_of(path, newest) or _create(path, newest)
        # Left behind if the database was put here after a first start that failed.
        unfinished(path).unlink(missing_ok=True)
        db = sqlite3.connect(
            path, isolation_level=None, timeout=_WAIT_MILLISECONDS / 1000, check_same_thread=False
        )
        db.text_factory = _text
        db.execute("PRAGMA journal_mode = WAL")
        _sync_fully(db)
        # Without it, a deleted answer lingers in the file's free pages.
        db.execute("PRAGMA secure_delete = ON")
        db.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
        if version < newest:
            _upgrade(db, path, version, newest, migrations)
    except BaseException as error:
        if db:
            db.close()
        if isinstance(error, ERRORS):
            raise CommandError(faults.unusable(error, path)) from None
        raise
    return db


def _sync_fully(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA synchronous = FULL")
    # On macOS an ordinary sync stops at the drive's cache. Elsewhere this changes nothing.
    db.execute("PRAGMA fullfsync = ON")


def unfinished(path: Path) -> Path:
    """A new database has this name until it is whole, so that a crash never leaves an empty one."""
    return path.with_name(f"{path.name}.new")


def _create(path: Path, version: int) -> int:
    # Emptied but never removed, since it also tells the next start that no database was lost.
    new = unfinished(path)
    new.touch(mode=0o600)
    os.truncate(new, 0)
    with closing(sqlite3.connect(new, isolation_level=None)) as db:
        db.execute(f"PRAGMA page_size = {tables.PAGE_BYTES}")
        db.execute("PRAGMA journal_mode = OFF")
        _sync_fully(db)
        with db:
            db.execute("BEGIN")
            tables.create(db)
            db.execute(f"PRAGMA user_version = {version}")
    # SQLite would apply a log that was left behind to the new file.
    if (stray := path.with_name(f"{path.name}-wal")).exists():
        stray.replace(path.with_name(f"{path.name}.stray-wal"))
    new.replace(path)
    return version


def _upgrade(
    db: sqlite3.Connection, path: Path, version: int, newest: int, migrations: Mapping[int, Migration]
) -> None:
    before = path.with_name(f"{path.name}.format-{version}")
    before.unlink(missing_ok=True)
    try:
        copy(db, before)
    except ERRORS:
        # Half a copy would pass for a whole one.
        before.unlink(missing_ok=True)
        raise
    give_to_owner(before, path.parent)
    _migrate(db, path, version, newest, migrations)
    log.info("upgraded the database to format %d; the old one is kept as %s", newest, before)


def _migrate(
    db: sqlite3.Connection, path: Path, version: int, newest: int, migrations: Mapping[int, Migration]
) -> None:
    # A migration would drop the pages that a repair can still read.
    if not well_formed(db):
        raise CommandError(faults.damaged(path))
    with db:
        db.execute("BEGIN IMMEDIATE")
        for older in range(version, newest):
            try:
                migrations[older](db)
            except Exception as error:
                cause = faults.cause(error, path.parent) if isinstance(error, ERRORS) else where(error)
                raise CommandError(
                    f"cannot upgrade {path} from format {older}, so it is left as it was: {cause}"
                ) from None
        derived.refresh(db)
        db.execute(f"PRAGMA user_version = {newest}")


def well_formed(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))


def read_as_present_format(path: Path) -> sqlite3.Connection:
    """An older database is upgraded in a temporary copy, since an older Parlour may still be using it."""
    version = format_of(path)
    if version in (0, FORMAT):
        return read_only(path)
    with ExitStack() as on_failure, closing(read_only(path)) as old:
        db = on_failure.enter_context(closing(sqlite3.connect("", isolation_level=None)))
        db.text_factory = _text
        old.backup(db)
        _migrate(db, path, version, FORMAT, MIGRATIONS)
        on_failure.pop_all()
    return db


@contextmanager
def without_waiting(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("PRAGMA busy_timeout = 0")
    try:
        yield
    finally:
        db.execute(f"PRAGMA busy_timeout = {_WAIT_MILLISECONDS}")


def copy(db: sqlite3.Connection, target: Path) -> None:
    """A consistent copy in one file, even while another process writes."""
    target.touch(mode=0o600)
    with closing(sqlite3.connect(target)) as other:
        _sync_fully(other)
        db.backup(other)
        other.execute("PRAGMA journal_mode = DELETE")
