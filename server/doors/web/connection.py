"""One TCP connection: how long it may take to start playing, and how much it may send."""

import asyncio
import logging
from typing import cast

from aiohttp import web

from server.access.addresses import network_of
from server.access.budget import Budget
from server.base.log import log
from server.doors.web import private
from server.doors.web.caller import is_proxy
from server.sessions.hub import Hub
from tui.browser.messages import MAX_BYTES

REQUEST_SECONDS = 10
"""To send a request and take its answer, or to open a socket and say hello."""
MAX_REQUEST_BYTES = 32_768
_PARTING_SECONDS = 2
# A few pastes, besides as many ordinary messages as the config allows.
_PASTES, _BYTES_A_MESSAGE, _BYTE_SECONDS = 4, 50, 10

# aiohttp would quote each malformed request, and a path can be a room's code.
_UNHEARD = logging.Logger("unheard", logging.CRITICAL + 1)


class Connection(web.RequestHandler):
    def __init__(self, server: web.Server, hub: Hub, connections: dict["Connection", None]) -> None:
        """`connections` holds all that are open, the oldest first."""
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            logger=_UNHEARD,
            access_log=cast(logging.Logger, None),
            lingering_time=0,
            auto_decompress=False,
        )
        self._hub = hub
        self._connections = connections
        self._deadline: asyncio.TimerHandle | None = None
        self._bytes = Budget(MAX_REQUEST_BYTES, REQUEST_SECONDS)
        self._waiting = False
        self.peer = self.address = ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._wire = cast(asyncio.Transport, transport)
        self._connections[self] = None
        if not (peer := transport.get_extra_info("peername")):
            self._wire.abort()
            return
        self.peer, self.address = peer[0], network_of(peer[0])
        self._end_in(REQUEST_SECONDS)
        # A proxy's connections are counted once they say whose they are.
        if not is_proxy(self.peer, self._hub.config):
            self.wait_as(self.address)

    def wait_as(self, address: str) -> bool:
        """Count as logging in. Browsers open spare connections, so an address's oldest makes way."""
        self.address, gate = address, self._hub.gate
        if not self._waiting and not gate.start_login(self, address, self._abort):
            for oldest in self._connections:
                if oldest._waiting and oldest.address == address:
                    oldest.drop("max_logging_in_per_address")
                    break
            if not gate.start_login(self, address, self._abort):
                self.drop("max_logging_in_per_address")
                return False
        self._waiting = True
        return True

    def become_socket(self) -> None:
        messages = self._hub.config.max_requests_per_minute
        self._bytes = Budget(_PASTES * MAX_BYTES + _BYTES_A_MESSAGE * messages, _BYTE_SECONDS)

    def start_playing(self) -> None:
        self._stop_waiting()
        if self._deadline:
            self._deadline.cancel()

    def may_stall(self, size: int) -> bool:
        """Whether sending this much could have to wait for the reader."""
        waiting, (few, _) = self._wire.get_write_buffer_size(), self._wire.get_write_buffer_limits()
        return waiting + size >= few

    def part(self) -> None:
        """A socket that is merely closed stays for as long as its reader leaves anything unread."""
        if self in self._connections:
            self._end_in(_PARTING_SECONDS)

    def drop(self, limit: str) -> None:
        if not self._wire.is_closing():
            log.info("connection dropped address=%s limit=%s", self.address, limit)
        self._abort()

    def _abort(self) -> None:
        self._stop_waiting()
        self._wire.abort()

    def _stop_waiting(self) -> None:
        self._waiting = False
        self._hub.gate.end_login(self)

    def _end_in(self, seconds: float) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(seconds, self._abort)

    def data_received(self, data: bytes) -> None:
        if self._bytes.take(asyncio.get_running_loop().time(), len(data)) < len(data):
            self.drop("flood")
        else:
            super().data_received(data)

    def connection_lost(self, exc: BaseException | None) -> None:
        self._connections.pop(self, None)
        self._stop_waiting()
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
        super().connection_lost(exc)
        private.untie_connection(self, self._wire)
