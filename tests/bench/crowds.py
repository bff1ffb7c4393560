"""Many players at once: memory, key to screen, idling, and how costs grow."""

import asyncio
import sys
import time

from tests.bench import servers
from tests.bench.alone import process_per_player
from tests.bench.costs import MOVES_A_SECOND, ROOMS, echo_client
from tests.bench.report import Row, ms, percentile, spread
from tests.bench.rooms import SEATS, FreePlay, open_rooms
from tests.bench.steps import step_by_step

_ROOMS_FOR_200, _ROOMS_FOR_500, _FIRST_ROOMS = 34, 84, 2
_BRISK = (0.3, 1)


async def _warmed(server):
    """The first rooms pay for what is loaded once. Their players stay, and the memory is the baseline."""
    rooms = await open_rooms(server, _FIRST_ROOMS)
    await FreePlay(server, rooms, _BRISK).run(4)
    return rooms, server.memory()


def _each(server, rooms, baseline):
    return (server.memory() - baseline) / ((len(rooms) - _FIRST_ROOMS) * SEATS)


async def crowd(quick):
    private, resident, start = process_per_player(2 if quick else 4)
    async with servers.parlour() as server:
        rooms, baseline = await _warmed(server)
        rooms += await open_rooms(server, _ROOMS_FOR_200 - _FIRST_ROOMS)
        began, cpu, own_cpu = time.monotonic(), server.cpu(), time.process_time()
        waited = server.kept_waiting()
        play = await FreePlay(server, rooms).run(15 if quick else 50)
        seconds = time.monotonic() - began
        busy, clients_busy = (server.cpu() - cpu) / seconds, (time.process_time() - own_cpu) / seconds
        waiting = (server.kept_waiting() - waited) / seconds
        each, peak = _each(server, rooms, baseline), server.peak_memory()
    players, times = len(rooms) * SEATS, play.chat_times + play.game_times
    return [
        Row("Memory for each further player in a room", f"{each:.2f} MB", "at most 0.7 MB", each / 0.7),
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
        Row(f"Peak memory with {players} playing", f"{peak:.0f} MB", "at most 220 MB", peak / 220),
        Row(
            f"Key to screen with {players} playing",
            spread(times),
            "99th under 100 ms",
            percentile(times, 0.99) / 0.1,
        ),
        Row("The same, for the game's keys alone", spread(play.game_times)),
        Row(
            "That load",
            f"{play.moves / seconds:.0f} moves and {len(play.chat_times) / seconds:.0f} chat keys a second, "
            f"{sum(room.rounds for room in rooms)} rounds or turns; "
            f"server {busy:.0%} of its core, clients {clients_busy:.0%} of theirs",
        ),
        Row("The server waited for its core, behind other processes", f"{waiting:.0%} of that time"),
    ]


async def _idling(measure, server, echo, seconds):
    await asyncio.sleep(1 if seconds < 30 else 4)
    before = server.cpu(), echo.cpu()
    await asyncio.sleep(seconds)
    own, floor = (server.cpu() - before[0]) / seconds, (echo.cpu() - before[1]) / seconds
    result = f"{own:.2%} of a core, {own - floor:+.2%} on the echo's {floor:.2%}"
    return Row(measure, result, "under +1%", (own - floor) / 0.01)


async def idle(quick):
    # Thirty seconds hold a whole number of keepalives and of a clock's ticks.
    seconds, players = 10 if quick else 30, _ROOMS_FOR_200 * SEATS
    async with servers.parlour() as server, servers.echo() as echo:
        rooms = await open_rooms(server, _ROOMS_FOR_200, start=False)
        for _ in range(players):
            await echo_client(echo)
        in_lobbies = await _idling(f"{players} idle players, in lobbies", server, echo, seconds)
        for room in rooms:
            await room.start()
        return [
            in_lobbies,
            await _idling(f"{players} idle players, under a game's clock", server, echo, seconds),
        ]


async def _at_size(count, quick):
    async with servers.parlour() as server:
        rooms, baseline = await _warmed(server)
        rooms += await open_rooms(server, count - _FIRST_ROOMS)
        # Brisk play takes the games past their openings. Then the beats that it started run out.
        await FreePlay(server, rooms, _BRISK).run(4 if quick else 8)
        await asyncio.sleep(8)
        ledger = await step_by_step(server, rooms, 10 if quick else 30, MOVES_A_SECOND)
        return count * SEATS, ledger, _each(server, rooms, baseline)


async def scale(quick):
    sizes = [await _at_size(count, quick) for count in (ROOMS, _ROOMS_FOR_200 if quick else _ROOMS_FOR_500)]

    def growth(measure, cost, show, judged=True):
        few, many = (cost(*size) for size in sizes)
        row = Row(
            f"From {sizes[0][0]} to {sizes[1][0]} players: {measure}",
            f"{show(few)} to {show(many)}, {many / few - 1:+.0%}",
        )
        if judged:
            row.target, row.share = "under +25%", many / few / 1.25
        return row

    return [
        growth("memory for each further player", lambda _, __, each: each, "{:.2f} MB".format),
        growth("CPU for a move", lambda _, ledger, __: ledger.moves.cpu, ms),
        growth(
            "all CPU, for a player and a second",
            lambda players, one, _: one.cpu / one.seconds / players,
            ms,
            judged=False,
        ),
        growth(
            "all CPU, divided by the moves", lambda _, one, __: one.cpu / one.moves.count, ms, judged=False
        ),
        Row(
            "Moves a second at each size",
            " and ".join(f"{one.moves.count / one.seconds:.1f}" for _, one, _ in sizes),
        ),
    ]


async def hold(seconds, quick):
    """The crowd's load and nothing else, for a profiler."""
    async with servers.parlour() as server:
        rooms = await open_rooms(server, ROOMS if quick else _ROOMS_FOR_200)
        print(f"Playing for {seconds} s: py-spy record --pid {server.pid}", file=sys.stderr, flush=True)
        play = await FreePlay(server, rooms).run(seconds)
    return [
        Row(f"Key to screen with {len(rooms) * SEATS} playing", spread(play.chat_times + play.game_times))
    ]
