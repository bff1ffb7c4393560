"""A player in a browser, who makes the same choices as one at a terminal."""

import asyncio
import html
import random
import re
import time

from tests.bench.player import ADJECTIVES, Wanted
from tests.bench.screen import phrase
from tests.server.web.client import WebPlayer

_GOING_ON = re.compile(r'data-choice="(ready|continue|done|believe|nobody|return|rest|rematch)"')
_TITLE = re.compile(r"<h1[^>]*>([^<]*)")
_UNREAD = object()


class Browser(WebPlayer):
    def __init__(self, name):
        super().__init__("")
        self.name = name
        self.shown_at = 0.0
        self.presses, self.arrivals = [], []
        self._adjective = random.choice(ADJECTIVES)
        self._wanted = _UNREAD

    def _take(self, text):
        self.arrivals.append(time.monotonic())
        received = self.received
        super()._take(text)
        self.received, self._wanted = received + len(text.encode()), _UNREAD

    async def arrive(self, server, code="", port=None):
        self.url = server.url
        server.clients.append(self)
        await self.join(self.name, code)

    async def open_room(self, server, game, port=None):
        await self.arrive(server)
        await self.choose(next(one for one in self.choices() if one.startswith("game") and game in one))
        return self.code

    async def start_game(self):
        await self.choose("start")

    def title(self):
        return html.unescape(_TITLE.search(self.regions["top"]["heading"])[1])

    def wanted(self):
        if self._wanted is _UNREAD:
            self._wanted = self._read_page()
        return self._wanted

    def _read_page(self):
        page = self.state["page"]
        if found := _GOING_ON.search(self.regions["dock"].get("mains", "")):
            return Wanted(page, [found[1]], last=True)
        if not self.state["urgent"]:
            return None
        if "entry" in self.regions["body"]:
            return Wanted(page, [], last=True)
        choices = self.choices("body")
        if choices and choices[0].startswith("vote:"):
            asked = phrase("profiler.vote.how").search(html.unescape(self.html("lead")))
            return Wanted(page, choices[:1], last=True) if asked else None
        return Wanted(page, choices, last=True) if choices else None

    async def _timed(self, request):
        """The answer to a request comes with the page that follows from it."""
        began = time.monotonic()
        self.presses.append(began)
        await request
        self.shown_at = time.monotonic()
        return self.shown_at - began

    async def play_key(self):
        """Selecting and typing happen in the browser, so this is the tap that confirms."""
        ids = self.wanted().keys
        return await self._timed(self.choose(random.choice(ids)) if ids else self.submit(self._adjective))

    def may_chat(self):
        return 'data-send="say"' in (form := self.html("composer")) and "disabled" not in form

    async def chat(self, text, pause, going=lambda: True):
        for _ in text:
            if going():
                await asyncio.sleep(pause)
        if not self.may_chat():
            return []
        return [await self._timed(self.say(text))]
