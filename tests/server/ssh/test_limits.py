import asyncio

import asyncssh
import pytest

from server.access import gate
from server.doors.ssh import channel
from tests.processes import PATIENCE
from tests.server.ssh.wire import new_key, open_session, says, until


@pytest.mark.parametrize(
    ("limit", "why"), [("max_connections", "closed.server_full"), ("max_per_address", "closed.address_full")]
)
async def test_one_player_too_many_is_told_why_and_gets_in_once_there_is_room(listen, caplog, limit, why):
    served = await listen(**{limit: 1})
    first = await (await served.visit()).sees(says("door.name"))
    refused = await served.visit(env={"LANG": "fr_FR.UTF-8"})
    assert await refused.exit_status() == 1
    assert says(why, "fr") in refused.errors.decode()
    assert f"limit={limit}" in caplog.text
    first.connection.abort()
    await until(lambda: not served.listener._shared.tasks)
    await (await served.visit()).sees(says("door.name"))


def test_a_full_address_keeps_no_other_out(open_parlour):
    counts = open_parlour(max_per_address=1).hub.gate
    counts.start_playing("here")
    with pytest.raises(gate.TurnedAway, match="max_per_address"):
        counts.start_playing("here")
    counts.start_playing("there")


@pytest.mark.parametrize("user", ["game", "plain"])
@pytest.mark.parametrize("way", ["quit", "end of input", "close", "drop", "drop at once", "fault"])
async def test_a_place_is_given_back_however_a_visit_ends(listen, monkeypatch, caplog, user, way):
    served = await listen(max_connections=1, max_logging_in_per_address=1)
    with monkeypatch.context() as patch:
        if way == "fault":
            patch.setattr(channel, "new_flow", None)
        client = await served.visit(user)
        if way not in ("drop at once", "fault"):
            await client.sees(says("door.name"))
        {
            "quit": lambda: client.type("\x03\x03"),
            "end of input": client.channel.write_eof,
            "close": client.channel.close,
            "fault": lambda: None,
        }.get(way, client.connection.abort)()
        await until(lambda: "disconnected" in caplog.text)
    assert not served.hub.sessions
    await (await served.visit()).sees(says("door.name"))


async def test_only_our_own_limits_count_logins_and_sessions(listen):
    """asyncssh's defaults would start refusing at ten of either."""
    served = await listen(max_channels=12)
    waiting = [await asyncio.open_connection("127.0.0.1", served.port) for _ in range(24)]
    assert {await reader.readline() for reader, _ in waiting} == {b"SSH-2.0-Parlour\r\n"}
    connection = await served.connect("plain")
    for _ in range(12):
        await (await open_session(connection)).sees(says("door.name"))
    for _, writer in waiting:
        writer.close()


async def test_an_address_that_reconnects_without_end_must_wait(listen, monkeypatch):
    monkeypatch.setattr(gate, "_VISITS_A_MINUTE", 0)
    monkeypatch.setattr(gate, "_LEAST_VISITS_A_MINUTE", 1)
    served = await listen()
    first = await (await served.visit()).sees(says("door.name"))
    with pytest.raises(asyncssh.ChannelOpenError, match="too often"):
        await open_session(first.connection)
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    assert b"connecting too often" in await asyncio.wait_for(reader.read(), PATIENCE)
    writer.close()
    served.clock.advance(61)
    await (await served.visit()).sees(says("door.name"))


async def test_the_slowest_login_makes_way_and_players_stay(listen):
    served = await listen(max_logging_in=1)
    player = await (await served.visit()).sees(says("door.name"))
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    await reader.readline()
    served.clock.advance(6)
    await (await served.visit()).sees(says("door.name"))
    assert b"Too many people are logging in" in await asyncio.wait_for(reader.read(), PATIENCE)
    writer.close()
    await player.named("Ann")


async def test_a_login_that_takes_too_long_is_ended_but_a_player_stays(listen, skip):
    served = await listen(login_seconds=1000)
    player = await (await served.visit()).sees(says("door.name"))
    sessionless = await served.connect()
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    await reader.readline()
    skip(1001)
    assert b"took too long" in await asyncio.wait_for(reader.read(), PATIENCE)
    writer.close()
    await until(sessionless.is_closed)
    await player.named("Ann")


async def test_a_connection_that_stays_after_its_last_session_is_closed(served, skip):
    client = await (await served.visit()).named("Ann")
    assert await client.type("q").exit_status() == 0
    skip(10)
    await until(client.connection.is_closed)


async def test_a_connection_that_answers_no_keepalive_is_dropped(served, skip):
    client = await (await served.visit()).hosting("Ann")
    client.connection._transport.pause_reading()
    for _ in range(5):
        skip(16)
        await asyncio.sleep(0)
        await asyncio.sleep(0)
    await until(lambda: not served.hub.sessions)


async def test_someone_who_keeps_typing_is_sent_no_keepalive_until_they_stop(served, skip):
    client = await (await served.visit()).named("Ann")
    (accepted,) = served.accepted
    asked, ask = [], accepted._make_keepalive_request
    accepted._make_keepalive_request = lambda: asked.append(True) or ask()
    for _ in range(4):
        skip(6)
        await client.heard()
    assert not asked
    skip(16)
    await until(lambda: asked)


async def test_a_channel_too_many_is_refused_until_one_closes(listen):
    connection = await (await listen(max_channels=2)).connect()
    first, second = await open_session(connection), await open_session(connection)
    with pytest.raises(asyncssh.ChannelOpenError, match="Too many sessions"):
        await open_session(connection)
    first.channel.close()
    await first.channel.wait_closed()
    await second.heard()
    await (await open_session(connection)).named("Bob")
    await second.named("Ann")


async def test_a_finished_channel_counts_until_its_client_closes_it(listen, caplog):
    connection = await (await listen(max_channels=2)).connect()
    await open_session(connection)
    unread = await open_session(connection, window=1)
    unread.channel.pause_reading()
    unread.channel.write_eof()
    await until(lambda: "disconnected" in caplog.text)
    with pytest.raises(asyncssh.ChannelOpenError):
        await open_session(connection)


async def test_idling_outside_a_room_ends_the_visit_and_typing_puts_that_off(listen):
    served = await listen(idle_minutes=10)
    client = await (await served.visit()).sees(says("door.name"))
    served.clock.advance(599)
    await client.named("Ann")
    served.clock.advance(599)
    assert served.hub.sessions
    served.clock.advance(2)
    assert await client.exit_status() == 0
    assert says("closed.idle") in client.farewell
    assert not served.clock.pending


async def test_idling_in_a_room_is_allowed(listen):
    served = await listen(idle_minutes=10)
    client = await (await served.visit(key=new_key())).hosting("Ann")
    served.clock.advance(6000)
    await client.say("still here").sees("still here")


async def test_plain_mode_drops_a_flood_whole_and_says_so(listen, skip):
    served = await listen(max_input_bytes=64)
    client = await (await served.visit("plain")).named("Ann")
    await client.type("half a line").sees("half a line")
    await client.type("\rn\r" * 100).sees(says("refusal.slow_down"))
    skip(2)
    await client.type("j\r").sees(says("home.join_prompt"))
    assert not served.hub.rooms


async def test_a_script_piped_in_is_answered_to_its_end(served):
    client = (await served.visit(term=None)).type("Ann\nn\n/say hello there")
    client.channel.write_eof()
    assert await client.exit_status() == 0
    assert says("plain.says", name="Ann", text="hello there") in client.text
    assert b"\x1b" not in client.raw
