"""The real `parlour` command, with counters: python -m tests.bench.probe FILE [ARGUMENT...]"""

import gc
import mmap
import sys
import time
import weakref
from pathlib import Path

from tests.bench.journal import Journal

_NAMES = ("moves", "refused", "following", "apps", "collections", "longest_collection_ns")


class Counters:
    """In shared memory, so that reading them costs the server nothing."""

    def __init__(self, path):
        with open(path, "a+b") as file:
            file.truncate(8 * len(_NAMES))
            self._values = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")

    def __getitem__(self, name):
        return self._values[_NAMES.index(name)]

    def __setitem__(self, name, value):
        self._values[_NAMES.index(name)] = value

    def add(self, name, amount=1):
        self[name] += amount


def _count_moves(counters, journal):
    from engine.actions import Answer, Refusal
    from server.sessions import playing

    send = playing.send

    async def counted(client, request, seat):
        began = time.monotonic()
        try:
            await send(client, request, seat)
        except Refusal:
            counters.add("refused")
            raise
        if isinstance(request, Answer):
            counters.add("moves")
            journal.moved(client, began)

    playing.send = counted


def _count_apps(counters):
    from tui.screen.app import ParlourApp

    make = ParlourApp.__init__

    def counted(app, *arguments, **options):
        make(app, *arguments, **options)
        counters.add("apps")
        weakref.finalize(app, counters.add, "apps", -1)

    ParlourApp.__init__ = counted


def _time_collections(counters):
    began = 0

    def timed(phase, _):
        nonlocal began
        now = time.thread_time_ns()
        if phase == "stop":
            counters.add("collections")
            counters["longest_collection_ns"] = max(counters["longest_collection_ns"], now - began)
        began = now

    gc.callbacks.append(timed)


def main(path, arguments):
    from server.cli import environment
    from server.cli import main as cli

    environment.scrub()
    counters = Counters(path)
    _count_moves(counters, Journal(Path(path).with_name("journal"), counters))
    _count_apps(counters)
    _time_collections(counters)
    return cli.main(arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
