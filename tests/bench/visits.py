"""What players leave behind."""

import asyncio
import gc

from tests.bench import servers
from tests.bench.player import ENTER
from tests.bench.report import Row, ms
from tests.bench.rooms import SEATS, SLIP_SECONDS, open_rooms
from tests.bench.screen import flat

_ROOMS_AT_ONCE = 4
_STRETCHES = 10
_LEVEL_MB = 3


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


async def _peak_over(server, waves):
    """The most memory, and the most apps not yet collected, after any of these waves of visitors."""
    memory = apps = 0
    for _ in range(waves):
        await asyncio.gather(*map(_visit, await open_rooms(server, _ROOMS_AT_ONCE)))
        server.clients.clear()
        memory, apps = max(memory, server.memory()), max(apps, server.counters["apps"])
    # The clients' own collector is off.
    gc.collect()
    return memory, apps


async def visits(quick):
    waves = 2 if quick else 21
    each = waves * _ROOMS_AT_ONCE * SEATS
    async with servers.parlour() as server:
        server.counters["longest_collection_ns"] = 0
        memory, apps = zip(*[await _peak_over(server, waves) for _ in range(_STRETCHES)], strict=True)
        longest = server.counters["longest_collection_ns"] / 1e9
    half = _STRETCHES // 2
    growth = max(memory[half:]) - max(memory[:half])
    return [
        Row(f"Peak memory in each {each} visits", ", ".join(f"{one:.0f}" for one in memory) + " MB"),
        Row("Most apps in memory in each, playing or awaiting a collection", ", ".join(map(str, apps))),
        Row(
            f"Growth of that peak from visit {half * each:,} to {_STRETCHES * each:,}",
            f"{growth:.1f} MB",
            f"under {_LEVEL_MB} MB",
            growth / _LEVEL_MB,
        ),
        Row(
            "Longest garbage collection, with never a quiet minute",
            ms(longest),
            "under 50 ms",
            longest / 0.05,
        ),
    ]
