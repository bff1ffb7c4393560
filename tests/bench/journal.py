"""The server's notes of when it took each move, and when it next painted each player at that table."""

import signal
import time
from weakref import WeakSet

LAST = "end"


class Journal:
    """It notes nothing unless the counters say that moves are being followed. SIGUSR1 flushes it."""

    def __init__(self, path, counters):
        from tui.browser.tab import Tab
        from tui.screen.app import ParlourApp

        self._file, self._counters, self._behind = path.open("a"), counters, WeakSet()
        signal.signal(signal.SIGUSR1, lambda *_: print(LAST, file=self._file, flush=True))
        paint, news = ParlourApp._paint, Tab.news

        def noted_paint(app):
            return following(app) if self._behind else paint(app)

        def following(app):
            began, before = time.monotonic(), app._canvas.rows[:]
            yield from paint(app)
            self._painted(app.flow, began, app._canvas.rows != before)

        def noted_news(tab, now):
            began, told = time.monotonic(), news(tab, now)
            self._painted(tab.flow, began, bool(told))
            return told

        ParlourApp._paint, Tab.news = noted_paint, noted_news

    def moved(self, client, began):
        if self._counters["following"] and client.live:
            self._behind.update(client.live.watchers)
            self._note("move", client, began, True)

    def _painted(self, flow, began, sent):
        if (client := flow.link.client) in self._behind and client.live:
            self._behind.remove(client)
            self._note("paint", client, began, sent)

    def _note(self, kind, client, began, sent):
        name = client.identity.person.name
        self._file.write(f"{kind} {client.live.room.code} {name} {began} {time.monotonic()} {sent:d}\n")
