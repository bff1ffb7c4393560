"""One client behaves badly on the real server, while a game goes on in another room."""

import asyncio
from functools import partial
from random import Random

import psutil
import pytest

from tests.processes import Server
from tests.server.ssh.wire import PASTE_END, PASTE_START, Dialler, says, until
from tui.languages.words import Words

MEGABYTE = 1_000_000
slow = partial(pytest.param, marks=pytest.mark.slow)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("neighbours") / "data", max_rooms_per_address=100)
    yield server
    server.stop()


@pytest.fixture
async def dialler(server):
    dialler = Dialler(server.port)
    yield dialler
    await dialler.hang_up()


async def play_a_round(client):
    """Against bots, by being ready when that is asked and otherwise voting, and closing the vote."""
    second = Words()("profiler.title", number=2, rounds=2).replace(" · ", ", ")
    client.type("p\n")
    for turn in range(600):
        if second in client.text:
            return
        client.type(f"\n{turn % 6 + 1}\nc\n")
        await asyncio.sleep(0.1)
    pytest.fail(client.text[-2000:])


async def flood(client):
    noise = Random(1).randbytes(MEGABYTE).translate(None, b"\x03\x04\x11")
    for _ in range(10):
        client.type(noise)
    await until(lambda: client.closed or not client.channel.get_write_buffer_size())


async def flood_with_small_packets(client):
    for _ in range(30):
        for _ in range(100):
            client.type("x")
        await asyncio.sleep(0)


async def resize_wildly(client):
    chance = Random(1)
    for _ in range(40):
        for _ in range(20):
            client.channel.change_terminal_size(
                chance.getrandbits(chance.choice((8, 32))), chance.getrandbits(12)
            )
        await asyncio.sleep(0.02)


async def stop_reading(client):
    client.channel.change_terminal_size(240, 80)
    client.channel.pause_reading()
    for _ in range(100):
        if not client.closed:
            client.type("\x0c" if client.channel.get_extra_info("username") == "game" else "/look\r" * 5)
        await asyncio.sleep(0.01)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("user", "misbehave"),
    [
        ("game", flood),
        slow("plain", flood),
        slow("game", flood_with_small_packets),
        slow("game", resize_wildly),
        slow("game", stop_reading),
        slow("plain", stop_reading),
    ],
)
async def test_a_game_goes_on_and_memory_stays_flat(server, dialler, user, misbehave):
    player = await (await dialler.visit(term=None)).named("Ann")
    nuisance = await dialler.visit(user, window=4096 if misbehave is stop_reading else 2**21)
    await nuisance.hosting("Bob")
    memory = psutil.Process(server.process.pid).memory_info
    before = memory().rss
    await asyncio.gather(misbehave(nuisance), play_a_round(player))
    assert memory().rss - before < 25 * MEGABYTE
    assert " error " not in server.log


@pytest.mark.parametrize(("user", "marked"), [("game", True), slow("game", False), slow("plain", False)])
async def test_a_huge_paste_plays_no_move_and_its_owner_stays(server, dialler, user, marked):
    player = await (await dialler.visit(term=None)).named("Ann")
    paster = await (await dialler.visit(user)).named("Bob")
    memory = psutil.Process(server.process.pid).memory_info
    before = memory().rss
    # As keys, this would open a room, or quit.
    text = b"n\rq\r\x1b[1mq\r" * MEGABYTE
    paster.type(PASTE_START + text + PASTE_END if marked else text)
    await play_a_round(player)
    await until(lambda: not paster.channel.get_write_buffer_size())
    await paster.heard()
    assert memory().rss - before < 8 * MEGABYTE
    # Keys are ignored for a moment after a flood, so this one is pressed until it is taken.
    for _ in range(200):
        if says("home.join_prompt") in paster.text:
            break
        paster.type("j\r" if user == "plain" else "j")
        await asyncio.sleep(0.2)
    assert says("home.join_prompt") in paster.text
    assert b"ssh -p" not in paster.raw
