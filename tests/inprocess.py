"""The real hub, store, pages and keys in the test's own process, with a clock that is wound by hand."""

from contextlib import suppress
from dataclasses import dataclass
from inspect import iscoroutinefunction
from random import Random

from decks.library import load_library
from engine.actions import Refusal
from server.access.visitor import Visitor
from server.base.jobs import Jobs
from server.sessions.hub import Hub
from server.sessions.session import Session
from server.settings.config import Config
from server.store.database import SERVER_DATABASE
from server.store.store import Store
from tui.model import preferences

NAMED_KEYS = {"\r": "enter", "\x1b": "escape", "\t": "tab", "\x7f": "backspace", "\x03": "ctrl+c"}


def finish(coroutine):
    """Run it to its end with no event loop, which works since commits here finish at once."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        return end.value
    coroutine.close()
    raise AssertionError("it had to wait, so it needs an event loop")


@dataclass(eq=False)
class Alarm:
    due: float
    callback: object
    pending: list

    def cancel(self):
        if self in self.pending:
            self.pending.remove(self)


class HandClock:
    def __init__(self, time=1_800_000_000.0):
        self.time = time
        self.set_forward = 0
        """How far the wall clock has jumped."""
        self.pending = []

    def now(self):
        return self.time

    def date(self):
        return self.time + self.set_forward

    def call_later(self, seconds, callback):
        self.pending.append(Alarm(self.time + seconds, callback, self.pending))
        return self.pending[-1]

    def advance(self, seconds):
        end = self.time + seconds
        while self.pending and min(alarm.due for alarm in self.pending) <= end:
            self.next()
        self.time = end

    def next(self):
        """On to whatever is due first."""
        alarm = min(self.pending, key=lambda alarm: alarm.due)
        alarm.cancel()
        self.time = max(self.time, alarm.due)
        alarm.callback()


class InlineWriter:
    """Commits that finish at once, until a `real` writer takes over."""

    wanted = False
    real = None

    async def commit(self, write, *, alone=False):
        if self.real:
            await self.real.commit(write, alone=alone)
        else:
            write()


class InlineJobs(Jobs):
    """Jobs that need no event loop, for as long as commits finish at once."""

    def __init__(self, writer):
        super().__init__()
        self._writer = writer

    def start(self, work):
        if self._writer.real:
            super().start(work)
        else:
            with suppress(Refusal):
                finish(work)

    async def run(self, work):
        return await (super().run(work) if self._writer.real else work)

    async def in_thread(self, work):
        return work()


class Blocking:
    """A link whose requests are over when they return."""

    def __init__(self, link):
        self.link = link

    def __getattr__(self, name):
        found = getattr(self.link, name)
        if not iscoroutinefunction(found):
            return found
        return lambda *arguments, **options: finish(found(*arguments, **options))


class Player:
    """Someone at a full screen. `link` is their session with the hub."""

    def __init__(self, link, size=(80, 24), **environ):
        # Imported here, so that the hub's own tests run without the interface.
        from tui.pages.root import new_flow
        from tui.screen.keyboard import Keyboard
        from tui.screen.medium import SCREEN

        self.link, self.size = link, size
        finish(link.begin())
        self.flow = new_flow(link, SCREEN, preferences.guess(environ))
        self.keyboard = Keyboard(self.flow)
        link.listen(self.flow.stale)
        self._time = 0

    def press(self, *keys):
        """By Textual's names, such as "up"."""
        for key in keys:
            self._time += 1
            name, character = "space" if key == " " else key, key if len(key) == 1 else None
            finish(self.keyboard.press(name, character, self._time))
        return self

    def type(self, text):
        return self.press(*(NAMED_KEYS.get(char, char) for char in text))

    @property
    def page(self):
        return self.keyboard.page()

    @property
    def room(self):
        return self.link.update().room

    @property
    def rows(self):
        from tui.screen.frame import frame

        return frame(self.keyboard, *self.size)

    @property
    def text(self):
        return "\n".join("".join(span.text for span in row).rstrip() for row in self.rows)


class Parlour:
    """`settings` are config keys. With the real, `threaded` writer, requests need an event loop."""

    def __init__(self, folder, seed=1, clock=None, decks=None, threaded=False, **settings):
        self.folder = folder
        self.clock = clock or HandClock()
        self.store = Store(folder / SERVER_DATABASE)
        decks = load_library(None).decks if decks is None else decks
        writer = None if threaded else InlineWriter()
        jobs = writer and InlineJobs(writer)
        self.hub = Hub(self.store, decks, Config(**settings), self.clock, Random(seed), writer, jobs)

    def session(self, key=None, wants="", address="192.0.2.1", **visitor):
        invitation = "ssh -p 2222 {code}@play.example.org"
        return Session(self.hub, Visitor(address, key, wants, invitation, **visitor))

    def arrive(self, name=None, code="", key=None, address="192.0.2.1", size=(80, 24), **environ):
        player = Player(
            self.session(key, code, address, language=preferences.guess(environ)["language"]), size, **environ
        )
        return player.type(f"{name}\r") if name else player

    def gather(self, *names, **options):
        """In a new room's lobby, with the first as its host."""
        host = self.arrive(names[0], **options).type("n")
        return [host, *(self.arrive(name, host.room.code, **options) for name in names[1:])]

    def table(self, size=(80, 24), **environ):
        """Local play."""
        return Player(Session.local(self.hub), size, **environ)

    def use_writer(self, writer):
        """From here on commits may wait, so requests need an event loop."""
        self.hub.writer.real = writer

    def crash(self):
        """Nobody is told, and nothing more is written."""
        self.clock.pending.clear()
        self.store.close()
