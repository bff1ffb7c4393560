"""One side of a comparison. It plays for as many seconds as each line of its input says.

It is run with one revision's files on the path, so each server is played by the clients that know its
screens. It may therefore use only what every revision since 47466b9 has in `tests.bench`.
"""

import asyncio
import json
import os
import sys
from contextlib import suppress

from tests.bench import servers
from tests.bench.costs import ROOMS
from tests.bench.rooms import open_rooms
from tests.bench.steps import step_by_step


async def main():
    async with servers.parlour() as server:
        rooms = await open_rooms(server, ROOMS)
        while line := await asyncio.to_thread(sys.stdin.readline):
            ledger = await step_by_step(server, rooms, float(line))
            result = {
                "alone": [cpu for cpu, _ in ledger.moves.samples],
                "moves": ledger.moves.count,
                "cpu": ledger.cpu,
                "bytes": ledger.bytes,
            }
            print(json.dumps(result), flush=True)


if __name__ == "__main__":
    os.sched_setaffinity(0, {servers.CLIENT_CORE})
    with suppress(KeyboardInterrupt):
        asyncio.run(main())
