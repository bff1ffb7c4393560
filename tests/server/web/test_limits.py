"""A connection that misbehaves ends, and nobody else's does."""

import asyncio
import gc
import json
import socket
import weakref
from contextlib import suppress
from random import Random

import aiohttp
import pytest

from server.doors.web import connection, visit
from tests.processes import PATIENCE
from tests.server.web.client import Closed
from tui.browser.messages import MAX_BYTES


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.005)


async def hung_up(reader):
    """All that came before it."""
    async with asyncio.timeout(PATIENCE):
        with suppress(ConnectionError):
            return await reader.read()
    return b""


@pytest.fixture
async def raw():
    writers = []

    async def connect(site):
        reader, writer = await asyncio.open_connection("127.0.0.1", site.door.port)
        writers.append(writer)
        return reader, writer

    yield connect
    for writer in writers:
        writer.close()


async def ends_alone(site, culprit, neighbour):
    await eventually(lambda: culprit.socket.closed and len(site.hub.sessions) == 1)
    assert await neighbour.say("still here")


@pytest.mark.parametrize(
    "message",
    [
        "",
        "{",
        "[]",
        "[" * 20_000,
        '{"kind": "choose"}',
        '{"kind": "choose", "page": "1", "id": 7}',
        '{"kind": "say", "text": "\\ud800"}',
        '{"kind": "say", "text": "hi", "seat": "1"}',
        '{"kind": "hello", "version": "again"}',
        b'{"kind": "ping"}',
        json.dumps({"kind": "say", "text": "x" * MAX_BYTES}),
    ],
    ids=lambda message: repr(message[:45]),
)
async def test_a_malformed_or_oversized_message_ends_only_its_own_socket(site, message):
    ana, ben = await site.gather("Ana", "Ben")
    await (ben.socket.send_bytes if isinstance(message, bytes) else ben.socket.send_str)(message)
    await ends_alone(site, ben, ana)


async def test_nothing_is_heard_before_the_hello(site):
    opened = await site.player().open()
    await opened.send_json({"kind": "say", "text": "hi"})
    assert (await opened.receive(PATIENCE)).type is not aiohttp.WSMsgType.TEXT
    assert not site.hub.sessions


@pytest.mark.parametrize("flood", ["messages", "pings", "bytes"])
async def test_a_flood_ends_only_its_own_socket(open_site, caplog, flood):
    site = await open_site(max_requests_per_minute=60)
    ana, ben = await site.gather("Ana", "Ben")
    with suppress(ConnectionError):
        for _ in range(40 if flood == "bytes" else 200):
            if flood == "pings":
                await ben.socket.ping()
            else:
                await ben.socket.send_str('{"kind": "ping"}' + " " * (MAX_BYTES - 100) * (flood == "bytes"))
    await ends_alone(site, ben, ana)
    assert "limit=flood" in caplog.text


async def test_a_player_who_is_merely_hasty_is_told_to_slow_down(open_site):
    (ana,) = await (await open_site(max_requests_per_minute=60)).gather("Ana")
    happened = [await ana.request(kind="sound", text="off") for _ in range(20)]
    assert happened[0] and not happened[-1]
    assert ana.toast


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHost: localhost\r\nX-Slow: "])
async def test_a_slow_request_is_ended(site, raw, monkeypatch, sent):
    monkeypatch.setattr(connection, "REQUEST_SECONDS", 0.05)
    reader, writer = await raw(site)
    writer.write(sent)
    assert await hung_up(reader) == b""


async def test_a_socket_that_never_says_hello_is_ended_and_one_that_has_is_not(site):
    (ana,) = await site.gather("Ana")
    silent = site.player()
    await silent.load()
    await eventually(lambda: len(site.door._connections) == 1)
    assert next(iter(site.door._connections))._deadline.cancelled()
    opened = await silent.open()
    for waiting in list(site.door._connections)[1:]:
        assert waiting._deadline.when() <= asyncio.get_running_loop().time() + connection.REQUEST_SECONDS
        assert not waiting._deadline.cancelled()
        waiting._abort_in(0)
    await opened.receive(PATIENCE)
    await ends_alone(site, silent, ana)


@pytest.mark.parametrize(
    "sent",
    [
        b"\x16\x03\x01\x02\x00BCDFGH\r\n\r\n",
        b"GET /BCDFGH HTTP/9\r\n\r\n",
        b"GET /BCDFGH HTTP/1.1\r\n" + b"X-Long: " + b"x" * 9000 + b"\r\n\r\n",
        b'GET //[BCDFGH HTTP/1.1\r\nHost: [\r\nCookie: \xff=;;"\r\n\r\n',
        b"POST /BCDFGH HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n" + b"x" * 100_000,
    ],
    ids=lambda sent: repr(sent[:20]),
)
async def test_a_bad_request_is_ended_at_once_and_not_quoted_in_the_log(site, raw, caplog, monkeypatch, sent):
    monkeypatch.setattr(connection, "REQUEST_SECONDS", 2 * PATIENCE)
    reader, writer = await raw(site)
    writer.write(sent)
    assert b" 200 " not in await hung_up(reader)
    assert "BCDFGH" not in caplog.text


async def test_a_connection_gets_one_answer_however_many_requests_it_queues(site, raw):
    reader, writer = await raw(site)
    writer.write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n" * 20)
    assert (await hung_up(reader)).count(b"HTTP/1.1 200") == 1


@pytest.mark.parametrize("limit", ["max_logging_in", "max_logging_in_per_address"])
async def test_idle_connections_make_way_for_players(open_site, raw, monkeypatch, limit):
    monkeypatch.setattr(connection, "REQUEST_SECONDS", 2 * PATIENCE)
    site = await open_site(**{limit: 3})
    (oldest, _), *_ = [await raw(site) for _ in range(3)]
    assert (await site.player().join("Ana")).code
    assert await hung_up(oldest) == b""


@pytest.mark.parametrize("limit", ["max_logging_in", "max_logging_in_per_address"])
async def test_silent_sockets_behind_a_proxy_count_as_logging_in(open_site, monkeypatch, limit):
    monkeypatch.setattr(connection, "REQUEST_SECONDS", 2 * PATIENCE)
    site = await open_site(trusted_proxies=("127.0.0.1",), **{limit: 2})
    silent = [await site.player(headers={"X-Forwarded-For": "192.0.2.1"}).open() for _ in range(3)]
    assert len(site.door._connections) == 2
    assert (await silent[0].receive(PATIENCE)).type is not aiohttp.WSMsgType.TEXT


async def test_a_half_open_socket_gives_up_its_place(site, monkeypatch):
    (ana,) = await site.gather("Ana")
    monkeypatch.setattr(visit, "HEARTBEAT_SECONDS", 0.1)
    asleep = site.player()
    await asleep.open(autoping=False)
    await asleep.hello()
    assert (await asleep.socket.receive(PATIENCE)).type is aiohttp.WSMsgType.TEXT
    await eventually(lambda: len(site.hub.sessions) == 1)
    assert await ana.say("still here")


async def test_a_reader_that_stalls_is_dropped(open_site, monkeypatch, caplog):
    site = await open_site(max_requests_per_minute=100_000, max_backlog_bytes=1024)
    ana, ben = await site.gather("Ana", "Ben")
    monkeypatch.setattr(visit, "STALL_SECONDS", 0.05)
    # Small buffers at both ends, or the system would take megabytes first.
    for open_connection in site.door._connections:
        open_connection.transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, 4096
        )
    ben.socket.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    transport = ben.socket._conn.transport
    transport.pause_reading()
    for turn in range(2000):
        if "limit=stalled" in caplog.text:
            break
        assert await ana.choose(("game=caractere", "game=profiler")[turn % 2])
    transport.resume_reading()
    await ends_alone(site, ben, ana)
    assert "limit=stalled" in caplog.text


@pytest.mark.parametrize("cut", [False, True])
async def test_a_socket_that_has_gone_is_freed(site, cut):
    (ana,) = await site.gather("Ana")
    await eventually(lambda: len(site.door._connections) == 1)
    gone = weakref.ref(next(iter(site.door._connections)))
    if cut:
        ana.socket._conn.transport.abort()
    await ana.drop()
    await eventually(lambda: not site.door._connections)
    await eventually(lambda: gc.collect() >= 0 and gone() is None)


async def test_well_formed_nonsense_is_refused_without_harm(open_site):
    site = await open_site(max_requests_per_minute=100_000)
    players = await site.gather("Ana", "Ben", "Cy", "Dee")
    chance, happened = Random(3), 0
    texts = ("", " ", "off", "1", "a\nb\tc", "<i>", "{0}{left}", "\0\x1b[2J", "\u202e", "é" * 3000, "BCDFGH")
    for _ in range(600):
        player = chance.choice(players)
        page = chance.choice((player.state["page"],) * 9 + ("",))
        message = chance.choice(
            (
                *[{"kind": "choose", "page": page, "id": chance.choice((*player.choices(), "vote:1", ""))}]
                * 4,
                {"kind": chance.choice(("submit", "paste")), "page": page, "text": chance.choice(texts)},
                {"kind": chance.choice(("say", "speaker", "sound")), "text": chance.choice(texts)},
                {"kind": "back", "page": page},
            )
        )
        try:
            happened += await player.request(**message)
        except (Closed, ConnectionError):
            # They chose to quit. Any error would be in the log, which is checked after every test.
            await player.reconnect()
        site.parlour.clock.advance(0.5)
    assert happened > 200
