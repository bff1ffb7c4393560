"""Each page of a small database is damaged in turn: who is told what, and what a repair keeps."""

import json
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from engine.actions import Refusal
from engine.room.commands import WriteCard
from server.base.errors import CommandError
from server.doors.ssh.hostkey import host_key
from server.store import database, health, pages
from server.store.database import SERVER_DATABASE
from server.store.store import Store
from server.store.tables import PAGE_BYTES
from tests.inprocess import Parlour
from tests.server.commands.command import fail_to_serve, run
from tests.server.sessions.evening import SETTINGS, code, gather, play, stage, start, to_the_secret, visit

KEYS = ("key-Ana", "key-Bo", "key-Cy", "key-Zed")


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """Three games and a lobby, with rows long enough to spill onto further pages."""
    folder = tmp_path_factory.mktemp("sound")
    host_key(folder)
    parlour = Parlour(folder, **SETTINGS)
    ana, *_ = links = gather(parlour, keyed=True)
    for number in range(15):
        ana.send(WriteCard("phrases", f"{number} {'hums ' * 36}"))
    to_the_secret(links)
    zed = visit(parlour, "Zed", key="key-Zed")
    zed.new_room("en")
    start([zed], "caractere", bots=3)
    gather(parlour, 1)
    start(gather(parlour, 2))
    parlour.crash()
    return folder


@pytest.fixture
def folder(sound, tmp_path):
    return shutil.copytree(sound, tmp_path / "data")


def contents(folder):
    with closing(Store(folder / SERVER_DATABASE)) as store:
        profiles = {key: person for key in KEYS if (person := store.person_of(key)) and person.name}
        return {code: store.read(code) for code in store.codes()}, profiles


def damage(folder, page, data=bytes(PAGE_BYTES)):
    with (folder / SERVER_DATABASE).open("r+b") as file:
        file.seek((page - 1) * PAGE_BYTES)
        file.write(data)


def root_page(folder, table):
    with closing(sqlite3.connect(folder / SERVER_DATABASE)) as db:
        return db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()[0]


def each_page_damaged(sound, tmp_path, noise=False):
    data = (sound / SERVER_DATABASE).read_bytes()
    assert len(data) >= 12 * PAGE_BYTES
    for page in range(1, len(data) // PAGE_BYTES + 1):
        if any(data[(page - 1) * PAGE_BYTES : page * PAGE_BYTES]):
            folder = shutil.copytree(sound, tmp_path / f"page-{page}")
            damage(folder, page, Random(page).randbytes(PAGE_BYTES) if noise else bytes(PAGE_BYTES))
            yield folder


def named(output, heading):
    found = re.search(rf"^{heading}.*: (.*)$", output, re.MULTILINE)
    return set(found[1].split(", ")) if found else set()


@pytest.mark.slow
@pytest.mark.parametrize("noise", [False, True], ids=["zeros", "noise"])
def test_whichever_page_is_damaged_status_says_so_and_a_repair_keeps_the_rest_and_names_each_loss(
    sound, tmp_path, capsys, noise
):
    rooms, profiles = contents(sound)
    whole = 0
    for folder in each_page_damaged(sound, tmp_path, noise):
        before = (folder / SERVER_DATABASE).read_bytes()
        assert "parlour repair" in run(capsys, folder, "status")[1], folder
        status, output = run(capsys, folder, "repair")
        assert status == 0 and (folder / "parlour.db.damaged-1").read_bytes() == before
        assert health.examine(folder / SERVER_DATABASE) is None

        kept, kept_profiles = contents(folder)
        assert named(output, "Rooms lost") == rooms.keys() - kept.keys()
        no_game, no_memory = (
            named(output, "Rooms that lost their game"),
            named(output, "Rooms that lost their history"),
        )
        for room_code, room in kept.items():
            was = rooms[room_code]
            assert room.members == was.members
            assert room.match == (None if room_code in no_game else was.match)
            assert room.memory == was.memory or room_code in no_memory
        lost_profiles = len(profiles) - len(kept_profiles)
        assert kept_profiles.items() <= profiles.items()
        assert (
            (f"Profiles lost: {lost_profiles}." in output) if lost_profiles else "Profiles lost" not in output
        )
        whole += (kept, kept_profiles) == (rooms, profiles)
    # All but the pages that hold rooms and people.
    assert whole > 30


@pytest.mark.slow
def test_whichever_page_is_damaged_players_get_in_or_are_told_and_the_host_gets_one_line(
    sound, tmp_path, caplog
):
    codes, told = contents(sound)[0], set()
    for folder in each_page_damaged(sound, tmp_path):
        caplog.clear()
        try:
            parlour = Parlour(folder, **SETTINGS)
        except CommandError as error:
            assert "parlour repair" in str(error)
            continue
        with closing(parlour.store) as store:
            store.health.examined(health.examine(store.path))
            parlour.hub.expiry.sweep()
            for key in KEYS:
                link = visit(parlour, key=key)
                assert stage(link) == "room" or link.update().notice
                link.close()
            for room_code in (*codes, None):
                link = visit(parlour, "New", key=f"key-{room_code}")
                try:
                    link.join(room_code) if room_code else link.new_room("en")
                except Refusal as refusal:
                    told.add(refusal.code)
                    if refusal.code == "room_unreadable":
                        assert room_code not in [summary.code for summary in store.summaries()]
                link.close()
            (line,) = (record.getMessage() for record in caplog.records if record.levelname == "ERROR")
            assert store.health.problems == [line] and "parlour repair" in line
    # A room that was set aside is no longer there.
    assert told - {"wrong_room_code"} == {"room_unreadable", "data_damaged"}


@pytest.mark.slow
def test_whichever_page_is_damaged_a_backup_leaves_the_good_one_alone(sound, tmp_path, capsys):
    archive = tmp_path / "backup.tar.gz"
    assert run(capsys, sound, "backup", archive)[0] == 0
    good = archive.read_bytes()
    for folder in each_page_damaged(sound, tmp_path):
        status, output = run(capsys, folder, "backup", archive)
        assert (status, output.count("\n"), archive.read_bytes()) == (1, 1, good)
        assert "is damaged" in output and "left as it was" in output


def test_a_repair_keeps_who_is_who_when_people_or_devices_are_lost(sound, tmp_path, open_hub, capsys):
    for table, loss in (("people", "Profiles lost: 4."), ("devices", "Details of devices lost: 4.")):
        folder = shutil.copytree(sound, tmp_path / table)
        damage(folder, root_page(folder, table))
        assert loss in run(capsys, folder, "repair")[1]
        assert stage(visit(open_hub(folder=folder), "Ana", key="key-Ana")) == "room"


def test_a_returning_player_finds_their_seat_though_the_list_of_seats_is_damaged(folder, open_hub):
    damage(folder, root_page(folder, "seats"))
    assert stage(visit(open_hub(), key="key-Ana")) == "room"


@pytest.mark.slow
def test_a_real_server_starts_on_damaged_rooms_and_notices_damage_that_comes_later(folder, serve, capsys):
    server, page = serve(), root_page(folder, "rooms")
    assert json.loads(run(capsys, folder, "status", "--json")[1])["problems"] == []
    damage(folder, page)
    for _ in ("while it runs", "at the next start"):
        status, output = run(capsys, folder, "status")
        assert status == 0 and output.count("parlour repair") == server.log.count("parlour repair") == 1
        assert "already using" in run(capsys, folder, "repair")[1]
        server.stop()
        damage(folder, page)
        server = serve()
    assert "parlour repair" in run(capsys, folder, "rooms", "list")[1]


def test_an_emptied_database_stops_the_server_and_backups_until_it_is_repaired(folder, tmp_path, capsys):
    (folder / SERVER_DATABASE).write_bytes(b"")
    assert "is empty" in fail_to_serve(folder)
    for command in (["status"], ["rooms", "list"], ["backup", tmp_path / "backup"]):
        status, output = run(capsys, folder, *command)
        assert status == 1 and "is empty" in output
    assert "Nothing could be read" in run(capsys, folder, "repair")[1]
    assert contents(folder) == ({}, {})


def test_a_file_that_was_cut_short_keeps_the_rooms_before_the_cut(folder, capsys):
    rooms = contents(folder)[0]
    path = folder / SERVER_DATABASE
    path.write_bytes(path.read_bytes()[: -PAGE_BYTES - 100])
    output = run(capsys, folder, "repair")[1]
    kept = contents(folder)[0]
    assert kept and kept.keys() | named(output, "Rooms lost") == rooms.keys()


@pytest.mark.parametrize("table", ["sqlite_master", "unreadable"])
def test_a_repair_keeps_the_moves_that_a_crash_left_in_the_log(folder, tmp_path, open_hub, capsys, table):
    page = 1 if table == "sqlite_master" else root_page(folder, table)
    visit(open_hub(), key="key-Bo").give_name("Bob")
    crashed = shutil.copytree(folder, tmp_path / "crashed")
    damage(crashed, page)
    assert "Repaired" in run(capsys, crashed, "repair")[1]
    assert contents(crashed)[1]["key-Bo"].name == "Bob"


def test_a_room_that_was_set_aside_comes_back_without_its_game_and_plays(parlour, open_hub, capsys):
    room_code = code(to_the_secret(gather(parlour, keyed=True))[0])
    parlour.store._db.execute("UPDATE packs SET pack = '{'")
    parlour = open_hub()
    with suppress(Refusal):
        parlour.hub.rooms.find(room_code)
    parlour.crash()
    assert "set aside" in run(capsys, parlour.folder, "status")[1]
    assert named(run(capsys, parlour.folder, "repair")[1], "Rooms that lost their game") == {room_code}
    parlour = open_hub()
    play(parlour, start([visit(parlour, key=key) for key in KEYS[:3]]))


def test_a_repair_brings_back_nothing_that_was_deleted(folder, capsys):
    with closing(Store(folder / SERVER_DATABASE)) as store:
        store.delete(store.summaries(store.person_of("key-Ana").id)[0].code)
        store.delete_person(store.person_of("key-Ana").id)
    before = contents(folder)
    damage(folder, 1)
    assert "lost:" not in run(capsys, folder, "repair")[1]
    assert contents(folder) == before


def test_a_repair_leaves_a_sound_or_newer_database_alone(folder, capsys):
    assert run(capsys, folder, "repair") == (
        0,
        f"{folder / SERVER_DATABASE} is sound, so nothing was changed.\n",
    )
    with closing(sqlite3.connect(folder / SERVER_DATABASE)) as db:
        db.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    assert "newer Parlour" in run(capsys, folder, "repair")[1]
    assert not list(folder.glob("*.damaged-*"))


def test_pages_are_read_as_sqlite_reads_them_at_every_length_of_row(tmp_path):
    numbers = (0, 1, -1, 300, 70_000, 2**31 - 1, 2**40, -(2**60), 0.5, None)
    rows = [
        ("é" * 5 + "x" * size, numbers[size % 10]) for size in (*range(4030, 4070), *range(0, 13_000, 97))
    ]
    with closing(sqlite3.connect(tmp_path / "rows.db")) as db, db:
        db.execute("CREATE TABLE plain (text, number)")
        db.execute("CREATE TABLE keyed (text PRIMARY KEY, number) WITHOUT ROWID")
        for table in ("plain", "keyed"):
            db.executemany(f"INSERT INTO {table} VALUES (?, ?)", rows)
    with (tmp_path / "rows.db").open("rb") as file:
        assert sorted(record for record in pages.records(file) if len(record) == 2) == sorted(rows * 2)
