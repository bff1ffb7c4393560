"""Many players at once: memory, key to screen, garbage collection, and how costs grow."""

import asyncio
import sys

from tests.bench import servers
from tests.bench.alone import process_per_player
from tests.bench.costs import ROOMS, six_terminals
from tests.bench.report import Row, key_to_screen, ms, spread
from tests.bench.rooms import BRISK, MIXED, SEATS, TERMINALS, FreePlay, Room, open_rooms
from tests.bench.steps import step_by_step
from tests.bench.visits import leave

ROOMS_FOR_200, _ROOMS_FOR_350, _ROOMS_FOR_500 = 34, 59, 84
_ROOMS_FOR_700, _ROOMS_FOR_1000 = 117, 167
_FIRST_ROOMS = 2
_ARRIVALS_APART = 0.25


async def warm_up(server, table=TERMINALS):
    """The first rooms pay for what is loaded once. Their players stay, and the memory is the baseline."""
    rooms = await open_rooms(server, _FIRST_ROOMS, table)
    await FreePlay(server, rooms, BRISK).run(3)
    return rooms, server.memory()


def memory_each(server, rooms, baseline):
    return (server.memory() - baseline) / ((len(rooms) - _FIRST_ROOMS) * SEATS)


async def _on_the_way(measure, server, rooms):
    """A shorter look at a smaller crowd, before more come."""
    play = await FreePlay(server, rooms).run(20)
    return Row(measure, f"{spread(play.times)}; {play.busy:.0%} of the core, {server.peak_memory():.0f} MB")


class _Turnover:
    """One room after another leaves in mid-game, and six newcomers open one in its place."""

    def __init__(self, server, rooms):
        self.replaced = 0
        self._server, self._rooms = server, rooms

    async def __call__(self, play):
        while play.going():
            old = self._rooms.pop(0)
            old.leaving = True
            await play.tables.pop(old)
            await leave(old)
            new = Room(old.game)
            await new.open(self._server, apart=_ARRIVALS_APART)
            await new.start()
            self._rooms.append(new)
            play.tables[new] = asyncio.create_task(play.play(new))
            self.replaced += SEATS


async def crowd(quick):
    private, resident, start = process_per_player(2)
    count = ROOMS_FOR_200 if quick else _ROOMS_FOR_500
    players = count * SEATS
    async with servers.parlour() as server:
        counters = server.counters
        counters["collections"] = counters["longest_collection_ns"] = 0
        rooms, baseline = await warm_up(server)
        smaller = []
        for size in () if quick else (ROOMS_FOR_200, _ROOMS_FOR_350):
            rooms += await open_rooms(server, size - len(rooms))
            smaller.append(await _on_the_way(f"Key to screen with {size * SEATS} playing", server, rooms))
        rooms += await open_rooms(server, count - len(rooms))
        play = await FreePlay(server, rooms).run(15 if quick else 40)
        each, peak = memory_each(server, rooms, baseline), server.peak_memory()
        turnover = _Turnover(server, rooms)
        restless = await FreePlay(server, rooms).run(8 if quick else 25, meanwhile=turnover)
        longest = counters["longest_collection_ns"] / 1e9
        collections = counters["collections"]
    return [
        *smaller,
        key_to_screen(f"Key to screen with {players} playing", play.times, 0.05),
        Row("The same, for the game's keys alone", spread(play.game_times)),
        Row("From one player's line of chat to another's screen", spread(play.heard_times, "lines")),
        Row("That load", f"{play.load}; {sum(room.rounds for room in rooms)} rounds or turns"),
        Row(f"Peak memory with {players} playing", f"{peak:.0f} MB", "under 300 MB", peak / 300),
        Row("Memory for each further player in a room", f"{each:.2f} MB", "at most 0.35 MB", each / 0.35),
        Row(
            "The same, beside a process per player",
            f"1/{private / each:.0f}",
            "at most 1/30",
            30 * each / private,
        ),
        Row(
            "A process per player",
            f"{private:.0f} MB private, {resident:.0f} MB resident, {ms(start)} to start",
        ),
        Row(f"Key to screen while {turnover.replaced} more come and go", spread(restless.times)),
        Row(
            "Longest garbage collection, from the first arrival to the end of that",
            f"{ms(longest)}, of {collections:,}",
            "under 50 ms",
            longest / 0.05,
        ),
    ]


async def thousand(quick):
    count = ROOMS_FOR_200 if quick else _ROOMS_FOR_1000
    async with servers.parlour() as server:
        rooms = await open_rooms(server, ROOMS if quick else _ROOMS_FOR_700, MIXED)
        measure = f"Key or tap to screen with {len(rooms) * SEATS} playing, half in browsers"
        smaller = await _on_the_way(measure, server, rooms)
        rooms += await open_rooms(server, count - len(rooms), MIXED)
        play = await FreePlay(server, rooms).run(15 if quick else 30)
        peak = server.peak_memory()
    playing = f"{count * SEATS:,} playing, half in browsers"
    return [
        smaller,
        key_to_screen(f"Key or tap to screen with {playing}", play.times, 0.1),
        Row("The same, for the game's keys and taps alone", spread(play.game_times)),
        Row("From one player's line of chat to another's screen", spread(play.heard_times, "lines")),
        Row("That load", play.load),
        Row(f"Peak memory with {playing}", f"{peak:.0f} MB", "under 1 GB", peak / 1000),
    ]


async def scale(quick):
    *_, few = await six_terminals(quick)
    count = ROOMS_FOR_200 if quick else _ROOMS_FOR_500
    async with servers.parlour() as server:
        # In games, their clocks would tick during nearly every move, and none could be measured alone.
        waiting = await open_rooms(server, count - ROOMS, start=False)
        many = await step_by_step(server, await open_rooms(server, ROOMS), 10 if quick else 25, waiting)
    growth = many.moves.cpu / few.moves.cpu
    return [
        Row(
            f"From {ROOMS * SEATS} to {count * SEATS} players: CPU for a move",
            f"{ms(few.moves.cpu)} to {ms(many.moves.cpu)}, {growth - 1:+.0%}",
            "under +25%",
            growth / 1.25,
        ),
        Row("Played for this", str(many)),
    ]


async def hold(seconds, quick):
    """The crowd's load and nothing else, for a profiler."""
    async with servers.parlour() as server:
        rooms = await open_rooms(server, ROOMS if quick else _ROOMS_FOR_500)
        print(f"Playing for {seconds} s: py-spy record --pid {server.pid}", file=sys.stderr, flush=True)
        play = await FreePlay(server, rooms).run(seconds)
    return [
        Row(f"Key to screen with {len(rooms) * SEATS} playing", spread(play.times)),
        Row("That load", play.load),
    ]
