"""Clients that stop reading, or make work pile up inside asyncssh."""

import asyncio
import socket

import asyncssh
import pytest
from asyncssh.constants import MSG_GLOBAL_REQUEST, MSG_USERAUTH_REQUEST
from asyncssh.packet import Boolean, String

from server.doors.ssh import throttle
from server.doors.ssh.driver import FullScreen
from tests.server.ssh.wire import Client, open_session, says, until

REPAINT = "\x0c"


def piled_up(connection):
    return connection._transport.get_write_buffer_size() + sum(
        channel.get_write_buffer_size() for channel in connection._channels.values()
    )


@pytest.fixture
def frames(monkeypatch):
    """The size of everything that the app wrote, whether or not it was sent."""
    sizes, write = [], FullScreen._write

    def counted(self, text):
        sizes.append(len(text))
        write(self, text)

    monkeypatch.setattr(FullScreen, "_write", counted)
    return sizes


async def repaint(client, frames, size):
    frames.clear()
    while sum(frames) < size:
        before = len(frames)
        client.type(REPAINT)
        await until(lambda before=before: len(frames) > before)


@pytest.mark.parametrize("stalled", ["channel", "socket"])
async def test_frames_for_a_client_that_stops_reading_are_dropped_and_made_good(listen, frames, stalled):
    served = await listen(max_backlog_bytes=4096)
    with socket.socket() as small:
        small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        small.connect(("127.0.0.1", served.port))
        connection = await served.connect(sock=small.dup())
    _, client = await connection.create_session(
        lambda: Client((80, 24), False),
        term_type="xterm",
        encoding=None,
        window=4096 if stalled == "channel" else 2**30,
    )
    await client.hosting("Ann")
    (accepted,) = served.accepted
    accepted.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    reader = client.channel if stalled == "channel" else connection._transport
    reader.pause_reading()
    # Frames may still be dropped for the backlog of the first screens, and then nothing piles up.
    while piled_up(accepted) <= 4096:
        await repaint(client, frames, 1)
        await asyncio.sleep(0.05)
    await repaint(client, frames, 80_000)
    assert 4096 < piled_up(accepted) < 20_000
    frames.clear()
    (ann,) = served.hub.sessions
    await ann.prefer("mouse", "on")
    ann.live.announce(ann.seats[0], "while you were away")
    await until(lambda: frames)
    reader.resume_reading()
    await client.sees("while you were away")
    assert b"\x1b[?1000h" in client.raw


async def test_plain_mode_lets_go_of_a_client_that_stops_reading(listen):
    served = await listen(max_backlog_bytes=1024)
    client = await (await served.visit("plain", window=1024)).hosting("Ann")
    (session,) = served.hub.sessions
    client.channel.pause_reading()
    client.type("/look\r" * 100)
    await until(lambda: session.stage == "closed")
    assert session.notice.code == "closed.not_reading"
    assert piled_up(*served.accepted) < 10_000


async def test_one_that_never_reads_its_farewell_is_told_why_as_it_is_disconnected(
    listen, skip, caplog, monkeypatch
):
    # Or asyncssh's client would take it for an ordinary goodbye, and drop the reason.
    monkeypatch.setattr("asyncssh.connection.DISC_BY_APPLICATION", 99)
    served, reasons = await listen(max_backlog_bytes=1024), []

    class Noting(asyncssh.SSHClient):
        def connection_lost(self, error):
            reasons.append(str(error))

    client = await open_session(await served.connect("plain", client_factory=Noting), window=1024)
    await client.hosting("Ann")
    client.channel.pause_reading()
    client.type("/look\r" * 100)
    await until(lambda: "disconnected" in caplog.text)
    skip(10)
    assert says("closed.not_reading") in (await until(lambda: reasons))[0]


async def test_frames_do_not_pile_up_behind_an_unfinished_change_of_keys(listen, frames):
    served = await listen(max_backlog_bytes=4096)
    client = await (await served.visit()).hosting("Ann")
    (accepted,) = served.accepted
    client.connection._transport.pause_reading()
    accepted._send_kexinit()
    await repaint(client, frames, 60_000)
    assert 4096 < sum(len(part) for _, parts in accepted._deferred_packets for part in parts) < 20_000


async def test_a_client_that_asks_for_replies_and_reads_none_is_dropped(listen, caplog):
    served = await listen(max_backlog_bytes=1024)
    connection = await served.connect()
    connection._transport.pause_reading()
    next(iter(served.accepted))._send_kexinit()
    for _ in range(1000):
        connection.send_packet(MSG_GLOBAL_REQUEST, String("keepalive@openssh.com"), Boolean(True))
    await until(lambda: not served.accepted)
    assert "limit=flood" in caplog.text


async def test_login_requests_do_not_pile_up(served, caplog, monkeypatch):
    class Impatient(asyncssh.SSHClient):
        def begin_auth(self, user):
            self.connection._transport.pause_reading()
            request = String(user) + String("ssh-connection") + String("none") + bytes(500)
            for _ in range(4000):
                self.connection.send_packet(MSG_USERAUTH_REQUEST, request)

        def connection_made(self, connection):
            self.connection = connection

    # Unthrottled reading, as when the server is busy enough for the rests to pass unnoticed.
    monkeypatch.setattr(throttle, "_SHARE", 1000)
    connecting = asyncio.create_task(served.connect(client_factory=Impatient))
    await until(lambda: "limit=flood" in caplog.text)
    connecting.cancel()
    await asyncio.gather(connecting, return_exceptions=True)


async def test_input_for_a_session_that_never_starts_is_not_kept(served):
    connection = await served.connect()
    channel = asyncssh.SSHClientChannel(connection, connection._loop, "keep", None, "strict", 2**20, 32768)
    await channel._open(b"session")
    channel.write(bytes(200_000))
    await channel._make_request(b"keepalive@openssh.com")
    (theirs,) = next(iter(served.accepted))._channels.values()
    assert not theirs._recv_buf
    assert len(theirs._session._early_input) < 5000


async def test_a_client_that_takes_a_byte_a_packet_is_refused(served):
    with pytest.raises(asyncssh.Error):
        await served.visit(max_pktsize=1)
    assert not served.hub.sessions


async def test_only_a_few_variables_are_kept(served):
    variables = {f"JUNK{number}": "x" * 1000 for number in range(50)} | {"LANG": "fr" + "x" * 5000}
    await (await served.visit(env=variables)).sees(says("door.name", "fr"))
    (channel,) = next(iter(served.accepted))._channels.values()
    assert list(channel.get_environment()) == ["LANG"]


async def test_a_packet_far_larger_than_was_agreed_is_not_kept(served, caplog):
    with pytest.raises(asyncssh.Error):
        await served.visit(env={"LANG": "x" * 200_000})
    assert "limit=flood" in caplog.text
