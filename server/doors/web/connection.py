"""One TCP connection: how long it may take to start playing, and how much it may send."""

import asyncio
from typing import cast

from server.access.addresses import network_of
from server.access.budget import Budget
from server.base.log import log
from server.doors.web.proxies import is_trusted_proxy
from server.sessions.hub import Hub
from tui.browser.messages import MAX_BYTES

REQUEST_SECONDS = 10
"""To send a request and take its answer, or to open a socket and say hello."""
MAX_REQUEST_BYTES = 32_768
_CLOSING_SECONDS = 2
# A file of cards, which comes in pieces, besides as many ordinary messages as the config allows.
_PIECES, _BYTES_A_MESSAGE, _BYTE_SECONDS = 24, 50, 10


class Connection(asyncio.Protocol):
    """Stands between the transport and aiohttp's protocol, and passes on what is within the limits."""

    def __init__(
        self, http: asyncio.Protocol, hub: Hub, connections: dict["Connection", None], *, from_tunnel: bool
    ) -> None:
        """`connections` holds all that are open, the oldest first."""
        self._http = http
        self._hub = hub
        self._connections = connections
        self._deadline: asyncio.TimerHandle | None = None
        self._bytes = Budget(MAX_REQUEST_BYTES, REQUEST_SECONDS)
        self._logging_in = False
        self.from_tunnel = self.from_proxy = from_tunnel
        self.peer = self.address = ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._http.connection_made(transport)
        self._connections[self] = None
        if not (peer := transport.get_extra_info("peername")):
            self.transport.abort()
            return
        self.peer, self.address = peer[0], network_of(peer[0])
        self.from_proxy = self.from_tunnel or is_trusted_proxy(self.peer, self._hub.config)
        self._abort_in(REQUEST_SECONDS)
        # A proxy's connections are counted once they say whose they are.
        if not self.from_proxy:
            self.start_login(self.address)

    def data_received(self, data: bytes) -> None:
        if self._bytes.take(asyncio.get_running_loop().time(), len(data)) < len(data):
            self.drop("flood")
        else:
            self._http.data_received(data)

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.pop(self, None)
        self.end_login()
        self._http.connection_lost(exc)

    def start_login(self, address: str) -> bool:
        """False if it was dropped. Browsers open spare connections, so an address's oldest makes way."""
        self.address, gate = address, self._hub.gate
        if not self._logging_in and not gate.start_login(self, address, self._abort):
            for oldest in self._connections:
                if oldest._logging_in and oldest.address == address:
                    oldest.drop("max_logging_in_per_address")
                    break
            if not gate.start_login(self, address, self._abort):
                self.drop("max_logging_in_per_address")
                return False
        self._logging_in = True
        return True

    def end_login(self) -> None:
        """It no longer counts as logging in, and has no deadline."""
        self._logging_in = False
        self._hub.gate.end_login(self)
        if self._deadline:
            self._deadline.cancel()

    def allow_socket_traffic(self) -> None:
        messages = self._hub.config.max_requests_per_minute
        self._bytes = Budget(_PIECES * MAX_BYTES + _BYTES_A_MESSAGE * messages, _BYTE_SECONDS)

    def may_stall(self, size: int) -> bool:
        """Whether sending this much could have to wait for the reader."""
        if self.transport.is_closing():
            return False
        low_water, _ = self.transport.get_write_buffer_limits()
        return self.transport.get_write_buffer_size() + size >= low_water

    def abort_soon(self) -> None:
        """A socket that is merely closed stays for as long as its reader leaves anything unread."""
        if self in self._connections:
            self._abort_in(_CLOSING_SECONDS)

    def drop(self, limit: str) -> None:
        if not self.transport.is_closing():
            log.info("connection dropped address=%s limit=%s", self.address, limit)
        self._abort()

    def _abort(self) -> None:
        self.end_login()
        self.transport.abort()

    def _abort_in(self, seconds: float) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(seconds, self._abort)
