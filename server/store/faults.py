"""What went wrong with the disk or the database, in words for the host."""

import errno
import shlex
import sqlite3
import tempfile
from pathlib import Path

_FULL = "the disk is full; free some space"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
# As much as SQLite asks for when it opens its log's index.
_PROBE_BYTES = 32768


def _code(error: BaseException) -> int:
    """SQLite's main error code, without the detail in its upper bits."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: BaseException) -> bool:
    """Damage stays until a repair, whereas a fault of the disk may pass."""
    # SQLite's message for a garbled schema quotes it, and Python then can't decode that.
    garbled = isinstance(error, UnicodeDecodeError)
    return garbled or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def may_be_written(error: BaseException) -> bool:
    """Whether a commit that failed like this may be whole in the log, as when only its sync failed."""
    code = getattr(error, "sqlite_errorcode", 0)
    return _code(error) == sqlite3.SQLITE_IOERR and code != sqlite3.SQLITE_IOERR_WRITE


def cause(error: BaseException, *folders: Path) -> str:
    """The folders are those that were being written in."""
    if _code(error) == sqlite3.SQLITE_FULL or getattr(error, "errno", None) in _NO_ROOM:
        return _FULL
    # SQLite says only "disk I/O error" or "unable to open" when it is a new file that doesn't fit.
    if _code(error) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and any(map(_is_full, folders)):
        return _FULL
    return str(getattr(error, "strerror", None) or error)


def _is_full(folder: Path) -> bool:
    """Found by writing, since a count of free bytes knows nothing of quotas or inodes."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(_PROBE_BYTES))
    except OSError as error:
        return error.errno in _NO_ROOM
    return False


def _repair(path: Path) -> str:
    return f"parlour repair --data-dir {shlex.quote(str(path.parent))}"


def damaged(path: Path) -> str:
    return (
        f"the database {path} is damaged. To keep all that can be read, stop Parlour and run: {_repair(path)}"
    )


def emptied(path: Path) -> str:
    return (
        f"the database {path} is empty, though a server has used this folder. "
        f"Restore a backup into another folder, or start afresh with: {_repair(path)}"
    )


def missing(path: Path) -> str:
    return (
        f"the database {path} is missing, though a server has used this folder. Put it back, or stop Parlour "
        f"and run: parlour restore FILE --data-dir {shlex.quote(str(path.parent))}. "
        "To start with no rooms instead, run parlour serve once with --start-afresh"
    )


def set_aside(path: Path) -> str:
    return (
        f"a room's save is damaged, and is set aside. To bring it back, stop Parlour and run: {_repair(path)}"
    )


def unusable(error: BaseException, path: Path) -> str:
    return (
        damaged(path) if is_damage(error) else f"cannot use the database {path}: {cause(error, path.parent)}"
    )
