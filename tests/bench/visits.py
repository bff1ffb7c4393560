"""What players leave behind."""

import asyncio

from tests.bench import servers
from tests.bench.player import ENTER
from tests.bench.report import Row
from tests.bench.rooms import SEATS, SLIP_SECONDS, open_rooms
from tests.bench.screen import flat

_ROOMS_AT_ONCE = 4


async def leave(room):
    """Half by quitting, half by dropping the line."""
    for at, player in enumerate(room.players):
        if at % 2:
            player.send("\x03\x03")
            await player.expect("closed.bye")
        player.abort()


async def _visit(room):
    """Six people in a game press a key if asked to, chat, and go."""
    await asyncio.sleep(SLIP_SECONDS)
    for player in room.players:
        if (asked := player.wanted()) and not asked.typing:
            await player.play_key()
    for player in room.players:
        if player.may_chat():
            player.send(f"tgoodbye{ENTER}")
            said = f"{player.name}: goodbye"
            await player.until(
                lambda screen=player.screen, said=said: (
                    said in flat(screen.rows) or screen.shows("table.silent")
                )
            )
    await leave(room)


async def _waves(server, count):
    for _ in range(count):
        await asyncio.gather(*map(_visit, await open_rooms(server, _ROOMS_AT_ONCE)))
        server.clients.clear()
    await asyncio.sleep(2)
    await server.at_rest()


async def visits(quick):
    waves = 4 if quick else 21
    async with servers.parlour() as server:
        await _waves(server, 1)
        before = server.memory()
        await _waves(server, waves)
        growth, alive = server.memory() - before, server.counters["apps"]
    after = f"After {waves * _ROOMS_AT_ONCE * SEATS} visits, with no forced collection"
    return [
        Row(f"{after}: apps alive", str(alive), "none", alive * 2),
        Row(f"{after}: growth", f"{growth:.1f} MB", "under 15 MB", growth / 15),
    ]
