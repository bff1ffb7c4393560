"""The format's version, migrations, and the lock on the folder."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from server.base.errors import CommandError
from server.store import database
from server.store.database import FORMAT, MIGRATIONS, SERVER_DATABASE
from server.store.store import Store
from tests.server.sessions.evening import gather, stage, visit


@pytest.fixture
def path(parlour):
    gather(parlour, 1, keyed=True)
    parlour.crash()
    return parlour.folder / SERVER_DATABASE


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def shout(db):
    db.execute("UPDATE people SET name = upper(name)")


def test_every_older_format_has_its_migration():
    assert list(MIGRATIONS) == list(range(1, FORMAT))


def test_migrations_run_in_order_after_a_private_backup(path):
    before = contents(path)
    steps = {FORMAT: shout, FORMAT + 1: lambda db: db.execute("UPDATE people SET name = name || 'x'")}
    with closing(database.connect(path, FORMAT + 2, steps)) as db:
        assert db.execute("SELECT name FROM people").fetchall() == [("ANAx",)]
    backup = path.with_name(f"{path.name}.format-{FORMAT}")
    assert (contents(path)[0], contents(backup)) == (FORMAT + 2, before)
    assert backup.stat().st_mode & 0o077 == path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("broken", [lambda db: db.execute("nonsense"), lambda _: {}["field"]])
def test_a_migration_that_fails_is_rolled_back_with_those_before_it(path, broken):
    before = contents(path)
    with pytest.raises(CommandError, match="left as it was"):
        database.connect(path, FORMAT + 2, {FORMAT: shout, FORMAT + 1: broken})
    assert contents(path) == before


def test_no_migration_runs_without_its_backup(path):
    before = contents(path)
    path.with_name(f"{path.name}.format-{FORMAT}").mkdir()
    with pytest.raises(CommandError):
        database.connect(path, FORMAT + 1, {FORMAT: shout})
    assert contents(path) == before


@pytest.mark.parametrize("killed", [False, True])
def test_a_newer_format_is_refused_and_not_a_byte_changes(path, tmp_path, killed):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
        if killed:
            path = shutil.copytree(path.parent, tmp_path / "killed") / path.name
    files = [path, path.with_name(f"{path.name}-wal")][: 1 + killed]
    before = [file.read_bytes() for file in files]
    with pytest.raises(CommandError, match="newer Parlour"):
        Store(path)
    assert [file.read_bytes() for file in files] == before


def test_opening_the_present_format_writes_nothing(path):
    before = path.read_bytes()
    Store(path).close()
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_and_kept(path):
    path.write_text("shopping list\n" * 100)
    with pytest.raises(CommandError, match="is damaged"):
        Store(path)
    assert path.read_text() == "shopping list\n" * 100


def test_a_second_store_on_a_folder_is_refused_and_the_first_goes_on(parlour):
    with pytest.raises(CommandError, match="already using"):
        Store(parlour.folder / SERVER_DATABASE)
    gather(parlour, 1, keyed=True)[0].close()
    assert stage(visit(parlour, key="key-Ana")) == "room"
