"""What players cost while nobody does anything."""

import asyncio

from tests.bench import servers
from tests.bench.costs import ROOMS, echo_client
from tests.bench.crowds import ROOMS_FOR_200
from tests.bench.report import Row
from tests.bench.rooms import SEATS, open_rooms

# It holds one keepalive for each connection.
_SECONDS = 15


async def _idling(measure, server, echo):
    await asyncio.sleep(2)
    before = server.cpu(), echo.cpu()
    await asyncio.sleep(_SECONDS)
    own, floor = (server.cpu() - before[0]) / _SECONDS, (echo.cpu() - before[1]) / _SECONDS
    result = f"{own:.2%} of a core, {own - floor:+.2%} on the echo's {floor:.2%}"
    return Row(measure, result, "under +1%", (own - floor) / 0.01)


async def idle(quick):
    count = ROOMS if quick else ROOMS_FOR_200
    players = count * SEATS
    async with servers.parlour() as server, servers.echo() as echo:
        rooms = await open_rooms(server, count, start=False)
        for _ in range(players):
            await echo_client(echo)
        in_lobbies = await _idling(f"{players} idle players, in lobbies", server, echo)
        for room in rooms:
            await room.start()
        return [in_lobbies, await _idling(f"{players} idle players, under a game's clock", server, echo)]
