"""`parlour backup` and `parlour restore`."""

import gzip
import io
import os
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from server.store.database import FORMAT
from server.store.store import Store
from tests.server.commands.command import leave_a_game, run
from tests.server.sessions.evening import NAMES, play, room, visit

DECK = 'name = "Third floor"\nphrases = ["Would return the shopping trolley"]\n'


@pytest.fixture
def folder(tmp_path, open_hub):
    leave_a_game(open_hub, tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture
def archive(tmp_path, folder, capsys):
    assert run(capsys, folder, "backup", tmp_path / "backup.tar.gz")[0] == 0
    return tmp_path / "backup.tar.gz"


@pytest.mark.slow
def test_a_backup_made_while_serving_restores_into_an_empty_folder_and_play_goes_on(
    tmp_path, open_hub, serve, capsys
):
    folder, restored, archive = tmp_path / "data", tmp_path / "restored", tmp_path / "backup.tar.gz"
    before = leave_a_game(open_hub, folder)
    (folder / "decks").mkdir()
    (folder / "decks" / "floor.toml").write_text(DECK)
    server = serve()
    newcomer = server.ssh(before.room.code, "-T")
    newcomer.type("Zed\n")
    newcomer.expect("Ana")
    assert run(capsys, folder, "backup", archive)[0] == 0
    assert run(capsys, restored, "restore", archive)[0] == 0
    for name in ("host_key", "decks/floor.toml"):
        assert (restored / name).read_bytes() == (folder / name).read_bytes()
    assert not any(path.stat().st_mode & 0o077 for path in (archive, restored, restored / "host_key"))

    parlour = open_hub(folder=restored)
    links = [visit(parlour, key=f"key-{name}") for name in NAMES[:3]]
    assert room(links[0]).game == before.room.game and "Zed" in room(links[0]).names.values()
    play(parlour, links)


def test_decks_named_in_the_config_are_in_the_backup_too(tmp_path, folder, capsys):
    (folder / "decks").mkdir()
    (folder / "decks" / "floor.toml").write_text(DECK)
    (tmp_path / "floor.toml").write_text(DECK + "# elsewhere\n")
    (tmp_path / "config.toml").write_text('decks = ["floor.toml"]')
    run(capsys, folder, "backup", tmp_path / "backup", "--config", tmp_path / "config.toml")
    run(capsys, tmp_path / "new", "restore", tmp_path / "backup")
    decks = {path.read_text() for path in (tmp_path / "new" / "decks").iterdir()}
    assert decks == {DECK, DECK + "# elsewhere\n"}


@pytest.mark.parametrize(
    "name", ["parlour.db", "parlour.db-wal", "parlour.lock", "host_key", "pipe", "no/file"]
)
def test_a_backup_replaces_nothing_but_an_ordinary_file(folder, capsys, name):
    os.mkfifo(folder / "pipe")
    before = {path: path.stat().st_ino for path in folder.iterdir()}
    status, output = run(capsys, folder, "backup", folder / name)
    assert (status, output.count("\n")) == (1, 1)
    assert {path: path.stat().st_ino for path in before} == before


@pytest.mark.parametrize(
    "harm", [Path.unlink, lambda path: path.write_bytes(bytes(400))], ids=["gone", "zeroed"]
)
def test_a_backup_with_no_usable_host_key_replaces_nothing_and_says_what_it_lacks(
    folder, archive, capsys, harm
):
    good = archive.read_bytes()
    harm(folder / "host_key")
    status, output = run(capsys, folder, "backup", archive)
    assert (status, archive.read_bytes()) == (1, good) and "host key" in output
    status, output = run(capsys, folder, "backup", archive.with_name("other"))
    assert status == 0 and "no usable host key" in output


def test_a_backup_that_a_restore_would_refuse_replaces_nothing(folder, archive, capsys, monkeypatch):
    good = archive.read_bytes()
    monkeypatch.setattr(
        "server.cli.commands.backup._pack", lambda files, target: target.write_bytes(good[:-8])
    )
    assert (run(capsys, folder, "backup", archive)[0], archive.read_bytes()) == (1, good)


def test_a_deck_with_a_backslash_in_its_name_does_not_spoil_the_backup(tmp_path, folder, archive, capsys):
    (folder / "decks").mkdir()
    (folder / "decks" / "ours\\floor.toml").write_text(DECK)
    assert (
        run(capsys, folder, "backup", archive)[0] == run(capsys, tmp_path / "new", "restore", archive)[0] == 0
    )
    assert (tmp_path / "new/decks/ours_floor.toml").read_text() == DECK


def test_a_folder_with_no_database_has_nothing_to_back_up(tmp_path, capsys):
    assert run(capsys, tmp_path / "typo", "backup", tmp_path / "backup")[0] == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["parlour.db", "parlour.db-wal", "host_key"])
def test_a_restore_never_mixes_with_what_a_server_left(tmp_path, archive, capsys, name):
    used = tmp_path / "used"
    used.mkdir()
    (used / name).write_text("mine")
    status, output = run(capsys, used, "restore", archive)
    assert status == 1 and "empty folder" in output
    assert {path.name: path.read_text() for path in used.iterdir()} == {name: "mine"}


def test_a_restore_takes_the_place_of_a_server_that_is_stopped_and_has_no_rooms(tmp_path, archive, capsys):
    new = tmp_path / "new"
    with closing(Store(new / "parlour.db")):
        (new / "host_key").write_text("made by the first start")
        status, output = run(capsys, new, "restore", archive)
        assert status == 1 and "stop it, restore" in output
    assert "the backup's host key" in run(capsys, new, "restore", archive)[1]
    assert (new / "host_key").read_text() != "made by the first start"
    status, output = run(capsys, new, "restore", archive)
    assert status == 1 and "keep the folder" in output


def packed(files, kind=tarfile.REGTYPE):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.type = len(data), tarfile.REGTYPE if data else kind
            archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()


def altered(database, script):
    with closing(sqlite3.connect(database)) as db:
        db.executescript(script)
    return packed({"parlour.db": database.read_bytes()})


def one_byte_of_the_key_changed(good):
    stored = gzip.compress(gzip.decompress(good), compresslevel=0)
    assert b"BEGIN OPENSSH" in stored
    return stored.replace(b"BEGIN OPENSSH", b"BEGIN OPENSSh")


BAD = {
    "empty": lambda good, db: b"",
    "text": lambda good, db: b"hello",
    "cut in half": lambda good, db: good[: len(good) // 2],
    "without its checksum": lambda good, db: good[:-8],
    "one byte of the key changed": lambda good, db: one_byte_of_the_key_changed(good),
    "someone's photos": lambda good, db: packed({"photo.jpg": b"x"}),
    "no database": lambda good, db: packed({"host_key": b"x"}),
    "half a database": lambda good, db: packed({"parlour.db": db.read_bytes()[:9000]}),
    "another program's database": lambda good, db: altered(db, "DROP TABLE rooms"),
    "a newer format": lambda good, db: altered(db, f"PRAGMA user_version = {FORMAT + 1}"),
    "a path outside": lambda good, db: packed({"parlour.db": db.read_bytes(), "decks/../../out": b"x"}),
    "a link": lambda good, db: packed({"parlour.db": db.read_bytes(), "host_key": b""}, tarfile.SYMTYPE),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_damaged_or_foreign_archive_restores_nothing(tmp_path, folder, archive, capsys, kind):
    archive.write_bytes(BAD[kind](archive.read_bytes(), folder / "parlour.db"))
    status, output = run(capsys, tmp_path / "new", "restore", archive)
    assert (status, output.count("\n")) == (1, 1)
    assert ("newer Parlour" if kind == "a newer format" else "is damaged") in output
    assert not list((tmp_path / "new").iterdir())


def test_what_root_restores_or_locks_belongs_to_the_folders_owner(tmp_path, archive, capsys):
    new = tmp_path / "new"
    new.mkdir()
    if os.geteuid() == 0:
        os.chown(new, 4321, 4321)
    assert run(capsys, new, "restore", archive)[0] == run(capsys, new, "rooms", "list")[0] == 0
    assert {path.stat().st_uid for path in new.iterdir()} == {new.stat().st_uid}
