"""Everything else that SSH can do. Each request names only what the test itself has made."""

import asyncio
import socket
import tempfile

import asyncssh
import pytest
from asyncssh.packet import Boolean, String, UInt32

from tests.server.ssh.wire import open_session, says


async def test_a_command_is_answered_in_words_and_not_run(served, tmp_path):
    result = await (await served.connect()).run(f"touch {tmp_path}/ran")
    assert (result.exit_status, result.stdout) == (1, "")
    assert says("closed.no_commands") in result.stderr
    assert not (tmp_path / "ran").exists()


async def test_only_the_start_of_a_long_command_is_read(served):
    client = await served.visit(command="BKTRMZ" + " " * 100 + "a" * 30_000)
    await client.sees(says("door.name"))
    assert served.hub.sessions[0].visitor.wants == "BKTRMZ"


async def test_there_is_no_sftp(served):
    with pytest.raises(asyncssh.ChannelOpenError):
        await (await served.connect()).start_sftp_client()


async def test_scp_copies_nothing_either_way(served, tmp_path):
    connection, source, copy = await served.connect(), tmp_path / "source", tmp_path / "copy"
    source.write_text("text")
    with pytest.raises((asyncssh.Error, OSError)):
        await asyncssh.scp(source, (connection, str(copy)))
    result = await connection.run(f"scp -f {source}")
    assert (result.exit_status, result.stdout) == (1, "")
    assert not copy.exists()


async def test_tcp_is_not_forwarded_either_way(served):
    connection = await served.connect()
    with socket.create_server(("127.0.0.1", 0)) as own:
        port = own.getsockname()[1]
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection("127.0.0.1", port)
    # Free by now, so that only a refusal can make this fail.
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.start_server(lambda *_: None, "127.0.0.1", port)


async def test_unix_sockets_are_not_forwarded_either_way(served):
    connection = await served.connect()
    # A socket's path has to be shorter than pytest's folders.
    with tempfile.TemporaryDirectory() as folder:
        async with await asyncio.start_unix_server(lambda _, writer: writer.close(), f"{folder}/own"):
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.open_unix_connection(f"{folder}/own")
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.start_unix_server(lambda: None, f"{folder}/new")


async def test_agent_and_x11_forwarding_are_refused_and_play_goes_on(served):
    client = await open_session(await served.connect())
    x11 = (Boolean(False), String("MIT-MAGIC-COOKIE-1"), String("00" * 16), UInt32(0))
    assert not await client.channel._make_request(b"auth-agent-req@openssh.com")
    assert not await client.channel._make_request(b"x11-req", *x11)
    await client.named("Ann")
