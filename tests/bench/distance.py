"""Play from far away, through a proxy that holds everything back."""

import asyncio
from collections import deque

from tests.bench import servers
from tests.bench.report import Row, percentile, spread
from tests.bench.rooms import BRISK, GAMES, FreePlay, open_rooms

_ROUND_TRIP = 0.2
_LONGEST_ROUND = 90


class _End(asyncio.Protocol):
    """What arrives here leaves by the other end half a round trip later, in order."""

    def __init__(self, port=None, other=None):
        self._port, self._other, self._queue = port, other, deque()

    def connection_made(self, transport):
        self.transport = transport
        if self._other is None:
            transport.pause_reading()
            self._task = asyncio.create_task(self._reach_server())

    async def _reach_server(self):
        loop = asyncio.get_running_loop()
        _, self._other = await loop.create_connection(lambda: _End(other=self), "127.0.0.1", self._port)
        self.transport.resume_reading()

    def data_received(self, data):
        self._queue.append(data)
        asyncio.get_running_loop().call_later(_ROUND_TRIP / 2, self._pass_on)

    def _pass_on(self):
        data = self._queue.popleft()
        if not self._other.transport.is_closing():
            self._other.transport.write(data)

    def connection_lost(self, exc):
        if self._other:
            self._other.transport.close()


async def distance(quick):
    async with servers.parlour() as server:
        proxy = await asyncio.get_running_loop().create_server(lambda: _End(server.port), "127.0.0.1", 0)
        try:
            rooms = await open_rooms(server, len(GAMES), port=proxy.sockets[0].getsockname()[1])

            def finished():
                return (any if quick else all)(room.rounds for room in rooms)

            play = await FreePlay(server, rooms, BRISK).run(_LONGEST_ROUND, finished)
        finally:
            proxy.close()
    times, trip = play.times, f"With a {_ROUND_TRIP * 1000:.0f} ms round trip"
    late = (percentile(times, 0.99) - _ROUND_TRIP) / 0.1
    played = f"{rooms[0].rounds} of Profiler and {rooms[1].rounds} of Caractère, in {play.moves} moves"
    return [
        Row(f"{trip}: key to screen", spread(times), "99th under the trip and 100 ms", late),
        Row(
            f"{trip}: rounds or turns completed",
            played,
            "one at least" if quick else "one of each",
            0 if finished() else 2,
        ),
    ]
