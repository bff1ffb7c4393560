"""`parlour`: both games on this terminal, through the same hub and screens as over SSH."""

import asyncio
import codecs
import signal
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from io import BufferedReader
from typing import Any, cast

from decks.library import load_library
from server.base.errors import CommandError
from server.base.log import log, where
from server.doors.line_buffer import WIPE, LineBuffer, can_erase
from server.sessions.hub import Hub
from server.sessions.session import Session
from server.settings.config import Config
from server.store.database import DECKS, LOCAL_DATABASE
from server.store.store import Store
from tui.model import preferences
from tui.model.flow import Flow
from tui.pages.root import new_flow
from tui.plain import PLAIN, Plain, converse
from tui.screen.app import MOUSE_OFF, ParlourApp
from tui.screen.medium import SCREEN

_CLEAR = "\x1b[H\x1b[2J"
_LINES_AHEAD = 100


def play(config: Config, environ: Mapping[str, str], plain: bool) -> int:
    # A log line would land in the middle of the screen, which says what went wrong in its own words.
    log.disabled = True
    terminal = sys.stdin.isatty() and sys.stdout.isatty() and environ.get("TERM") != "dumb"
    with suppress(KeyboardInterrupt, BrokenPipeError):
        asyncio.run(_play(config, environ, plain or not terminal))
    return 0


async def _play(config: Config, environ: Mapping[str, str], plain: bool) -> None:
    folder = config.folder(local=True)
    with closing(Store(folder / LOCAL_DATABASE)) as store:
        library = load_library(folder / DECKS, config.deck_files)
        for problem in library.problems:
            print(f"Deck skipped: {problem}", file=sys.stderr)
        hub = Hub(store, library.decks, config)
        await hub.expiry.close_recaps()
        table = Session.local(hub)
        await table.begin()
        flow = new_flow(table, PLAIN if plain else SCREEN, preferences.guess(environ))
        if library.problems and not plain:
            flow.message = flow.words("notice.deck_skipped")
        # Leave as if asked to, so that the terminal gets its settings back and keeps no secret. Having a
        # handler also makes every signal wake the loop, or a resize could go unseen until the next key.
        with suppress(NotImplementedError):
            for number in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, table.close)
        try:
            await (_line_by_line(flow, environ.get("TERM", "")) if plain else _full_screen(flow))
        finally:
            hub.stop()
            await hub.settled()


class _LocalApp(ParlourApp):
    def exit(self, *arguments: Any, **options: Any) -> None:
        # A terminal with no alternate screen would keep the last page, and any secret on it.
        self.write(_CLEAR)
        super().exit(*arguments, **options)


async def _full_screen(flow: Flow) -> None:
    errors: list[Exception] = []
    await _LocalApp(flow, errors.append).run_async(mouse=False)
    flow.link.close()
    print(MOUSE_OFF + flow.farewell())
    if errors:
        raise CommandError(f"the screen failed: {where(errors[0])}")


def _read_input() -> Iterator[bytes]:
    """Standard input as it comes, in UTF-8."""
    # Not the descriptor, which on Windows gives a console's text in an old code page. And not the buffer,
    # whose lock this thread would still hold when Python exits.
    raw = cast(BufferedReader, sys.stdin.buffer).raw
    own = codecs.lookup(sys.stdin.encoding).name
    decoder = codecs.getincrementaldecoder(own if sys.stdin.isatty() and own != "ascii" else "utf-8")(
        "replace"
    )
    while data := raw.read(4096):
        yield decoder.decode(data).encode()


async def _line_by_line(flow: Flow, term: str) -> None:
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()
    buffer = LineBuffer(lines.put_nowait)

    def write(text: str) -> None:
        encoding = sys.stdout.encoding
        print(text.encode(encoding, "replace").decode(encoding), end="", flush=True)

    def read() -> None:
        # A thread, since no other way of waiting for standard input works on every system.
        with suppress(RuntimeError):
            with suppress(OSError):
                for data in _read_input():
                    loop.call_soon_threadsafe(buffer.feed, data)
                    # An endless pipe is read no faster than it is answered.
                    time.sleep(0.01)
                    while lines.qsize() > _LINES_AHEAD:
                        time.sleep(0.1)
            loop.call_soon_threadsafe(buffer.end)

    def wipe() -> None:
        # A pipe has no screen that a secret could stay on.
        if sys.stdout.isatty():
            write(WIPE)

    plain = Plain(flow, write, wipe if can_erase(term) or not sys.stdout.isatty() else None)
    plain.start("plain.full_screen_local")
    threading.Thread(target=read, daemon=True).start()
    await converse(plain, lines)
