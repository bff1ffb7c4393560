"""The migration from format 1, and what the commands make of a folder that still has it."""

import json
import sqlite3
from contextlib import closing

import pytest

from decks.personalities import load_cast
from server.base.errors import CommandError
from server.store import format_1
from server.store.database import FORMAT, LOCAL_DATABASE, SERVER_DATABASE
from server.store.people import KnownDevice, Person
from server.store.store import Store
from tests.saves.generate import SAVES
from tests.server.commands.command import run
from tests.server.sessions.evening import visit
from tests.server.store.test_damage import damage, each_page_damaged, named, root_page

FILES = sorted(SAVES.glob("format-1*/*.sql"))
LOBBY, CODE = SAVES / "format-1/lobby.sql", "VTLHNL"
VOTING = SAVES / "format-1/profiler-voting.sql"


@pytest.fixture
def old(tmp_path):
    """Makes a database from a save, and then runs some more SQL on it."""

    def make(save, script="", name=SERVER_DATABASE):
        (tmp_path / "data").mkdir()
        with closing(sqlite3.connect(tmp_path / "data" / name)) as db:
            db.executescript(f"PRAGMA synchronous = OFF; {save.read_text('utf-8')}{script}")
        return tmp_path / "data" / name

    return make


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def upgraded_room(path):
    with closing(Store(path)) as store:
        return store.read(*store.codes())


def check_upgrade(path):
    before = dump(path)
    with closing(Store(path)) as store:
        room = store.read(*store.codes())
        migrated = store.summaries(), store.left_on_recap(2e9), store.practices(2e9)
        store.save(room, room)
        assert (store.summaries(), store.left_on_recap(2e9), store.practices(2e9)) == migrated
        for key in (key for member in room.members for key in member.keys):
            assert store.rooms_of(store.person_of(key).id) == [room.code]
        assert set(migrated[0][0].names) == {member.name for member in room.current}
    assert not room.match or room.match.state.game_id
    assert (dump(path)[0], dump(path.with_name(f"{path.name}.format-1"))) == (FORMAT, before)


@pytest.mark.slow
@pytest.mark.parametrize("save", FILES, ids=lambda save: f"{save.parent.name}/{save.stem}")
def test_every_save_is_listed_as_if_saved_today_and_a_copy_is_kept(old, save):
    check_upgrade(old(save))


def test_local_play_is_upgraded_too(old):
    path = old(SAVES / "format-1/local-profiler-rating.sql", name=LOCAL_DATABASE)
    check_upgrade(path)
    with closing(Store(path)) as store:
        assert store.device("local").kind == "local"


def test_an_upgraded_database_has_the_schema_of_a_new_one(old, tmp_path):
    def schema(path):
        with closing(Store(path)) as store:
            return sorted(store._db.execute("SELECT name, ifnull(sql, '') FROM sqlite_master"))

    assert schema(old(LOBBY)) == schema(tmp_path / "new.db")


def test_each_key_becomes_a_person_of_its_own_with_one_device(old):
    script = """
        INSERT INTO profiles VALUES ('SHA256:a', 7, 'Ana', '{"theme": "light"}', 'proof');
        INSERT INTO seats VALUES ('SHA256:a', 'VTLHNL'), ('cookie:b', 'VTLHNL');
        UPDATE rooms SET room = replace(room, '"key-Ana"', '"key-Ana","SHA256:a","cookie:b"');"""
    path = old(LOBBY, script)
    check_upgrade(path)
    with closing(Store(path)) as store:
        assert store.person_of("SHA256:a") == Person("SHA256:a", "Ana", {"theme": "light"}, 7)
        assert store.devices_of("SHA256:a") == [KnownDevice("SHA256:a", "SHA256:a", "ssh", 7, "proof")]
        assert store.devices_of("cookie:b") == [KnownDevice("cookie:b", "cookie:b", "browser")]


def test_a_key_that_shared_a_seat_is_among_its_devices(old, open_hub):
    script = """
        INSERT INTO seats VALUES ('cookie:b', 'VTLHNL');
        UPDATE rooms SET room = replace(room, '"key-Ana"', '"key-Ana","cookie:b"');"""
    old(LOBBY, script)
    parlour = open_hub()
    assert [len(visit(parlour, key=key).devices()) for key in ("key-Ana", "key-Bo")] == [2, 1]


def test_a_room_that_was_prepared_but_never_played_now_lasts(old):
    script = """UPDATE rooms SET played = 0,
        room = json_set(room, '$.played', json('false'), '$.members', json_array(room -> '$.members[0]'));"""
    with closing(Store(old(LOBBY, script))) as store:
        assert store.unvisited(2e9, lasting=True) == [CODE]


def test_a_repair_too_keeps_the_tallies_for_those_who_were_there(old, capsys):
    path = old(LOBBY)
    damage(path.parent, root_page(path.parent, "seats"))
    run(capsys, path.parent, "repair")
    room = upgraded_room(path)
    book = room.memory.scrapbook
    assert book.earlier and (book.earlier, book.earlier_seats) == (room.memory.history, room.seats_made)


def test_the_time_played_so_far_is_kept(old):
    assert upgraded_room(old(VOTING)).clocks.banked == pytest.approx(180.005)


def test_a_room_whose_practice_was_closed_is_an_ordinary_room(old):
    script = "UPDATE rooms SET room = json_set(room, '$.practice', json('true'));"
    assert not upgraded_room(old(LOBBY, script)).practice


def test_a_bot_with_an_unknown_personality_gets_one_that_exists(old):
    room = upgraded_room(old(VOTING, """UPDATE rooms SET room = replace(room, '"bruno"', '"gaston"');"""))
    assert [member.bot for member in room.members if member.bot] == ["odile"]


def test_no_personality_has_been_retired_without_a_migration():
    assert {personality.id for personality in load_cast().personalities} >= set(format_1._PERSONALITIES)


def test_of_cards_that_differ_only_in_case_the_first_stays(old):
    again = {"card": {"id": "x", "kind": "duo", "text": {"": "ONE word for {left}"}}, "author": "s1"}
    other = {"card": {"id": "y", "kind": "melo", "text": {"": "ONE word for {left}"}}, "author": "s1"}
    added = ", ".join(f"'$.own_cards[#]', json('{json.dumps(own)}')" for own in (again, other))
    room = upgraded_room(old(LOBBY, f"UPDATE memories SET memory = json_insert(memory, {added});"))
    assert [own.card.id for own in room.memory.own_cards] == ["0771f7df2f01", "84ccc5a1b13b", "y"]


@pytest.mark.parametrize("due", [0, 1])
def test_a_rebuild_that_was_due_is_still_due(old, due):
    with closing(Store(old(LOBBY, f"PRAGMA application_id = {due};"))) as store:
        assert store._db.execute("SELECT count(*) FROM flags").fetchone() == (due,)


def test_a_broken_room_and_one_that_was_set_aside_do_not_stop_the_upgrade(old, capsys):
    script = """
        INSERT INTO unreadable SELECT code, visited, room, game, memory, '{'
            FROM rooms JOIN memories USING (code);
        UPDATE rooms SET code = 'BBBBBB', room = '{';"""
    path = old(VOTING, script)
    Store(path).close()
    output = run(capsys, path.parent, "repair")[1]
    assert (named(output, "Rooms lost"), named(output, "Rooms that lost their game")) == ({"BBBBBB"}, {CODE})


def test_commands_that_only_read_leave_it_as_it_is(old, tmp_path, capsys):
    path = old(LOBBY)
    folder, before = path.parent, path.read_bytes()
    assert run(capsys, folder, "status", "--json") == (1, '{"up": false}\n')
    (listed,) = json.loads(run(capsys, folder, "rooms", "list", "--json")[1])
    assert (listed["code"], listed["members"]) == (CODE, 5)
    assert "bâtir" in run(capsys, folder, "rooms", "export", CODE)[1]
    assert "is sound" in run(capsys, folder, "repair")[1]
    assert "no room" in run(capsys, folder, "rooms", "delete", "BBBBBB")[1]
    assert run(capsys, folder, "backup", tmp_path / "backup")[0] == 0
    assert path.read_bytes() == before and not list(folder.glob("*.format-*"))
    assert run(capsys, tmp_path / "new", "restore", tmp_path / "backup")[0] == 0
    check_upgrade(tmp_path / "new" / SERVER_DATABASE)


def test_a_damaged_one_is_not_upgraded_until_it_is_repaired(old, capsys):
    path = old(VOTING)
    damage(path.parent, root_page(path.parent, "seats"))
    with pytest.raises(CommandError, match="parlour repair"):
        Store(path)
    output = run(capsys, path.parent, "repair")[1]
    assert "lost:" not in output and "that lost" not in output
    assert upgraded_room(path).match.state.game_id == f"{CODE}0"


def test_a_repair_keeps_a_rooms_history_and_own_cards(old, capsys):
    path = old(LOBBY)
    damage(path.parent, root_page(path.parent, "seats"))
    run(capsys, path.parent, "repair")
    memory = upgraded_room(path).memory
    assert (set(memory.history), len(memory.own_cards)) == ({"profiler", "caractere"}, 2)


@pytest.mark.slow
def test_whichever_page_is_damaged_a_repair_upgrades_the_rest(old, tmp_path, capsys):
    sound, outcomes = old(VOTING).parent, []
    for folder in each_page_damaged(sound, tmp_path):
        output = run(capsys, folder, "repair")[1]
        with closing(Store(folder / SERVER_DATABASE)) as store:
            room, ana = store.read(CODE), store.person_of("key-Ana")
        assert (room is None) == ("Rooms lost" in output)
        assert not room or (room.match is None) == ("lost their game" in output)
        assert ana.name == ("" if "Profiles lost" in output else "Ana")
        outcomes.append("lost:" not in output and "that lost" not in output)
    assert True in outcomes and False in outcomes
