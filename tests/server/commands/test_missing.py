"""A data folder whose database has been moved away."""

import json

import pytest

from server.base.errors import CommandError
from server.doors.ssh.hostkey import host_key
from server.store.database import LOCAL_DATABASE, SERVER_DATABASE
from server.store.missing import check_database_is_there
from server.store.store import Store
from tests.server.commands.command import fail_to_serve, leave_a_game, run


@pytest.fixture
def folder(tmp_path, open_hub, capsys):
    leave_a_game(open_hub, tmp_path / "data")
    assert run(capsys, tmp_path / "data", "backup", tmp_path / "backup")[0] == 0
    return tmp_path / "data"


def move_away(folder):
    return (folder / SERVER_DATABASE).rename(folder.parent / "moved")


def test_every_command_says_so_and_the_backup_is_not_replaced(tmp_path, folder, capsys):
    good = (tmp_path / "backup").read_bytes()
    move_away(folder)
    # Or the backup would hold only this.
    Store(folder / LOCAL_DATABASE).close()
    of_a_room = (["rooms", action, "BKTRMZ"] for action in ("delete", "export"))
    for command in (["status"], ["rooms", "list"], ["repair"], ["backup", tmp_path / "backup"], *of_a_room):
        status, output = run(capsys, folder, *command)
        assert status == 1 and "is missing" in output and "parlour restore" in output, command
    assert (tmp_path / "backup").read_bytes() == good and not (folder / SERVER_DATABASE).exists()


def test_a_backup_restores_into_the_folder_that_lost_it(tmp_path, folder, capsys):
    rooms = run(capsys, folder, "rooms", "list")
    Store(folder / SERVER_DATABASE).close()
    move_away(folder)
    assert run(capsys, folder, "restore", tmp_path / "backup")[0] == 0
    assert run(capsys, folder, "rooms", "list") == rooms


@pytest.mark.slow
def test_a_running_server_reports_it_until_it_is_back_and_will_not_start_without_it(folder, serve, capsys):
    def problems():
        return json.loads(run(capsys, folder, "status", "--json")[1])["problems"]

    server = serve()
    moved = move_away(folder)
    (problem,) = problems()
    assert "is missing" in problem and server.log.count("is missing") == 1
    moved.rename(folder / SERVER_DATABASE)
    assert problems() == []
    server.stop()
    move_away(folder)
    assert "--start-afresh" in fail_to_serve(folder)


def start(folder, *, start_afresh=False):
    check_database_is_there(folder, start_afresh=start_afresh)
    host_key(folder)
    Store(folder / SERVER_DATABASE).close()


def test_starting_afresh_keeps_the_host_key_and_holds_for_that_start_only(folder):
    key = host_key(folder)
    move_away(folder)
    start(folder, start_afresh=True)
    assert host_key(folder) == key
    move_away(folder)
    with pytest.raises(CommandError, match="is missing"):
        start(folder)


@pytest.mark.parametrize("step", ["server.store.database.lock", "server.store.tables.create"])
def test_a_first_start_that_was_cut_short_can_be_run_again(tmp_path, monkeypatch, capsys, step):
    def die(*_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(step, die)
        start(tmp_path)
    assert (tmp_path / "host_key").exists()
    start(tmp_path)
    assert run(capsys, tmp_path, "rooms", "list", "--json") == (0, "[]\n")
