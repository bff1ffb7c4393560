"""Finding damage before a player does, and keeping what the host must be told."""

import sqlite3
from contextlib import closing
from pathlib import Path

from server.base.errors import CommandError
from server.base.log import log
from server.store import database, faults
from server.store.missing import is_missing
from server.store.tables import TABLES


def sound(db: sqlite3.Connection) -> bool:
    """SQLite doesn't check what a long row's last page holds, so every column of JSON is checked too."""
    if not database.well_formed(db):
        return False
    for table in TABLES:
        # An older format has only some of them.
        for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table.name,)).fetchall():
            broken = f"SELECT 1 FROM {table.name} WHERE {name} NOT NULL AND NOT json_valid({name})"
            if name in table.columns and table.columns[name].json and db.execute(broken).fetchone():
                return False
    return True


def examine(path: Path) -> str | None:
    """What is wrong, if anything. It reads the whole file, on a connection of its own, in any thread."""
    if is_missing(path):
        return faults.missing(path)
    try:
        if not database.format_of(path):
            return None
        with closing(database.read_only(path)) as db:
            if not sound(db):
                return faults.damaged(path)
            return faults.set_aside(path) if db.execute("SELECT 1 FROM unreadable").fetchone() else None
    except CommandError as error:
        return str(error)
    except database.ERRORS as error:
        return faults.unusable(error, path)


class Health:
    """Each problem is logged once, and stays in `parlour status` for as long as it lasts."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._until_repaired: list[str] = []
        self._passing: dict[str, str] = {}
        """Problems that may go away by themselves, by what can't be done."""

    @property
    def problems(self) -> list[str]:
        return [*self._until_repaired, *self._passing.values()]

    @property
    def damaged(self) -> bool:
        return faults.damaged(self._path) in self._until_repaired

    @property
    def needs_repair(self) -> bool:
        return bool(self._until_repaired)

    def report(self, problem: str) -> None:
        if problem not in self._until_repaired:
            self._until_repaired.append(problem)
            log.error("%s", problem)

    def failed(self, verb: str, error: BaseException) -> None:
        """The verb is "read" or "write to"."""
        if faults.is_damage(error):
            self.report(faults.damaged(self._path))
        elif verb not in self._passing:
            self._passing[verb] = f"cannot {verb} the database: {faults.cause(error, self._path.parent)}"
            log.error("%s", self._passing[verb])

    def worked(self, verb: str) -> None:
        if self._passing.pop(verb, None):
            log.info("able to %s the database again", verb)

    def examined(self, problem: str | None) -> None:
        """Takes what `examine` found. A fault of the disk is left for reads and writes to report."""
        if problem in (faults.damaged(self._path), faults.set_aside(self._path)):
            self.report(str(problem))
        if problem != faults.missing(self._path):
            self._passing.pop("find", None)
        elif "find" not in self._passing:
            self._passing["find"] = problem
            log.error("%s", problem)
