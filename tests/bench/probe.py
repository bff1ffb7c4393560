"""The real `parlour` command, with counters: python -m tests.bench.probe FILE [ARGUMENT...]"""

import gc
import mmap
import signal
import sys
import weakref

_NAMES = ("moves", "refused", "saves", "apps", "collections")


class Counters:
    """In shared memory, so that reading them costs the server nothing."""

    def __init__(self, path):
        with open(path, "a+b") as file:
            file.truncate(8 * len(_NAMES))
            self._values = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")

    def __getitem__(self, name):
        return self._values[_NAMES.index(name)]

    def add(self, name, amount=1):
        self._values[_NAMES.index(name)] += amount


def _count_moves(counters):
    from engine.actions import Answer, Refusal
    from server.hub.live import LiveRoom
    from server.store.store import Store

    request, save = LiveRoom.request, Store.save

    def counted_save(*arguments):
        save(*arguments)
        counters.add("saves")

    def counted_request(room, seat, what):
        saves = counters["saves"]
        try:
            request(room, seat, what)
        except Refusal:
            counters.add("refused")
            raise
        counters.add("moves", isinstance(what, Answer) and counters["saves"] > saves)

    LiveRoom.request, Store.save = counted_request, counted_save


def _count_apps(counters):
    from tui.screen.app import ParlourApp

    make = ParlourApp.__init__

    def counted(app, *arguments, **options):
        make(app, *arguments, **options)
        counters.add("apps")
        weakref.finalize(app, counters.add, "apps", -1)

    def collect(*_):
        # Finalisers run by one pass can leave garbage for the next.
        gc.collect()
        gc.collect()
        counters.add("collections")

    ParlourApp.__init__ = counted
    signal.signal(signal.SIGUSR1, collect)


def main(path, arguments):
    from server import cli, environment

    environment.scrub()
    counters = Counters(path)
    _count_moves(counters)
    _count_apps(counters)
    return cli.main(arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
