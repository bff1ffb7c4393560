"""Turning a client away so that it can read why."""

import asyncio
import socket
from contextlib import suppress

from asyncssh import DISC_BY_APPLICATION, SSHServerConnection

_DELAY_SECONDS = 2
_MAX_KEPT = 50


class DelayedClose:
    def __init__(self) -> None:
        self._kept: set[socket.socket] = set()

    def turn_away(self, connection: SSHServerConnection, why: str) -> None:
        """The socket stays for a moment: closed at once, it resets a client that has yet to read why."""
        own, kept = connection.get_extra_info("socket"), None
        if own and len(self._kept) < _MAX_KEPT:
            with suppress(OSError):
                kept = own.dup()
        connection.disconnect(DISC_BY_APPLICATION, why)
        if kept:
            with suppress(OSError):
                kept.shutdown(socket.SHUT_WR)
            self._kept.add(kept)
            asyncio.get_running_loop().call_later(_DELAY_SECONDS, self._release, kept)

    def _release(self, kept: socket.socket) -> None:
        self._kept.discard(kept)
        kept.close()

    def close(self) -> None:
        for kept in tuple(self._kept):
            self._release(kept)
