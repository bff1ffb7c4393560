"""What a browser costs, beside a terminal."""

import gzip
import re

import aiohttp

from tests.bench import servers
from tests.bench.browser import Browser
from tests.bench.costs import ROOMS, moves_at, six_terminals
from tests.bench.crowds import ROOMS_FOR_200, memory_each, warm_up
from tests.bench.report import Row, ms
from tests.bench.rooms import BRISK, BROWSERS, TERMINALS, FreePlay, open_rooms

_LINKED = re.compile(rb"""(?:src=|href=|url\()["']?(/[^"') ]+)""")


async def _first_load(server):
    """Bytes with their headers: the page, all that it links to, and what the socket says first."""
    paths, size = ["/"], 0
    async with aiohttp.ClientSession(auto_decompress=False, headers={"Accept-Encoding": "gzip"}) as http:
        for path in paths:
            async with http.get(server.url + path, raise_for_status=True) as response:
                body = await response.read()
            size += len(body) + sum(len(name) + len(value) + 4 for name, value in response.raw_headers)
            if response.content_type in ("text/html", "text/css"):
                linked = {link.decode() for link in _LINKED.findall(gzip.decompress(body))}
                paths += linked - set(paths)
    browser = Browser("")
    browser.url = server.url
    await browser.connect()
    await browser.close()
    return size + browser.received, len(paths)


async def _memory_each(table, quick):
    async with servers.parlour() as server:
        rooms, baseline = await warm_up(server, table)
        rooms += await open_rooms(server, (ROOMS if quick else ROOMS_FOR_200) - len(rooms), table)
        await FreePlay(server, rooms, BRISK).run(4)
        return memory_each(server, rooms, baseline)


async def browsers(quick):
    *_, terminals = await six_terminals(quick)
    ledger = await moves_at(BROWSERS, ROOMS, quick)
    memory, terminal_memory = [await _memory_each(table, quick) for table in (BROWSERS, TERMINALS)]
    async with servers.parlour() as server:
        size, files = await _first_load(server)
    cpu = ledger.moves.cpu
    return [
        Row(
            "CPU for a move, stored and shown to six browsers",
            f"{ms(cpu)}, {cpu / terminals.moves.cpu:.2f} times six terminals'",
            "at most 1 times",
            cpu / terminals.moves.cpu,
        ),
        Row("The same, with its beats and clocks", ms(ledger.cpu / ledger.moves.count)),
        Row("Bytes for a move, to all six browsers", f"{ledger.moves.bytes / 1000:.1f} KB"),
        Row("Played for this", str(ledger)),
        Row(
            "Memory for each further player in a browser",
            f"{memory:.2f} MB, beside {terminal_memory:.2f} MB at a terminal",
            "no more",
            memory / terminal_memory,
        ),
        Row(
            "A browser's first load, compressed",
            f"{size / 1000:.1f} KB, in {files} files and the socket's first message",
            "under 60 KB",
            size / 60_000,
        ),
    ]
