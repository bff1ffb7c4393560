"""How much is written, how firmly, and what is said when there is no room for it."""

import errno
import fcntl
import os
import sqlite3
import sys
import tempfile

import pytest

from engine.room.commands import Verb, WriteCard
from server.base import durable
from server.base.errors import CommandError
from server.store import database
from server.store.database import SERVER_DATABASE
from server.store.store import Store
from tests.server.commands.command import leave_a_game
from tests.server.sessions.evening import do, gather, on_disk, refused, start, to_the_secret, visit


def rebuilds(parlour):
    """Whether the file would be rewritten now."""
    before = parlour.store._db.execute("PRAGMA schema_version").fetchone()
    parlour.store.rebuild()
    return parlour.store._db.execute("PRAGMA schema_version").fetchone() != before


def erase_profile(link):
    link.go_home()
    link.erase_profile()


ERASURES = {
    "a game": lambda ana, bo: (start([ana, bo]), do(ana, Verb.END), do(ana, Verb.CLOSE)),
    "a room": lambda ana, bo: do(ana, Verb.DELETE),
    "someone with no key": lambda ana, bo: erase_profile(bo),
    "a former name": lambda ana, bo: bo.give_name("Bob"),
}


@pytest.mark.parametrize("erased", ERASURES)
def test_the_file_is_rebuilt_once_after_an_erasure_even_across_a_restart(open_hub, erased):
    ERASURES[erased](*gather(open_hub(), 2))
    parlour = open_hub()
    assert rebuilds(parlour)
    assert not rebuilds(parlour)


@pytest.mark.parametrize("playing", [False, True])
def test_a_game_puts_off_the_hourly_rebuild_but_a_tab_left_open_does_not(parlour, playing):
    ana, bo = gather(parlour, 2)
    bo.give_name("Bob")
    if playing:
        start([ana, bo])
    parlour.hub.expiry.sweep()
    assert rebuilds(parlour) is playing


def test_play_and_sweeps_that_erase_nothing_rebuild_nothing(open_hub):
    parlour = open_hub()
    ana, *_ = links = gather(parlour, keyed=True)
    ana.send(WriteCard("phrases", "Hums"))
    for link in to_the_secret(links):
        link.close()
    assert not rebuilds(parlour)
    parlour = open_hub()
    before = on_disk(parlour.folder)
    parlour.hub.expiry.sweep()
    assert on_disk(parlour.folder) == before


def test_commits_and_files_are_synced_past_the_drives_cache_on_macos(parlour, tmp_path, monkeypatch):
    assert parlour.store._db.execute("PRAGMA fullfsync").fetchone() == (1,)
    asked = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: asked.append(command))
    durable.sync_names(tmp_path)
    assert asked == [51]


@pytest.mark.parametrize("full", [False, True])
def test_an_io_error_at_start_is_called_a_full_disk_if_the_disk_is_full(tmp_path, monkeypatch, full):
    def fail(*arguments, **options):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
        raise error

    def no_room(**options):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(sqlite3, "connect", fail)
    if full:
        monkeypatch.setattr(tempfile, "TemporaryFile", no_room)
    with pytest.raises(CommandError, match="the disk is full" if full else "disk I/O error"):
        database.connect(tmp_path / SERVER_DATABASE)
    assert not (tmp_path / SERVER_DATABASE).exists()


def test_a_full_disk_is_a_problem_for_status_until_a_write_works(parlour):
    (ana,) = gather(parlour, 1)
    parlour.store._db.execute("PRAGMA max_page_count = 1")
    with refused("not_saved"):
        for number in range(30):
            ana.send(WriteCard("phrases", f"{number} {'x' * 190}"))
    parlour.hub.expiry.sweep()
    assert parlour.store.health.problems == [
        "cannot write to the database: the disk is full; free some space"
    ]
    parlour.store._db.execute("PRAGMA max_page_count = 1000")
    visit(parlour, "Bo").new_room("en")
    assert parlour.store.health.problems == []


@pytest.mark.slow
def test_a_real_start_leaves_the_file_alone_though_a_rebuild_is_due(tmp_path, open_hub, serve):
    folder = tmp_path / "data"
    leave_a_game(open_hub, folder)
    store = Store(folder / SERVER_DATABASE)
    store.delete_device("key-Cy")
    store.close()
    before = on_disk(folder)
    serve()
    assert on_disk(folder) == before
