"""Rooms of players, and the free play in which each keeps a human pace."""

import asyncio
import random
import time
from string import ascii_lowercase

from tests.bench.browser import Browser
from tests.bench.moves import times_to_last_player
from tests.bench.player import Player
from tests.bench.screen import phrase
from tests.bench.servers import Invalid

NAMES = (
    *("Ada", "Bruno", "Chloe", "Dmitri", "Esther", "Farid", "Greta", "Hugo", "Ines", "Jonas"),
    *("Keiko", "Lars", "Mina", "Noor", "Oscar", "Paula", "Quentin", "Rosa", "Sami", "Tilda"),
)
SEATS = 6
TERMINALS, BROWSERS, MIXED = (Player,) * SEATS, (Browser,) * SEATS, (Player, Browser) * (SEATS // 2)
GAMES = ("profiler", "caractere")
KEY_SECONDS = 0.2
BRISK = (0.3, 1)
# The same key twice within a quarter of a second can be taken for a slip, and ignored.
SLIP_SECONDS = 0.3
LINES = ("surely not that one", "I would have said the same", "that is so like you, honestly")
_CHAT_EVERY = 30
_OPENING_AT_ONCE = 4
_STARTING_SHARE = 0.8


class Room:
    def __init__(self, game, table=TERMINALS):
        self.game, self.code = game, ""
        # Different at each table, or the rooms would share drawings that real ones could not.
        names = random.sample(NAMES, len(table))
        self.players = [kind(name) for kind, name in zip(table, names, strict=True)]
        self.rounds = 0
        """Rounds of Profiler or turns of Caractère played to their end."""
        self.started = self.leaving = False
        self._title = None

    async def open(self, server, port=None, *, apart=0):
        """`apart` is the seconds between two guests."""
        host, *guests = self.players
        self.code = await host.open_room(server, self.game, port)

        async def arrive(at, guest):
            await asyncio.sleep(at * apart)
            await guest.arrive(server, self.code, port)

        await asyncio.gather(*(arrive(at, guest) for at, guest in enumerate(guests)))

    async def start(self):
        self.started = True
        await self.players[0].start_game()
        for player in self.players:
            await player.until(lambda player=player: self._round_of(player))
        self.follow()

    def _round_of(self, player):
        found = phrase(f"{self.game}.title").search(player.title())
        return found and found[0]

    def follow(self):
        if (title := self._round_of(self.players[0])) and title != self._title:
            self.rounds += self._title is not None
            self._title = title

    def received(self):
        return sum(player.received for player in self.players)


async def open_rooms(server, count, table=TERMINALS, *, port=None, start=True):
    """Half for each game."""
    rooms = [Room(GAMES[at % len(GAMES)], table) for at in range(count)]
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
        self.move_times = []
        """From a move until the last player at its table is shown it."""
        self.moves = 0
        self.load = ""
        self._played = []
        self._server, self._rooms, self._think = server, rooms, think

    @property
    def times(self):
        return self.chat_times + self.game_times

    async def run(self, seconds, done=lambda: False, meanwhile=None, *, lead_in=0):
        """`meanwhile` is run beside the play, and given this object.

        Nothing is measured in the seconds of `lead_in`. Rooms that are still in their lobbies start at random
        during it: started together, they would all vote, and then all rest, at the same time.
        """
        server, began = self._server, time.monotonic() + lead_in

        def totals():
            counts = server.counters["moves"], server.counters["refused"]
            return *counts, server.cpu(), server.kept_waiting(), time.process_time()

        self.going = lambda: time.monotonic() < began + seconds and not done()
        self.tables = {room: asyncio.create_task(self.play(room, lead_in)) for room in self._rooms}
        await asyncio.sleep(lead_in)
        self.chat_times.clear()
        self.game_times.clear()
        before, server.counters["following"] = totals(), True
        if meanwhile:
            await meanwhile(self)
        await asyncio.gather(*self.tables.values())
        self.moves, refused, *spent = (now - then for now, then in zip(totals(), before, strict=True))
        if not self.moves or refused > self.moves / 20:
            raise Invalid(f"{self.moves} moves were accepted and {refused} refused")
        took = time.monotonic() - began
        self.busy, waiting, clients = (part / took for part in spent)
        self.load = (
            f"{self.moves / took:.0f} moves and {len(self.chat_times) / took:.0f} chat keys a second; "
            f"server {self.busy:.0%} of its core and {waiting:.0%} waiting for it, "
            f"clients {clients:.0%} of theirs"
        )
        server.counters["following"] = False
        self.move_times = await times_to_last_player(server, self._played)
        return self

    async def play(self, room, starts_within=0):
        if not room.started:
            await asyncio.sleep(random.uniform(0, starts_within * _STARTING_SHARE))
            await room.start()
        self._played.append(room)
        await asyncio.gather(*(self._play(room, player) for player in room.players))

    async def _play(self, room, player):
        def going():
            return self.going() and not room.leaving

        chat_at = time.monotonic() + random.uniform(0, _CHAT_EVERY)
        answer_at = None
        while going():
            await asyncio.sleep(random.uniform(0.5, 1.5) * KEY_SECONDS)
            if player is room.players[0]:
                room.follow()
            now = time.monotonic()
            if asked := player.wanted():
                answer_at = answer_at or now + random.uniform(*self._think)
                if now >= answer_at:
                    self.game_times.append(await player.play_key())
                    answer_at = None if asked.last else answer_at
                continue
            answer_at = None
            if now >= chat_at and player.may_chat():
                chat_at = now + random.uniform(0.5, 1.5) * _CHAT_EVERY
                # With an ending of its own, or rooms would share drawings that real ones could not.
                line = random.choice(LINES)[:-2] + "".join(random.choices(ascii_lowercase, k=2))
                # Cut short at the end, or the last typists would be timed on an emptying server.
                times = await player.chat(line, KEY_SECONDS, going)
                self.chat_times += times
