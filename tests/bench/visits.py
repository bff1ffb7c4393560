"""What players leave behind."""

import asyncio

from tests.bench import servers
from tests.bench.player import ENTER
from tests.bench.report import Row
from tests.bench.rooms import SEATS, SLIP_SECONDS, open_rooms

_ROOMS_AT_ONCE = 2
_WARM_UP = 2


async def _visit(room):
    """Six people in a game press a key if asked to, chat, and go: half by quitting, half by dropping."""
    await asyncio.sleep(SLIP_SECONDS)
    for player in room.players:
        if player.wanted():
            await player.play_key()
    for at, player in enumerate(room.players):
        if player.may_chat():
            player.send(f"tgoodbye{ENTER}")
            await player.until(
                lambda player=player: any(f"{player.name}: goodbye" in row for row in player.screen.rows)
            )
        if at % 2:
            player.send("\x03\x03")
            await player.expect("closed.bye")
        player.abort()


async def _waves(server, count):
    for _ in range(count):
        await asyncio.gather(*map(_visit, await open_rooms(server, _ROOMS_AT_ONCE)))
        server.clients.clear()
    await asyncio.sleep(2)
    await server.at_rest()


async def visits(quick):
    waves = 8 if quick else 42
    async with servers.parlour() as server:
        await _waves(server, _WARM_UP)
        before = server.memory()
        await _waves(server, waves)
        growth, waiting = server.memory() - before, server.counters["apps"]
        await server.collect_garbage()
        collected, alive = server.memory() - before, server.counters["apps"]
    after = f"After {waves * _ROOMS_AT_ONCE * SEATS} visits"
    return [
        Row(
            f"{after}: apps alive",
            f"{alive} after a forced collection, {waiting} before it",
            "none",
            alive * 2,
        ),
        Row(
            f"{after}: growth",
            f"{growth:.1f} MB unforced, {collected:.1f} MB after it",
            "under 15 MB",
            growth / 15,
        ),
    ]
