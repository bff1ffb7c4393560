"""Listening for browsers, and letting them go."""

import asyncio
import os
import socket
from dataclasses import replace
from typing import cast

from aiohttp import web

from engine.actions import Event
from server.access.addresses import own_address
from server.access.budget import Budgets
from server.base.errors import CommandError
from server.base.log import log, where
from server.doors.web import responses
from server.doors.web.caller import Caller, caller_of, cookie_of, from_own_page, new_cookie
from server.doors.web.connection import Connection
from server.doors.web.visit import SocketVisit
from server.sessions.hub import Hub
from tui.browser import document

# For each player that an address may have. A first load takes four.
_REQUESTS_A_MINUTE, _LEAST_REQUESTS_A_MINUTE = 24, 240
_GOODBYE_SECONDS = 1


class WebDoor:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._connections: dict[Connection, None] = {}
        allowance = max(_LEAST_REQUESTS_A_MINUTE, _REQUESTS_A_MINUTE * hub.config.max_per_address)
        self._requests = Budgets(allowance, 60)
        self.port = 0
        self.link = ""
        """The home page."""

    @property
    def secure(self) -> bool:
        return self.link.startswith("https:")

    async def start(self, port: int) -> None:
        hub, config = self._hub, self._hub.config
        if config.authorized_keys:
            raise CommandError("the web stays shut: authorized_keys is set, and a browser has no SSH key")
        self._server = server = web.Server(self._handle)
        host = config.web_listens_on
        try:
            self._acceptor = await asyncio.get_running_loop().create_server(
                lambda: Connection(server, hub, self._connections), host, port, reuse_address=True
            )
        except OSError as error:
            unnumbered = isinstance(error, socket.gaierror) or not error.errno
            cause = error.strerror if unnumbered else os.strerror(error.errno or 0)
            place = f"{host} port {port}" if host else f"port {port}"
            raise CommandError(
                f"cannot listen on {place}: {cause or error}. Try another --web-port."
            ) from None
        # Given port 0, each version of IP gets a port of its own, and the link prefers version 4.
        self.port = min(self._acceptor.sockets, key=lambda one: one.family).getsockname()[1]
        name = config.public_host or own_address(replace(config, host=host))
        name = f"[{name}]" if ":" in name else name
        hub.web_address = self.link = config.public_url or f"http://{name}:{self.port}".removesuffix(":80")
        # Compiling the templates takes long enough to be felt in a game.
        document.document("en")

    async def stop(self) -> None:
        """The pages are told nothing, so they keep trying until the server is back."""
        self._acceptor.close()
        self._hub.stop(Event("closed.shutdown"))
        self._server.pre_shutdown()
        await self._server.shutdown(_GOODBYE_SECONDS)
        for connection in tuple(self._connections):
            connection.drop("stopping")

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        connection = cast(Connection, request.protocol)
        try:
            caller = caller_of(request, connection.peer, self._hub.config)
            if not self._requests.of(caller.address).take(self._hub.clock.now()):
                return responses.error(request, caller, 429)
            if request.path == "/socket":
                return await self._open_socket(request, connection, caller)
            return responses.answer(request, caller)
        except ConnectionError:
            raise
        except Exception as error:
            log.error("a request failed: %s", where(error))
            raise

    async def _open_socket(
        self, request: web.BaseRequest, connection: Connection, caller: Caller
    ) -> web.StreamResponse:
        hub = self._hub
        if not from_own_page(request, caller, hub.config):
            log.info("connection refused address=%s limit=origin", caller.address)
            return responses.error(request, caller, 403)
        if not hub.gate.may_visit(caller.address) or not connection.wait_as(caller.address):
            log.info("connection refused address=%s limit=visits", caller.address)
            return responses.error(request, caller, 429)
        # A browser that refuses cookies plays as someone new each time, and has its rejoin code.
        visit = SocketVisit(hub, connection, caller, cookie_of(request, caller) or new_cookie())
        # aiohttp would log the names of any subprotocols, and no page of ours asks for one.
        if "Sec-WebSocket-Protocol" in request.headers or not visit.socket.can_prepare(request):
            return responses.error(request, caller, 400)
        visit.socket.headers["Server"] = responses.HEADERS["Server"]
        connection.become_socket()
        await visit.socket.prepare(request)
        await visit.run()
        return visit.socket
