"""What a command reports of a change is what happened, however slow the server is."""

import json
import socket
import threading

import pytest

from server.cli import control
from tests.processes import PATIENCE
from tests.server.commands.command import run


@pytest.fixture
def listener(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("control.sock")
        listener.listen()
        listener.settimeout(PATIENCE)
        yield listener


def next_request(listener, reply=lambda: b""):
    with listener.accept()[0] as connection, connection.makefile("rb") as stream:
        request = json.loads(stream.readline())
        if answer := reply():
            connection.sendall(answer)
    return request


@pytest.mark.parametrize(("reply", "outcome"), [(b"{}\n", (0, "is deleted")), (b"", (1, "may or may not"))])
def test_a_deletion_is_waited_for_past_the_time_limit(
    tmp_path, listener, capsys, monkeypatch, reply, outcome
):
    out_of_time = threading.Event()
    monkeypatch.setattr("select.select", lambda *_: (out_of_time.set(), ([], [], []))[1])

    def server():
        next_request(listener, lambda: b'{"online": {}}\n')
        next_request(listener, lambda: out_of_time.wait(PATIENCE) and reply)

    thread = threading.Thread(target=server)
    thread.start()
    status, output = run(capsys, tmp_path, "rooms", "delete", "BKTRMZ")
    thread.join()
    assert status == outcome[0] and outcome[1] in output and "Waiting for the server" in output


def test_a_stuck_server_is_sent_no_deletion_to_carry_out_later(tmp_path, listener, capsys, monkeypatch):
    monkeypatch.setattr(control, "_SECONDS", 0.01)
    status, output = run(capsys, tmp_path, "rooms", "delete", "BKTRMZ")
    assert status == 1 and "does not answer" in output
    assert next_request(listener) == {"ask": "online"}
    listener.setblocking(False)
    with pytest.raises(BlockingIOError):
        listener.accept()
