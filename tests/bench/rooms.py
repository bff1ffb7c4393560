"""Rooms of six, and the free play in which each player keeps a human pace."""

import asyncio
import random
import time

from tests.bench.player import ENTER, Player
from tests.bench.screen import phrase
from tests.bench.servers import Invalid

NAMES = ("Ada", "Bruno", "Chloe", "Dmitri", "Esther", "Farid")
SEATS = len(NAMES)
GAMES = ("profiler", "caractere")
KEY_SECONDS = 0.2
# The same key twice within a quarter of a second can be taken for a slip, and ignored.
SLIP_SECONDS = 0.3
_CHAT_EVERY = 30
_LINES = ("surely not that one", "I would have said the same", "that is so like you, honestly")
_OPENING_AT_ONCE = 4


class Room:
    def __init__(self, game):
        self.game = game
        self.players = [Player(name) for name in NAMES]
        self.rounds = 0
        """Rounds of Profiler or turns of Caractère played to their end."""
        self._title = None

    async def open(self, server, port=None):
        host, *guests = self.players
        await host.arrive(server, port=port)
        host.send("n")
        code = (await host.until(lambda: phrase("room_code").search(host.screen.rows[0])))[1]
        if self.game != GAMES[0]:
            host.send("1")
        await asyncio.gather(*(guest.arrive(server, code.lower(), port) for guest in guests))

    async def start(self):
        self.players[0].send("s")
        for player in self.players:
            await player.expect(f"{self.game}.title")
        self.follow()

    def follow(self):
        found = phrase(f"{self.game}.title").search(self.players[0].screen.rows[0])
        if found and found[0] != self._title:
            self.rounds += self._title is not None
            self._title = found[0]

    def received(self):
        return sum(player.received for player in self.players)


async def open_rooms(server, count, *, port=None, start=True):
    """Half for each game."""
    rooms = [Room(GAMES[at % len(GAMES)]) for at in range(count)]
    turns = asyncio.Semaphore(_OPENING_AT_ONCE)

    async def open_one(room):
        async with turns:
            await room.open(server, port)

    await asyncio.gather(*map(open_one, rooms))
    # Only now, or the first rooms' clocks could run out while the last are filling.
    await asyncio.gather(*(room.start() for room in rooms if start))
    return rooms


class FreePlay:
    """Everyone plays and chats at once. `think` is the range of seconds before an answer."""

    def __init__(self, server, rooms, think=(1, 5)):
        self.chat_times, self.game_times = [], []
        self.moves = 0
        self._server, self._rooms, self._think = server, rooms, think

    async def run(self, seconds, done=lambda: False):
        counters, deadline = self._server.counters, time.monotonic() + seconds
        before = counters["moves"]

        def going():
            return time.monotonic() < deadline and not done()

        await asyncio.gather(*(self._play(room, one, going) for room in self._rooms for one in room.players))
        self.moves = counters["moves"] - before
        if not self.moves or counters["refused"] > self.moves / 20:
            raise Invalid(f"{self.moves} moves were accepted and {counters['refused']} refused")
        return self

    async def _play(self, room, player, going):
        chat_at = time.monotonic() + random.uniform(0, _CHAT_EVERY)
        answer_at = None
        while going():
            await asyncio.sleep(random.uniform(0.5, 1.5) * KEY_SECONDS)
            room.follow()
            now = time.monotonic()
            if asked := player.wanted():
                answer_at = answer_at or now + random.uniform(*self._think)
                if now >= answer_at:
                    self.game_times.append(await player.play_key())
                    answer_at = None if asked[1] == ENTER else answer_at
                continue
            answer_at = None
            if now >= chat_at and player.may_chat():
                chat_at = now + random.uniform(0.5, 1.5) * _CHAT_EVERY
                # Cut short at the end, or the last typists would be timed on an emptying server.
                self.chat_times += await player.chat(random.choice(_LINES), KEY_SECONDS, going)
