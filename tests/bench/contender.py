"""One side of a comparison. It plays for as many seconds as each line of its input says.

It is run with one revision's files on the path, so each server is played by the clients that know its
screens. It may therefore use only what every revision since 47466b9 has in `tests.bench`.
"""

import asyncio
import json
import os
import sys
from contextlib import suppress
from statistics import median

from tests.bench import servers
from tests.bench.costs import ROOMS
from tests.bench.player import BACKSPACE
from tests.bench.rooms import open_rooms
from tests.bench.steps import step_by_step

_WORD = "surely"


async def chat_key(server, players):
    """CPU seconds for each key, as each player types a word and rubs it out."""
    spent = []
    for player in players:
        for key in _WORD:
            before, had = server.cpu(), player.draft()
            await player.press(key, lambda player=player, had=had: player.draft() != had)
            await server.at_rest()
            spent.append(server.cpu() - before)
        await player.press(BACKSPACE * len(_WORD), lambda player=player: not player.draft())
    # The median, since the games' clocks tick during some.
    return median(spent)


async def play(server, rooms, seconds):
    # In so short a turn, other rooms' timers may overlap every move, and then none is measured.
    for _ in range(2):
        with suppress(servers.Invalid):
            return await step_by_step(server, rooms, seconds)
    return await step_by_step(server, rooms, seconds)


async def main():
    async with servers.parlour() as server:
        rooms = await open_rooms(server, ROOMS)
        (chatting,) = await open_rooms(server, 1, start=False)
        for player in chatting.players:
            await player.press("t", player.in_chat)
        while line := await asyncio.to_thread(sys.stdin.readline):
            ledger = await play(server, rooms, float(line))
            result = {
                "alone": [cpu for cpu, _ in ledger.moves.samples],
                "key": await chat_key(server, chatting.players),
                "moves": ledger.moves.count,
                "cpu": ledger.cpu,
                "bytes": ledger.bytes,
            }
            print(json.dumps(result), flush=True)


if __name__ == "__main__":
    os.sched_setaffinity(0, {servers.CLIENT_CORE})
    with suppress(KeyboardInterrupt):
        asyncio.run(main())
