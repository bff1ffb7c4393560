"""The time from a move's key or tap until the last player at its table has been shown it.

A client can't tell which move a change on its screen comes from. So the server notes when it took each
move and when it next painted each player, and the clients note when they pressed and when bytes arrived.
Both read the same clock.
"""

import asyncio
import signal
from bisect import bisect_left, bisect_right
from collections import defaultdict

from tests.bench.journal import LAST
from tests.bench.servers import Invalid


async def _read(server):
    server.signal(signal.SIGUSR1)
    async with asyncio.timeout(30):
        while not (text := server.journal.read_text()).endswith(f"{LAST}\n"):
            await asyncio.sleep(0.05)
    server.journal.write_text("")
    notes = defaultdict(list)
    for kind, code, name, began, ended, sent in map(str.split, text.splitlines()[:-1]):
        notes[kind, code, name].append((float(began), float(ended), sent == "1"))
    return notes


async def _until_painted(server):
    """On a server that is short of time, the last moves are still on their way. Clocks never stop."""
    for _ in range(60):
        before = server.cpu()
        await asyncio.sleep(0.5)
        if server.cpu() - before < 0.3:
            return


def _seen_at(player, paints, published):
    """None if they left before it was painted."""
    if (at := bisect_left(paints, (published,))) == len(paints):
        return None
    began, ended, sent = paints[at]
    return max(ended, player.arrivals[bisect_left(player.arrivals, began)]) if sent else ended


async def times_to_last_player(server, rooms):
    """For each move that was followed since the last call, in seconds."""
    await _until_painted(server)
    notes, times = await _read(server), []
    for room in rooms:
        for mover in room.players:
            for began, published, _ in notes["move", room.code, mover.name]:
                pressed = mover.presses[bisect_right(mover.presses, began) - 1]
                seen = [_seen_at(one, notes["paint", room.code, one.name], published) for one in room.players]
                if None not in seen:
                    times.append(max(seen) - pressed)
                elif not room.leaving:
                    raise Invalid(f"a move in {room.code} was never shown to someone")
    return times
