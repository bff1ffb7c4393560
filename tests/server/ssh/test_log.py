import asyncio
import re
import subprocess
import sys

import asyncssh
import pytest

from server.doors.ssh.connection import Connection
from tests.processes import environment
from tests.server.ssh.wire import Dialler, says, until

PRELUDE = "import asyncio, warnings; from server.base.log import log, start_logging; start_logging()\n"
LINE = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d (info|warning|error) [^\x00-\x1f]+")


def logged_by(code):
    command = [sys.executable, "-c", PRELUDE + code]
    lines = subprocess.run(command, env=environment(), capture_output=True, text=True).stderr.splitlines()
    assert all(LINE.fullmatch(line) for line in lines), lines
    return lines


def test_an_event_is_one_line_whatever_it_holds():
    assert (
        len(
            logged_by(
                r"log.info('deck %s', 'a\nb\x1b[2J'); warnings.warn_explicit('old', UserWarning, 'a.py', 1)"
            )
        )
        == 2
    )


def test_an_error_that_asyncio_reports_is_logged_without_its_values():
    lines = logged_by(
        """
async def convert(text): int(text)
async def main():
    asyncio.get_running_loop().call_soon(int, "sesame")
    asyncio.ensure_future(convert("sesame"))
    await asyncio.sleep(0)
asyncio.run(main())
"""
    )
    assert ["ValueError" in line and "sesame" not in line for line in lines] == [True, True]


async def test_a_handshake_that_fails_on_our_side_is_logged(served, caplog, monkeypatch):
    monkeypatch.setattr(Connection, "begin_auth", lambda self, username: self.missing)
    with pytest.raises(asyncssh.ConnectionLost):
        await served.connect()
    await until(lambda: "a handshake failed: AttributeError at " in caplog.text)


async def test_a_client_with_no_cipher_in_common_is_logged(served, caplog):
    with pytest.raises(asyncssh.Error):
        await served.connect(encryption_algs=["aes128-cbc"])
    await until(lambda: "limit=algorithms" in caplog.text)


@pytest.mark.parametrize("greeting", [b"GET / HTTP/1.1\r\n", b"SSH-2.0-\xff\r\n"])
async def test_a_port_scanner_is_no_error(served, caplog, greeting):
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    await reader.readline()
    writer.write(greeting)
    await until(lambda: not served.accepted)
    writer.close()
    assert not caplog.text


async def test_the_log_holds_nothing_that_players_typed_or_were_told(serve):
    server = serve(password="sesame")
    dialler = Dialler(server.port)
    host = await dialler.visit("plain")
    await host.type("barley\rsesame\r").hosting("Annabel")
    await host.say("gossip").sees(says("plain.says", name="Annabel", text="gossip"))
    host.type("m\ri\ri\r")
    shown = await until(lambda: re.search(r"(\w{6})-(\w{4}-\w{4}-\w{4})", host.text), lambda: host.text)
    code, secret = shown.groups()
    guest = await dialler.visit(code, term=None)
    await guest.type(f"sesame\n{code}-2222-3333-4444\n").sees(says("refusal.wrong_rejoin_code"))
    await (await dialler.connect()).run("whisper")
    await dialler.hang_up()
    await until(lambda: server.log.count("disconnected") == 2, lambda: server.log)
    events = server.log.partition("Data folder:")[2].splitlines()[1:]
    assert len(events) >= 6
    assert all(LINE.fullmatch(line) for line in events), events
    secrets = ["sesame", "barley", "unused", "Annabel", "gossip", "whisper", "2222-3333", code, secret]
    assert not [one for one in secrets if one in server.log]
