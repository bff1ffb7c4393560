"""One browser's visit over its socket, from its hello to its last message."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import suppress

from aiohttp import WSMsgType, web

from engine.actions import Event
from server.access.budget import per_minute
from server.access.gate import TurnedAway
from server.access.visitor import Visitor, cookie_key
from server.base.log import log, where
from server.doors.web.caller import Caller
from server.doors.web.connection import Connection
from server.doors.web.paths import Place, place_at, wanted_code
from server.sessions.hub import Hub
from server.sessions.session import Session
from tui.browser import BROWSER, document, messages
from tui.browser.messages import Hello, Malformed, Message, Ping
from tui.browser.tab import News, Tab, parting
from tui.languages.words import Words
from tui.pages.root import new_flow
from tui.painter import PaintHandle

HEARTBEAT_SECONDS = 20
"""After this much silence a browser is pinged, and it has half as long again to answer."""
STALL_SECONDS = 10
_PINGS_A_MINUTE = 60
# An update older than this is fetched again before it is sent, since its countdown has moved on.
_FRESH_SECONDS = 0.1

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class SocketVisit:
    def __init__(self, hub: Hub, connection: Connection, caller: Caller, cookie: str) -> None:
        self._hub = hub
        self._connection = connection
        self._caller = caller
        self._key = cookie_key(cookie)
        self.socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_SECONDS,
            max_msg_size=messages.MAX_BYTES,
            writer_limit=hub.config.max_backlog_bytes,
            # It would cost each player more memory than all the rest, and let sizes hint at secrets.
            compress=False,
            # So that pings count as messages too.
            autoping=False,
        )
        # Twice what the hub takes, so that a player is told to slow down well before they are dropped.
        self._messages = per_minute(2 * hub.config.max_requests_per_minute + _PINGS_A_MINUTE)
        self._changed = asyncio.Event()
        self._answers: News = {}
        self._pulled_at = 0.0
        self._alarm: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        try:
            hello = await self._next_message()
            if isinstance(hello, Hello):
                await self._admit(hello)
            elif hello:
                self._connection.drop("malformed")
        except Exception as error:
            log.error("a player's session failed: %s", where(error))
            await self._turn_away("closed.fault", "", self._caller.language)
        finally:
            self._connection.abort_soon()
        await self.socket.close()

    async def _admit(self, hello: Hello) -> None:
        if hello.version != document.version():
            await self._send({"reload": True})
            return
        hub, caller = self._hub, self._caller
        place = place_at(hello.path) or Place()
        path = f"/{place.code}" + ("/screen" if place.code and place.screen else "")
        visitor = Visitor(
            caller.address,
            self._key,
            wanted_code(place, hello.fragment),
            hub.invitation,
            caller.language,
            screen=place.screen and bool(place.code),
            tab=hello.tab,
            resuming=hello.again,
            web_address=hub.config.public_url or caller.shareable_origin,
        )
        try:
            session = Session.admit(hub, visitor)
        except TurnedAway as away:
            # A page whose server is restarting keeps trying.
            if not hub.gate.stopping:
                await self._turn_away(away.code, path, hub.language_of(visitor))
            return
        log.info("connected address=%s mode=browser", caller.address)
        try:
            self._connection.end_login()
            await self._play(session, hello, path)
        finally:
            session.close()
            log.info("disconnected address=%s", caller.address)

    async def _turn_away(self, key: str, path: str, language: str) -> None:
        await self._send(parting(language, Words(language)(key), path))

    async def _play(self, session: Session, hello: Hello, path: str) -> None:
        await session.begin()
        guessed = {
            "language": self._caller.language,
            "theme": "dark" if hello.dark else "light",
            "motion": "less" if hello.calm else "full",
            "zone": hello.zone,
        }
        tab = Tab(new_flow(session, BROWSER, guessed), path)
        tab.reopen(hello.trail)

        def paint() -> Iterator[None]:
            tab.flow.catch_up()
            yield
            tab.flow.page()
            self._pulled_at = self._hub.clock.now()
            self._changed.set()

        # A page that fails does so again in `_send_changes`, which ends the visit.
        paint_handle = PaintHandle(paint, lambda _: self._changed.set())

        def on_change() -> None:
            # At once, since a request may be judged against the page before it is next sent.
            tab.flow.stale()
            paint_handle.ask()

        session.listen(on_change)
        receiving = asyncio.create_task(self._take_messages(session, tab))
        try:
            await self._send_changes(tab)
        finally:
            paint_handle.close()
            self._wake_in(None)
            receiving.cancel()
            await asyncio.wait([receiving])

    async def _take_messages(self, session: Session, tab: Tab) -> None:
        try:
            while message := await self._next_message():
                if isinstance(message, Hello):
                    self._connection.drop("malformed")
                    break
                if isinstance(message, Ping):
                    self._answers["pong"] = True
                else:
                    session.touch()
                    happened = await tab.hear(message)
                    self._answers["done"] = happened
                self._changed.set()
                # Messages that came together must not keep other players waiting.
                await asyncio.sleep(0)
        except Exception as error:
            log.error("a player's page failed: %s", where(error))
            session.close(Event("closed.fault"))
        finally:
            session.close()

    async def _send_changes(self, tab: Tab) -> None:
        """Each message holds all that changed since the last, so nothing piles up for a slow reader."""
        while True:
            self._changed.clear()
            news, self._answers = tab.news(self._hub.clock.now()) | self._answers, {}
            closed = tab.flow.closed
            if "clock" in news:
                self._wake_in(tab.seconds_to_nearly_up())
            if (news and not await self._send(news)) or closed:
                return
            await self._changed.wait()
            if self._hub.clock.now() - self._pulled_at > _FRESH_SECONDS:
                tab.flow.stale()

    def _wake_in(self, seconds: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = asyncio.get_running_loop().call_later(seconds, self._changed.set) if seconds else None

    async def _next_message(self) -> Message | None:
        """None once the socket has closed, or has been dropped."""
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            async for frame in self.socket:
                if not self._messages.take(loop.time()):
                    self._connection.drop("flood")
                    break
                if frame.type is WSMsgType.PING:
                    await self.socket.pong(frame.data)
                elif frame.type is WSMsgType.TEXT:
                    with suppress(Malformed):
                        return messages.read(frame.data)
                if frame.type not in (WSMsgType.PING, WSMsgType.PONG):
                    self._connection.drop("malformed")
                    break
        return None

    async def _send(self, news: News) -> bool:
        message = _encode(news).encode(errors="replace")
        try:
            async with asyncio.timeout(STALL_SECONDS if self._connection.may_stall(len(message)) else None):
                await self.socket.send_frame(message, WSMsgType.TEXT)
        except TimeoutError:
            self._connection.drop("stalled")
        except ConnectionError:
            pass
        else:
            return True
        return False
