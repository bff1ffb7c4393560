"""Listening for browsers, and letting them go."""

import asyncio
import logging
import os
import secrets
import socket
from dataclasses import replace
from functools import partial
from typing import cast

from aiohttp import web

from engine.actions import Event
from server.access.addresses import own_address
from server.access.budget import Budgets
from server.base.errors import CommandError
from server.base.log import log, where
from server.doors.web import responses
from server.doors.web.caller import Caller, caller_of, cookie_of, new_cookie
from server.doors.web.connection import Connection
from server.doors.web.names import OwnNames
from server.doors.web.trouble import Trouble, TroubleLog, explanation
from server.doors.web.visit import SocketVisit
from server.sessions.hub import Hub
from tui.browser import document
from tui.languages.words import Words

# For each player that an address may have. A first load takes four.
_REQUESTS_A_MINUTE, _LEAST_REQUESTS_A_MINUTE = 24, 240
_GOODBYE_SECONDS = 1
# aiohttp would quote each malformed request, and a path can be a room's code.
_SILENT_LOG = logging.Logger("silent", logging.CRITICAL + 1)


class WebDoor:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._connections: dict[Connection, None] = {}
        self._listeners: list[asyncio.Server] = []
        allowance = max(_LEAST_REQUESTS_A_MINUTE, _REQUESTS_A_MINUTE * hub.config.max_per_address)
        self._requests = Budgets(allowance, 60)
        self._names = OwnNames(hub.config)
        self._troubles = TroubleLog(hub.clock)
        self.port = 0
        self.link = ""
        """The home page."""
        self.public_url = hub.config.public_url
        """The config's, until a relay gives another."""
        self.server_id = secrets.token_hex(16)
        """How the check of our own link tells that it reached this server."""

    @property
    def secure(self) -> bool:
        return self.link.startswith("https:")

    async def start(self, port: int) -> None:
        hub, config = self._hub, self._hub.config
        if config.authorized_keys:
            raise CommandError("the web stays shut: authorized_keys is set, and a browser has no SSH key")
        self._server = web.Server(
            self._handle, logger=_SILENT_LOG, access_log=None, lingering_time=0, auto_decompress=False
        )
        host = config.web_listens_on
        try:
            self.port = await self._listen(host, port, from_tunnel=False)
        except OSError as error:
            unnumbered = isinstance(error, socket.gaierror) or not error.errno
            cause = error.strerror if unnumbered else os.strerror(error.errno or 0)
            place = f"{host} port {port}" if host else f"port {port}"
            raise CommandError(
                f"cannot listen on {place}: {cause or error}. Try another --web-port."
            ) from None
        self._runner = web.ServerRunner(self._server, shutdown_timeout=_GOODBYE_SECONDS)
        await self._runner.setup()
        name = config.public_host or own_address(replace(config, host=host))
        name = f"[{name}]" if ":" in name else name
        hub.web_address = self.link = config.public_url or f"http://{name}:{self.port}".removesuffix(":80")
        # Compiling the templates takes long enough to be felt in a game.
        document.document("en")

    async def open_tunnel_port(self) -> int:
        """Where the relay's visitors are handed in. Only this machine can reach it, so it is believed."""
        return await self._listen("127.0.0.1", 0, from_tunnel=True)

    async def _listen(self, host: str, port: int, *, from_tunnel: bool) -> int:
        connection = partial(
            Connection, hub=self._hub, connections=self._connections, from_tunnel=from_tunnel
        )
        listener = await asyncio.get_running_loop().create_server(
            lambda: connection(self._server()), host, port, reuse_address=True
        )
        self._listeners.append(listener)
        # Given port 0, each version of IP gets a port of its own, and the link prefers version 4.
        return int(min(listener.sockets, key=lambda one: one.family).getsockname()[1])

    async def stop(self) -> None:
        """The pages are told nothing, so they keep trying until the server is back."""
        for listener in self._listeners:
            listener.close()
        self._hub.stop(Event("closed.shutdown"))
        await self._runner.cleanup()
        for connection in tuple(self._connections):
            connection.drop("stopping")

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.transport is None or request.transport.is_closing():
            raise ConnectionResetError
        try:
            return await self._answer(request, cast(Connection, request.transport.get_protocol()))
        except ConnectionError:
            raise
        except Exception as error:
            log.error("a request failed: %s", where(error))
            raise

    async def _answer(self, request: web.BaseRequest, connection: Connection) -> web.StreamResponse:
        caller = caller_of(request, connection, self.public_url, self._hub.config)
        if not self._requests.of(caller.address).take(self._hub.clock.now()):
            return responses.error(request, caller, 429)
        # The page that refuses a name needs the stylesheet. Under HTTPS, a relay has checked the name.
        any_name = request.path.startswith("/static/") or (connection.from_tunnel and caller.secure)
        if not any_name and not await self._names.include(request.headers.get("Host", "")):
            self._troubles.note("unknown_name")
            return responses.unknown_name(request, caller)
        match request.path:
            case "/socket":
                return await self._open_socket(request, connection, caller)
            case "/trouble":
                return responses.as_json(request, caller, self._explain(request, caller))
            case "/check":
                found = {"server": self.server_id, "forwarded": caller.forwarded}
                return responses.as_json(request, caller, found)
        return responses.answer(request, caller)

    def _explain(self, request: web.BaseRequest, caller: Caller) -> dict[str, str]:
        """A page asks this when its socket won't open, since a browser doesn't tell a script why."""
        if not self._hub.gate.may_visit(caller.address):
            return {"cause": Words(caller.language)("browser.too_often"), "fix": ""}
        ours = caller.is_on_our_page(request.query.get("from", ""), self.public_url)
        trouble: Trouble = "no_websocket" if ours else "wrong_origin"
        self._troubles.note(trouble)
        return explanation(trouble, caller.language)

    async def _open_socket(
        self, request: web.BaseRequest, connection: Connection, caller: Caller
    ) -> web.StreamResponse:
        hub = self._hub
        if not caller.is_on_our_page(request.headers.get("Origin", ""), self.public_url):
            log.info("connection refused address=%s limit=origin", caller.address)
            return responses.error(request, caller, 403)
        if not hub.gate.may_visit(caller.address) or not connection.start_login(caller.address):
            log.info("connection refused address=%s limit=visits", caller.address)
            return responses.error(request, caller, 429)
        # A browser that refuses cookies plays as someone new each time, and has its rejoin code.
        visit = SocketVisit(hub, connection, caller, cookie_of(request, caller) or new_cookie())
        # aiohttp would log the names of any subprotocols, and no page of ours asks for one.
        if "Sec-WebSocket-Protocol" in request.headers:
            return responses.error(request, caller, 400)
        if not visit.socket.can_prepare(request):
            self._troubles.note("no_websocket")
            return responses.error(request, caller, 400)
        visit.socket.headers["Server"] = responses.HEADERS["Server"]
        connection.allow_socket_traffic()
        await visit.socket.prepare(request)
        if "check" in request.query:
            await visit.socket.send_str(self.server_id)
        else:
            await visit.run()
        return visit.socket
