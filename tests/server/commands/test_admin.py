"""`parlour status` and `parlour rooms`, and a server that cannot start."""

import json
import signal
import socket
from importlib.metadata import version

import pytest

from server.cli import control
from tests.server.commands.command import fail_to_serve, leave_a_game, run
from tui.languages.words import Words


def listed(capsys, folder):
    status, output = run(capsys, folder, "rooms", "list", "--json")
    assert status == 0
    return [(one["code"], one["members"], one["online"], one["playing"]) for one in json.loads(output)]


@pytest.mark.slow
def test_a_running_server_reports_lists_and_deletes_and_has_its_folder_to_itself(
    tmp_path, open_hub, serve, capsys
):
    # Deeper than a socket's path may be.
    folder = tmp_path / ("deep" * 30)
    before = leave_a_game(open_hub, folder)
    code, server = before.room.code, serve(folder, password="sesame")
    ana = server.ssh("guest", "-T", size=(300, 100))
    ana.type(f"sesame\n{before.held[0].rejoin_code}\n")
    ana.expect("Cy")
    assert "already using" in fail_to_serve(folder)

    status, output = run(capsys, folder, "status")
    assert status == 0 and version("parlour") in output
    as_json = run(capsys, folder, "status", "--json")[1]
    counts = {"rooms": 1, "live_rooms": 1, "players": 1, "open_reports": 0}
    assert json.loads(as_json).items() >= {"up": True, **counts}.items()
    assert not [secret for secret in (code, "sesame", "Ana") if secret in output + as_json]
    assert (folder / "control.sock").stat().st_mode & 0o077 == 0

    for request in ({"ask": "explain", "code": code}, {}, []):
        assert "error" in control.ask(folder, request)
    assert listed(capsys, folder) == [(code, 3, 1, "profiler")]
    assert run(capsys, folder, "rooms", "delete", code.lower())[0] == 0
    ana.until(lambda: Words()("notice.room_deleted") in ana.text)
    assert listed(capsys, folder) == []

    server.stop(signal.SIGKILL)
    assert run(capsys, folder, "status", "--json") == (1, '{"up": false}\n')


def test_rooms_are_listed_and_deleted_with_no_server_running(tmp_path, open_hub, capsys):
    folder = tmp_path / "data"
    code = leave_a_game(open_hub, folder).room.code
    assert listed(capsys, folder) == [(code, 3, 0, "profiler")]
    assert run(capsys, folder, "rooms", "list")[1].splitlines()[1].split()[:4] == [code, "3", "0", "profiler"]
    for text, status in (("nonsense", 1), (code, 0), (code, 1)):
        assert run(capsys, folder, "rooms", "delete", text)[0] == status
    assert listed(capsys, folder) == []


@pytest.mark.parametrize("command", ["status", "rooms list", "rooms delete BKTRMZ"])
def test_a_mistyped_folder_gives_one_line_and_is_not_made(tmp_path, capsys, command):
    status, output = run(capsys, tmp_path / "typo", *command.split())
    assert (status, output.count("\n")) == (1, 1)
    assert not (tmp_path / "typo").exists()


def test_a_server_that_does_not_answer_is_not_healthy(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(control, "_SECONDS", 0.01)
    monkeypatch.chdir(tmp_path)
    with socket.socket(socket.AF_UNIX) as stuck:
        stuck.bind("control.sock")
        stuck.listen()
        status, output = run(capsys, tmp_path, "status")
    assert status == 1 and "does not answer" in output


def test_a_port_in_use_gives_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert str(port) in fail_to_serve(tmp_path / "data", port)


@pytest.mark.parametrize(
    "obstacle",
    [
        "the folder",
        *(pytest.param(name, marks=pytest.mark.slow) for name in ("parlour.lock", "control.sock")),
    ],
)
def test_a_data_folder_that_cannot_be_written_gives_one_line(tmp_path, obstacle):
    # Permissions don't stop root, so something else is put in the way.
    folder = tmp_path / "data"
    folder.touch() if obstacle == "the folder" else (folder / obstacle).mkdir(parents=True)
    assert str(folder) in fail_to_serve(folder)
