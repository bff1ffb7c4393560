"""Many rooms whose daily cards turn at the same minute, beside people who are playing live."""

import asyncio
import sqlite3
import time
from contextlib import closing
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from engine.daily.schedule import Schedule
from server.store import tables
from server.store.database import SERVER_DATABASE
from tests.bench import servers
from tests.bench.crowds import ROOMS_FOR_200
from tests.bench.report import Row, ms, spread
from tests.bench.rooms import NAMES, SEATS, FreePlay, open_rooms
from tests.inprocess import HandClock, Parlour
from tests.server.daily.days import daily, do_task, wake_at
from tests.server.sessions.evening import code, visit

_DAY = 24 * 3600
_DAYS_PLAYED, _PEOPLE = 11, 9
_LONGEST_WAIT = 180


def write_room(folder):
    """Nine have played every day, so its next turn closes a card and erases another. Gives its code."""
    began = time.time() - (_DAYS_PLAYED + 1) * _DAY
    parlour = Parlour(folder, clock=HandClock(began), max_requests_per_minute=10**6)
    links = [visit(parlour, NAMES[0], key=NAMES[0])]
    links[0].new_room("en")
    room = code(links[0])
    links += [visit(parlour, name, room, key=name) for name in NAMES[1:_PEOPLE]]
    daily(links[0]).switch_on(Schedule(tuple(range(7)), zone="Europe/Paris"))
    for day in range(_DAYS_PLAYED):
        wake_at(parlour, began + day * _DAY)
        for link in links:
            while do_task(link):
                pass
    for link in links:
        link.close()
    parlour.crash()
    return room


def copy_room(db, source, room, count):
    """The copies are not due yet."""
    db.execute("ATTACH ? AS source", (str(source / SERVER_DATABASE),))
    with db:
        for letters in islice(product("BCDFGHJKLMNPQRST", repeat=3), count):
            for table in (tables.ROOMS, tables.MEMORIES, tables.DAILY_CARDS):
                changed = {"code": ":new", "due": "NULL", "room": "replace(room, :old, :new)"}
                values = ", ".join(changed.get(column, column) for column in table.columns)
                columns = ", ".join(table.columns)
                db.execute(
                    f"INSERT INTO {table.name} ({columns}) SELECT {values} FROM source.{table.name}",
                    {"old": room, "new": "BBB" + "".join(letters)},
                )
    db.execute("DETACH source")


async def daily_cards(quick):
    count, tables_live = (200, 4) if quick else (2000, ROOMS_FOR_200)
    async with servers.parlour(PARLOUR_MAX_ROOMS="3000") as server:
        command = psutil.Process(server.pid).cmdline()
        data = Path(command[command.index("--data-dir") + 1])
        with TemporaryDirectory() as name, closing(sqlite3.connect(data / SERVER_DATABASE, timeout=30)) as db:
            copy_room(db, Path(name), write_room(Path(name)), count)
            rooms = await open_rooms(server, tables_live)
            quiet = await FreePlay(server, rooms).run(10)
            minute = (time.time() + 5) // 60 * 60 + 60
            with db:
                db.execute("UPDATE rooms SET due = ? WHERE code LIKE 'BBB%'", (minute,))
            await FreePlay(server, rooms).run(minute - time.time() - 1)
            memory, cpu, finished = server.memory(), server.cpu(), []

            async def watch(play):
                while play.going():
                    await asyncio.sleep(0.25)
                    if not db.execute("SELECT 1 FROM rooms WHERE due <= ? LIMIT 1", (minute,)).fetchall():
                        finished.append(time.time() - minute)

            began = time.monotonic()
            play = await FreePlay(server, rooms).run(_LONGEST_WAIT, lambda: bool(finished), watch)
            extra = server.cpu() - cpu - quiet.busy * (time.monotonic() - began)
            [(turned,)] = db.execute("SELECT count(*) FROM daily_cards WHERE turned >= ?", (minute,))
            grown = server.memory() - memory
    if turned != count or not finished:
        raise servers.Invalid(f"{turned} of {count} cards turned")
    playing = f"{len(rooms) * SEATS} playing"
    return [
        Row(
            f"{count:,} daily cards that turn at one minute",
            f"{finished[0]:.0f} s",
            "within 60 s",
            finished[0] / 60,
        ),
        Row(
            f"Key to screen meanwhile, with {playing}",
            spread(play.times),
            "worst under 100 ms",
            max(play.times) / 0.1,
        ),
        Row("The same, before the turns", spread(quiet.times)),
        Row("That load", play.load),
        Row("CPU for a turn, and memory gained over them all", f"{ms(extra / count)}, {grown:+.0f} MB"),
    ]
