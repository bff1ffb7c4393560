"""Many players at once: how soon a table sees a move, memory, garbage collection, and how costs grow."""

import asyncio
import sys

from tests.bench import servers
from tests.bench.alone import process_per_player
from tests.bench.costs import ROOMS, six_terminals
from tests.bench.report import Row, ms, spread, to_last_player
from tests.bench.rooms import BRISK, MIXED, SEATS, TERMINALS, FreePlay, Room, open_rooms
from tests.bench.steps import step_by_step
from tests.bench.visits import leave

ROOMS_FOR_200, _ROOMS_FOR_500 = 34, 84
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


async def _play(server, rooms, quick):
    return await FreePlay(server, rooms).run(10 if quick else 40, lead_in=10 if quick else 45)


def _rows(playing, server, play, target=None):
    return [
        to_last_player(playing, play.move_times, target),
        Row("A player's own key or tap, meanwhile", spread(play.times)),
        Row("That load", f"{play.load}; peak memory {server.peak_memory():.0f} MB"),
    ]


def _longest_collection(measure, server):
    longest, server.counters["longest_collection_ns"] = server.counters["longest_collection_ns"] / 1e9, 0
    return Row(measure, ms(longest), "under 50 ms", longest / 0.05)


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
            self._rooms.append(new)
            play.tables[new] = asyncio.create_task(play.play(new))
            self.replaced += SEATS


async def crowd(quick):
    private, resident, start = process_per_player(2)
    rows = []
    async with servers.parlour() as server:
        server.counters["longest_collection_ns"] = 0
        rooms, baseline = await warm_up(server)
        for size in (ROOMS, ROOMS_FOR_200) if quick else (ROOMS, ROOMS_FOR_200, _ROOMS_FOR_500):
            rooms += await open_rooms(server, size - len(rooms), start=False)
            rows += _rows(f"{size * SEATS} at terminals", server, await _play(server, rooms, quick))
        each = memory_each(server, rooms, baseline)
        turnover = _Turnover(server, rooms)
        restless = await FreePlay(server, rooms).run(8 if quick else 25, meanwhile=turnover, lead_in=10)
        return [
            *rows,
            to_last_player(f"{turnover.replaced} more coming and going", restless.move_times),
            _longest_collection("Longest garbage collection, from the first arrival to here", server),
            Row("Memory for each further player", f"{each:.2f} MB", "at most 0.35 MB", each / 0.35),
            Row(
                "A process per player, for comparison",
                f"{private:.0f} MB private, {resident:.0f} MB resident, {ms(start)} to start",
            ),
        ]


async def _half_in_browsers(count, quick, target=None):
    async with servers.parlour() as server:
        server.counters["longest_collection_ns"] = 0
        play = await _play(server, await open_rooms(server, count, MIXED, start=False), quick)
        peak = server.peak_memory()
        return [
            *_rows(f"{count * SEATS:,} playing, half in browsers", server, play, target),
            _longest_collection("Longest garbage collection, from the first arrival", server),
            Row("Peak memory", f"{peak:.0f} MB", "under 1 GB", peak / 1000),
        ]


async def seven_hundred(quick):
    return await _half_in_browsers(ROOMS if quick else _ROOMS_FOR_700, quick)


async def thousand(quick):
    return await _half_in_browsers(ROOMS_FOR_200 if quick else _ROOMS_FOR_1000, quick, 0.1)


async def two_thousand(quick):
    return await _half_in_browsers(_ROOMS_FOR_500 if quick else 2 * _ROOMS_FOR_1000, quick)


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
        rooms = await open_rooms(server, ROOMS if quick else _ROOMS_FOR_500, start=False)

        async def announce(_):
            print(f"Playing for {seconds} s: py-spy record --pid {server.pid}", file=sys.stderr, flush=True)

        play = await FreePlay(server, rooms).run(seconds, meanwhile=announce, lead_in=10 if quick else 45)
        return _rows(f"{len(rooms) * SEATS} at terminals", server, play)
