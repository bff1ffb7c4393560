"""What differs on other systems and terminals. Windows is only imitated."""

import io
import os
import re
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import asyncssh
import pytest

from server.cli import environment
from server.cli.commands import play
from tests import processes
from tests.deploy.tools import Listening
from tests.processes import PATIENCE, Terminal, parlour
from tests.server.commands.command import run
from tests.server.ssh.wire import ENTER_SCREEN, LEAVE_SCREEN, Served, says, until


def test_closing_the_servers_window_gives_players_their_terminals_back(tmp_path):
    window = Terminal(parlour("serve", "--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path))
    player = Listening(window.expect(r"(?s)ssh -p (\d+).*Data folder")[1]).ssh()
    player.expect(re.escape(says("door.name")))
    window.hang_up()
    assert player.exit_status() == window.process.wait(PATIENCE) == 0
    assert b"\x1b[?25h" + LEAVE_SCREEN in player.raw


@pytest.mark.slow
def test_a_server_started_under_nohup_outlives_its_window(serve, capsys):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        server = serve()
    finally:
        signal.signal(signal.SIGHUP, before)
    server.process.send_signal(signal.SIGHUP)
    assert run(capsys, server.folder, "status")[0] == 0 and "stopping" not in server.log


async def test_the_server_starts_where_asyncssh_has_no_ml_kem(open_parlour, monkeypatch):
    left = [name for name in asyncssh.kex._kex_algs if b"mlkem" not in name]
    monkeypatch.setattr(asyncssh.kex, "_kex_algs", left)
    monkeypatch.setattr(asyncssh.kex, "_default_kex_algs", left)
    served = await Served(open_parlour(host="127.0.0.1", port=0)).start()
    try:
        await (await served.visit()).sees(says("door.name"))
    finally:
        await served.stop()


async def test_a_plain_client_that_was_dropped_for_not_reading_finds_the_reason(open_parlour):
    served = await Served(open_parlour(host="127.0.0.1", port=0, max_backlog_bytes=1024)).start()
    try:
        client = await (await served.visit("plain", window=1024)).named("Ann")
        client.channel.pause_reading()
        client.type("/look\r" * 200)
        await until(lambda: not served.hub.sessions)
        client.channel.resume_reading()
        await client.sees(says("closed.not_reading"))
    finally:
        await served.stop()


@pytest.mark.parametrize("command", ["serve", "status", "rooms list", "rooms delete BKTRMZ"])
def test_on_windows_a_servers_command_says_what_to_use_instead(tmp_path, capsys, monkeypatch, command):
    monkeypatch.delattr(socket, "AF_UNIX")
    status, output = run(capsys, tmp_path / "data", *command.split())
    assert (status, output.count("\n")) == (1, 1) and "WSL" in output
    assert not (tmp_path / "data").exists()


def test_the_terminals_own_variables_are_kept(monkeypatch):
    own = {"TERM_PROGRAM": "Apple_Terminal", "LC_TERMINAL": "iTerm2", "ESCDELAY": "500", "NO_COLOR": "1"}
    monkeypatch.setattr(os, "environ", {**own, "TEXTUAL_DEBUG": "1"})
    environment.scrub()
    assert own.items() <= os.environ.items() and "TEXTUAL_DEBUG" not in os.environ


def test_on_windows_the_kitty_keys_that_the_driver_asks_for_are_read():
    program = """
import sys
from unittest.mock import patch
from server.cli import environment
with patch.object(sys, "platform", "win32"):
    environment.scrub()
from tui.screen.private import XTermParser
print(*(event.key for event in XTermParser().feed("\\x1b[27u\\x1b[99;5u")))
"""
    variables = processes.environment(TEXTUAL_DISABLE_KITTY_KEY="1")
    done = subprocess.run([sys.executable, "-c", program], env=variables, capture_output=True, text=True)
    assert done.stdout == "escape ctrl+c\n"


def test_local_play_never_asks_for_the_resize_reports_that_turn_clicks_into_pixels(tmp_path):
    terminal = Terminal(parlour("--data-dir", tmp_path))
    terminal.expect(re.escape(says("door.name")))
    terminal.type("\x1b[?2048;2$yAna\r")
    terminal.expect(re.escape(says("home.hello", name="Ana")))
    assert ENTER_SCREEN in terminal.raw and b"\x1b[?2048h" not in terminal.raw


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_plain_mode_reads_a_console_as_text(monkeypatch, encoding):
    # A Windows console gives its text only through Python's own stream, never through the descriptor.
    console = SimpleNamespace(raw=io.BytesIO("Zoé\r\n".encode(encoding)))
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=console, encoding=encoding, isatty=lambda: True))
    assert b"".join(play._read_input()).decode() == "Zoé\r\n"
