"""A player at the web door with no browser: it keeps the page and answers it as the script would."""

import asyncio
import html
import json
import re
import secrets

import aiohttp

from tests.processes import PATIENCE

_CHOICES = re.compile(r'<button[^>]*? data-choice="([^"]+)"|<option value="([^"]+)"|data-choices="([^"]+)"')


class Closed(Exception):
    pass


class WebPlayer:
    """`headers` go with every request. With `record`, `frames` keeps every message as it came."""

    def __init__(self, url, cookie=None, tab=None, headers=None, record=False, **session_options):
        self.url, self.cookie, self.tab = url, cookie, tab or secrets.token_hex(8)
        self.headers = headers or {}
        self.frames = [] if record else None
        self.state, self.regions = {}, {}
        self.toast = self.end = self.refused = ""
        self.version = None
        self.received = 0
        self.changed = asyncio.Event()
        """Set by each message, for whoever cares to clear it."""
        self.socket = self._reader = self._http = None
        self._options = session_options
        self._answers = asyncio.Queue()

    async def load(self, path="/"):
        """What a browser does before its script runs."""
        self._http = self._http or aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar(), **self._options)
        async with self._http.get(self.url + path, headers=self.headers) as response:
            response.raise_for_status()
            self.version = re.search(r'data-version="(\w+)"', await response.text())[1]
            ((self.cookie_name, given),) = response.cookies.items()
            self.cookie = self.cookie or given.value

    async def open(self, **options):
        """A socket that has said nothing yet."""
        if self.version is None:
            await self.load()
        headers = {"Origin": self.url, "Cookie": f"{self.cookie_name}={self.cookie}", **self.headers}
        self.socket = await self._http.ws_connect(f"{self.url}/socket", headers=headers, **options)
        return self.socket

    async def hello(self, path="/", **more):
        await self.socket.send_json(
            {"kind": "hello", "version": self.version, "path": path, "tab": self.tab, **more}
        )

    async def connect(self, path="/", **hello):
        """Returns once there is a page, or a last word."""
        await self.drop()
        await self.open()
        self.regions, self.state, self.end, self._answers = {}, {}, "", asyncio.Queue()
        await self.hello(path, **hello)
        self._reader = asyncio.create_task(self._read(self.socket))
        await self.until(lambda: self.state or self.end)
        return self

    async def reconnect(self):
        """As the script does by itself, after a drop or a restart."""
        return await self.connect(self.state["resume"], again=self.state["inside"])

    async def drop(self):
        if self.socket:
            await self.socket.close()
        if self._reader:
            await self._reader

    async def close(self):
        await self.drop()
        if self._http:
            await self._http.close()

    async def _read(self, socket):
        try:
            async for frame in socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    self._take(frame.data)
        except ConnectionError:
            pass
        finally:
            self._answers.put_nowait(None)
            self.changed.set()

    def _take(self, text):
        news = json.loads(text)
        self.received += len(text)
        if self.frames is not None and news != {"pong": True}:
            self.frames.append(text)
        self.state |= news.get("state", {})
        for region, names in news.get("order", {}).items():
            self.regions[region] = {name: self.regions.get(region, {}).get(name) for name in names}
        for region, parts in news.get("parts", {}).items():
            self.regions[region] |= parts
        self.toast, self.end = _words(news.get("toast", "")) or self.toast, _words(news.get("end", ""))
        if "refused" in news:
            self.refused = _words(news["refused"]["html"])
        for answer in ("done", "pong"):
            if answer in news:
                self._answers.put_nowait(news[answer])
        self.changed.set()

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):
                if self._reader.done():
                    raise Closed(self.end or self.text)
                self.changed.clear()
                await self.changed.wait()
        return result

    def html(self, *regions):
        return "".join(part for name in regions or self.regions for part in self.regions[name].values())

    @property
    def text(self):
        return _words(self.html())

    @property
    def code(self):
        return self.state["resume"].strip("/")

    def choices(self, *regions):
        """The ids on offer, in the order of the page."""
        found = []
        for button, option, scale in _CHOICES.findall(self.html(*regions)):
            found += json.loads(html.unescape(scale)) if scale else [html.unescape(button or option)]
        return list(dict.fromkeys(found))

    async def request(self, **message):
        """Whether it happened. By then, the page is the one that followed from it."""
        self.toast = ""
        await self.socket.send_json(message)
        async with asyncio.timeout(PATIENCE):
            answer = await self._answers.get()
        if answer is None:
            raise Closed(self.end)
        return answer

    async def ping(self):
        await self.request(kind="ping")

    async def choose(self, choice_id):
        return await self.request(kind="choose", page=self.state["page"], id=choice_id)

    async def submit(self, text):
        return await self.request(kind="submit", page=self.state["page"], text=text)

    async def back(self):
        return await self.request(kind="back", page=self.state["page"])

    async def say(self, text):
        return await self.request(kind="say", text=text)

    async def join(self, name, code=""):
        """With no code, they open a new room."""
        await self.connect(f"/{code}")
        assert await self.submit(name), self.toast
        assert code or await self.choose("new_room"), self.toast
        return self

    async def play_a_move(self, chance):
        """For when `state["urgent"]` says that play is waiting. False if someone else got in first."""
        if "entry" in self.regions["body"]:
            return await self.submit(chance.choice(("calm", "bold", "tidy")))
        if "mains" in self.regions["dock"]:
            return await self.choose(re.findall(r'data-choice="([^"]+)"', self.regions["dock"]["mains"])[-1])
        return await self.choose(chance.choice(self.choices("body") or self.choices("lead")))


def _words(markup):
    return markup and " ".join(
        html.unescape(re.sub(r"<wbr>", "", re.sub(r"<(?!wbr)[^>]+>", " ", markup))).split()
    )
