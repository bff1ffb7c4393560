"""Keeping one connection's packets from using up the processor or the memory."""

import asyncio
import time
from collections.abc import Callable

from asyncssh import SSHServerConnection

from server.doors.ssh import private

# The share of the processor that one connection's packets may take, over any second.
_SHARE = 0.1
# A read that seems to cost more has paid for something else, such as a garbage collection.
_MAX_CHARGE_SECONDS = 0.1
# Twice the largest packet that clients are told they may send.
_MAX_UNHANDLED_BYTES = 65_536
# asyncssh handles all the packets of a read in one go, so reads are small. Each is copied out at once.
_READ_BUFFER = bytearray(16_384)


class Throttle(asyncio.BufferedProtocol):
    """Stands between the socket and asyncssh. It slows a client that floods, and calls `drop` for one whose
    requests or unread replies pile up."""

    def __init__(self, connection: SSHServerConnection, max_unsent: int, drop: Callable[[], None]) -> None:
        transport = private.transport_of(connection)
        assert transport
        self._connection = connection
        self._transport = transport
        self._max_unsent = max_unsent
        self._drop = drop
        self._loop = asyncio.get_running_loop()
        self._paused_until = 0.0
        self._open = False
        self.reads = 0
        """Goes up whenever the client is heard from."""
        self._handle_packets = private.intercept_packets(connection, self._packets_waiting)
        transport.set_protocol(self)

    def open(self) -> None:
        """Until this is called, what the client sends is kept unanswered, and so costs next to nothing."""
        self._open = True
        self._loop.call_soon(self._packets_waiting)

    def get_buffer(self, sizehint: int) -> bytearray:
        return _READ_BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        self.reads += 1
        self._connection.data_received(bytes(_READ_BUFFER[:nbytes]))

    def eof_received(self) -> None:
        self._connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)

    def _packets_waiting(self) -> None:
        connection = self._connection
        began = time.thread_time()
        if self._open:
            self._handle_packets()
        if private.transport_of(connection) is None:
            return
        now, cost = self._loop.time(), min(time.thread_time() - began, _MAX_CHARGE_SECONDS)
        self._paused_until = max(self._paused_until, now - 1) + cost / _SHARE
        if (
            private.unsent_bytes(connection) > self._max_unsent
            or private.unhandled_bytes(connection) > _MAX_UNHANDLED_BYTES
        ):
            self._drop()
        elif self._paused_until > now and self._transport.is_reading():
            self._transport.pause_reading()
            self._loop.call_at(self._paused_until, self._resume)

    def _resume(self) -> None:
        if self._paused_until > self._loop.time():
            self._loop.call_at(self._paused_until, self._resume)
        elif not self._transport.is_closing():
            self._transport.resume_reading()
