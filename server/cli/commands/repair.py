"""`parlour repair`: a new database with all that can be read of a damaged one, which is kept."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from server.base import durable
from server.base.errors import CommandError
from server.settings.config import Config
from server.store import database, faults, health, pages
from server.store.database import LOCAL_DATABASE, SERVER_DATABASE
from server.store.missing import check_not_missing
from server.store.salvage import Outcome, salvage
from server.store.store import Store
from server.store.tables import PAGE_BYTES
from server.store.transactions import NotSaved

_LOSSES = {
    "people": ("Profiles", "Their owners keep their seats, and give a name again."),
    "devices": ("Details of devices", "They may be asked for the server's password again."),
}


def repair(config: Config) -> int:
    folder = config.folder()
    check_not_missing(folder)
    try:
        paths = [folder / name for name in (SERVER_DATABASE, LOCAL_DATABASE) if (folder / name).exists()]
        if not paths:
            raise CommandError(f"there is no database in {folder}; name the data folder with --data-dir")
        for path in paths:
            with closing(database.lock(path)):
                _repair(path)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"cannot repair {folder}: {faults.cause(error, folder)}") from None
    return 0


def _repair(path: Path) -> None:
    problem = health.examine(path)
    if problem is None:
        print(f"{path} is sound, so nothing was changed.")
        return
    if problem not in (faults.damaged(path), faults.emptied(path), faults.set_aside(path)):
        raise CommandError(problem)
    with tempfile.TemporaryDirectory(dir=path.parent) as name:
        old, new = Path(name, "old.db"), Path(name, "new.db")
        _copy_with_its_log(path, old)
        with closing(Store(new)) as store, old.open("rb") as file:
            try:
                outcome = salvage(pages.records(file), store)
            except NotSaved as refusal:
                raise CommandError(f"cannot repair {path}: {refusal.cause}") from None
        database.give_to_owner(new, path.parent)
        old.unlink()
        kept = _put_in_place(path, new)
    print(f"Repaired {path}. The damaged file is kept as {kept.name}; it holds games' secrets.")
    print("\n".join(_report(outcome)))


def _copy_with_its_log(path: Path, copy: Path) -> None:
    """After a crash, the latest moves are only in the write-ahead log."""
    shutil.copyfile(path, copy)
    if _log_of(path).exists():
        shutil.copyfile(_log_of(path), _log_of(copy))
        # SQLite throws away the log of an empty file.
        os.truncate(copy, max(copy.stat().st_size, PAGE_BYTES))
        # Opening finds the log, and closing moves it into the file, even if nothing can be read.
        with suppress(*database.ERRORS), closing(sqlite3.connect(copy)) as db:
            db.execute("PRAGMA user_version")


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _put_in_place(path: Path, new: Path) -> Path:
    """Returns the damaged file's new name.

    The steps are in an order such that a crash never leaves no database, nor the new one with the old log.
    """
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    try:
        os.link(path, kept)
    except OSError:
        shutil.copy2(path, kept)
    if _log_of(path).exists():
        os.replace(_log_of(path), _log_of(kept))
    path.with_name(f"{path.name}-shm").unlink(missing_ok=True)
    durable.sync_names(path.parent)
    os.replace(new, path)
    durable.sync_names(path.parent)
    return kept


def _report(outcome: Outcome) -> list[str]:
    losses = {
        "Rooms lost": outcome.lost_rooms,
        "Rooms that lost their game, and are back in the lobby": outcome.lost_games,
        "Rooms that lost their history, their own cards and their daily card": outcome.lost_memories,
    }
    lines = [f"{what}: {', '.join(codes)}" for what, codes in losses.items() if codes]
    for table, number in outcome.lost_rows.items():
        what, remark = _LOSSES.get(table, (f"Rows of {table.replace('_', ' ')}", ""))
        lines.append(f"{what} lost: {number}. {remark}".strip())
    if not outcome.rooms and not outcome.people and not lines:
        return ["Nothing could be read from it, so the new database is empty."]
    return [
        f"Rooms carried over: {outcome.rooms}",
        f"Profiles carried over: {outcome.people}",
        *(lines or ["No room or profile that the file still mentions was lost."]),
    ]
