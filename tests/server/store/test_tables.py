"""What holds for every table, by its description alone. A new table is tested here with no new code."""

import json
import sqlite3
from contextlib import closing

import pytest

from engine.daily.schedule import Schedule
from server.doors.ssh.hostkey import host_key
from server.store import health, room_codes, tables
from server.store.database import SERVER_DATABASE
from server.store.store import Store
from tests.inprocess import finish
from tests.server.commands.command import run
from tests.server.sessions.evening import code, gather
from tests.server.store.test_damage import damage, root_page

FILLED_BY_THE_STORE = (
    *("rooms", "memories", "packs", "seats", "former_codes"),
    *("unreadable", "people", "devices", "flags"),
)
OTHERS = [table for table in tables.TABLES if table.name not in FILLED_BY_THE_STORE]


def sample(table, room_code, number):
    def value(name, column):
        if name == "code":
            return room_code
        if column.type == "TEXT":
            return f'{{"text":"{name} {number}"}}' if column.json else f"{name} {number}"
        return number + 0.5 if column.type == "REAL" else number

    return {name: value(name, column) for name, column in table.columns.items()}


@pytest.fixture
def filled(tmp_path, open_hub):
    """A folder with two rooms, and a row for each in every other table. Then the rooms' codes."""
    host_key(tmp_path / "data")
    parlour = open_hub()
    codes = [code(gather(parlour, 1)[0]) for _ in range(2)]
    with parlour.store.writing() as db:
        for table in OTHERS:
            for number, room_code in enumerate(codes):
                table.put(db, sample(table, room_code, number))
    parlour.crash()
    return parlour.folder, *codes


def rows(folder):
    with closing(sqlite3.connect(folder / SERVER_DATABASE)) as db:
        return {table: sorted(db.execute(f"SELECT * FROM {table}")) for table in (one.name for one in OTHERS)}


def test_a_rooms_rows_go_with_it_and_no_others(filled, capsys):
    folder, deleted, _ = filled
    before = rows(folder)
    assert run(capsys, folder, "rooms", "delete", deleted)[0] == 0
    without = {name: [row for row in old if deleted not in row] for name, old in before.items()}
    assert rows(folder) == {**without, "reports": before["reports"]}
    assert [name for name, left in rows(folder).items() if len(left) == 2] == ["reports", "bans"]


def test_a_room_that_is_set_aside_keeps_its_rows_until_it_expires(filled):
    folder, aside, _ = filled
    before = rows(folder)
    with closing(Store(folder / SERVER_DATABASE)) as store:
        store.set_aside(aside)
        store.expire_leftovers(0)
        assert rows(folder) == before and store.exists(aside)
        store.expire_leftovers(2e9)
    assert [name for name, left in rows(folder).items() if aside in repr(left)] == ["reports"]


def test_a_backup_and_a_repair_carry_every_table_over(filled, tmp_path, capsys):
    folder, restored = filled[0], tmp_path / "restored"
    run(capsys, folder, "backup", tmp_path / "backup")
    run(capsys, restored, "restore", tmp_path / "backup")
    assert rows(restored) == rows(folder)
    damage(restored, 1)
    output = run(capsys, restored, "repair")[1]
    assert "Repaired" in output and "lost:" not in output and rows(restored) == rows(folder)


def test_a_repair_keeps_the_daily_card_turning_and_rooms_list_says_when(tmp_path, open_hub, capsys):
    host_key(tmp_path / "data")
    parlour = open_hub(decks=None)
    ana, _ = gather(parlour, 2)
    finish(ana.link.daily.switch_on(Schedule(zone="UTC")))
    before = parlour.store.read(code(ana))
    parlour.crash()
    damage(parlour.folder, 1)
    assert "Repaired" in run(capsys, parlour.folder, "repair")[1]
    (listed,) = json.loads(run(capsys, parlour.folder, "rooms", "list", "--json")[1])
    assert listed["next_card"].endswith(" 09:00")
    with closing(Store(parlour.folder / SERVER_DATABASE)) as store:
        assert before.memory.daily.cards and store.read(before.code) == before
        assert store.due(before.memory.daily.due) == [before.code]


def test_a_repair_lists_a_rooms_former_codes_again_and_they_go_with_it(tmp_path, open_hub, capsys):
    host_key(tmp_path / "data")
    parlour = open_hub()
    (ana,) = gather(parlour, 1)
    folder, old = parlour.folder, code(ana)
    finish(ana.link.moderation.replace_code())
    new = code(ana)
    parlour.crash()
    damage(folder, root_page(folder, "former_codes"))
    assert "lost:" not in run(capsys, folder, "repair")[1]
    with closing(Store(folder / SERVER_DATABASE)) as store:
        assert room_codes.moved_to(store, old) == new
        store.delete(new)
        assert room_codes.moved_to(store, old) is None


def test_a_repair_counts_the_rows_that_it_could_not_read(filled, capsys):
    folder, before = filled[0], rows(filled[0])
    damage(folder, root_page(folder, "daily_cards"))
    assert "Rows of daily cards lost: 2." in run(capsys, folder, "repair")[1]
    assert rows(folder) == {**before, "daily_cards": []}


def test_broken_json_is_noticed_and_left_out_by_a_repair(filled, capsys):
    folder = filled[0]
    with closing(sqlite3.connect(folder / SERVER_DATABASE)) as db, db:
        db.execute("UPDATE moments SET moment = '{' WHERE number = 0")
    assert "is damaged" in health.examine(folder / SERVER_DATABASE)
    assert "Rows of moments lost: 1." in run(capsys, folder, "repair")[1]
    assert health.examine(folder / SERVER_DATABASE) is None


def test_a_repair_can_tell_a_tables_indexes_apart_by_their_length():
    for table in tables.TABLES:
        assert len(set(map(len, table.tagged_indexes))) == len(table.tagged_indexes), table.name
