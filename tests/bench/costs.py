"""What one connection, one keystroke and one move cost, beside the echo."""

import asyncio
import time
from collections import Counter
from statistics import fmean

from tests.bench import servers
from tests.bench.client import Client
from tests.bench.echo import GREETING
from tests.bench.player import BACKSPACE, Player
from tests.bench.report import Row, against_echo, ms
from tests.bench.rooms import SEATS, open_rooms
from tests.bench.steps import step_by_step

ROOMS = 8
_LARGE_ROOMS, _LARGE_TABLE = 4, 20
_KEY_GAP = 0.01
_TEXT = "Supercalifragilistic"
_WARM_UP = 5
_measured = {}


async def echo_client(server):
    client = await Client().connect(server)
    await client.until(lambda: GREETING in client.screen.rows[0])
    return client


async def _first_screen(server):
    client = await Client().connect(server)
    await client.expect("door.name")


async def connect(quick):
    count, spent = 20 if quick else 60, Counter()
    async with servers.parlour() as server, servers.echo() as echo:
        for at in range(-_WARM_UP, count):
            # In turns, so that a change in the machine's speed falls on both.
            for one, arrive in ((server, _first_screen), (echo, echo_client)):
                before = one.cpu()
                await arrive(one)
                # Long enough for a repaint on Textual's own timers.
                await asyncio.sleep(0.04)
                await one.at_rest()
                spent[one] += (one.cpu() - before) * (at >= 0)
    return [
        against_echo(
            "CPU from connecting to the first screen", spent[server] / count, spent[echo] / count, 12
        )
    ]


async def _type(server, clients):
    """CPU seconds and bytes for each key. One client types at a time, each in its turn."""
    await server.at_rest()
    cpu, size = server.cpu(), sum(client.received for client in clients)
    for letter in _TEXT:
        for client in clients:
            await client.press(letter, lambda client=client, had=client.received: client.received > had)
            await asyncio.sleep(max(0, client.pressed_at + _KEY_GAP - time.monotonic()))
    await server.at_rest()
    keys = len(_TEXT) * len(clients)
    return (server.cpu() - cpu) / keys, (sum(client.received for client in clients) - size) / keys


async def _keystrokes(server, echo, passes):
    """In games that wait for an answer, with their clocks running."""
    rooms = await open_rooms(server, 2)
    players = [player for room in rooms for player in room.players]
    typists = [player for player in players if player.may_chat()]
    echoes = [await echo_client(echo) for _ in typists]
    for player in typists:
        await player.press("t", player.in_chat)
    results = []
    for _ in range(passes + 1):
        results.append((*await _type(server, typists), (await _type(echo, echoes))[0]))
        for player in typists:
            await player.press(BACKSPACE * len(_TEXT), lambda player=player: not player.draft())
    for player in players:
        player.abort()
    return [sum(column) / passes for column in zip(*results[1:], strict=True)]


async def six_terminals(quick):
    """A keystroke's CPU and bytes, the echo's CPU, and the moves. Other sections compare with it."""
    if quick not in _measured:
        async with servers.parlour() as server, servers.echo() as echo:
            before = await _keystrokes(server, echo, 1 if quick else 2)
            rooms = await open_rooms(server, ROOMS)
            ledger = await step_by_step(server, rooms, 15 if quick else 45)
            for player in (player for room in rooms for player in room.players):
                player.abort()
            # On both sides of the moves, since a shared machine's speed drifts.
            after = await _keystrokes(server, echo, 1 if quick else 2)
            _measured[quick] = *map(fmean, zip(before, after, strict=True)), ledger
    return _measured[quick]


async def moves_at(table, rooms, quick):
    async with servers.parlour() as server:
        return await step_by_step(server, await open_rooms(server, rooms, table), 10 if quick else 30)


async def play(quick):
    key, size, floor, ledger = await six_terminals(quick)
    moves, selections = ledger.moves, ledger.selections
    return [
        against_echo("CPU for a keystroke in chat", key, floor, 7),
        Row("Bytes for a keystroke in chat", f"{size:.0f}", "at most 300", size / 300),
        against_echo("CPU for a move, stored and shown to six terminals", moves.cpu, floor, 8),
        Row(
            "Bytes for a move, to all six",
            f"{moves.bytes / 1000:.1f} KB",
            "at most 20 KB",
            moves.bytes / 20_000,
        ),
        Row(
            "Selecting keys before a move",
            f"{selections.count / moves.count:.1f} a move, at {ms(selections.cpu)} "
            f"and {selections.bytes / 1000:.1f} KB each",
        ),
        Row("Beats and clocks between moves", f"{ms(ledger.timers_cpu / moves.count)} a move"),
        against_echo(
            "CPU for a move with its selecting keys, beats and clocks", ledger.cpu / moves.count, floor
        ),
        Row("Bytes for the same", f"{ledger.bytes / moves.count / 1000:.1f} KB"),
        Row(f"Played for this by {ROOMS * SEATS} players", str(ledger)),
    ]


async def twenty(quick):
    *_, six = await six_terminals(quick)
    large = await moves_at((Player,) * _LARGE_TABLE, _LARGE_ROOMS, quick)
    each, at_six = large.moves.cpu / _LARGE_TABLE, six.moves.cpu / SEATS
    return [
        Row(
            f"CPU for a move at a table of {_LARGE_TABLE}, for each player",
            f"{ms(each)}, {each / at_six:.2f} times the {ms(at_six)} at six",
            "at most 1.25 times",
            each / at_six / 1.25,
        ),
        Row(f"Played for this by {_LARGE_ROOMS * _LARGE_TABLE} players", str(large)),
    ]
