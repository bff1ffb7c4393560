"""Counting connections: those still logging in, and those that play."""

import asyncio
import socket
from collections import Counter
from contextlib import suppress

from asyncssh import DISC_BY_APPLICATION, SSHServerConnection

from server.config import Config
from server.hub.budget import Budgets
from server.log import log

_PARTING_SECONDS = 2
_MAX_PARTING = 50
# For each player that an address may have, and never fewer than a table of people who keep dropping needs.
_VISITS_A_MINUTE, _LEAST_VISITS_A_MINUTE = 6, 60


class Limits:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._logging_in: dict[SSHServerConnection, str] = {}
        self._playing: Counter[str] = Counter()
        self._parting: set[socket.socket] = set()
        self._visits = Budgets(max(_LEAST_VISITS_A_MINUTE, _VISITS_A_MINUTE * config.max_per_address), 60)
        self.stopping = False

    def may_visit(self, address: str) -> bool:
        """Each connection and each further session costs the processor, however briefly it stays."""
        return bool(self._visits.of(address).take(asyncio.get_running_loop().time()))

    def may_log_in(self, connection: SSHServerConnection, address: str) -> bool:
        if (
            sum(one == address for one in self._logging_in.values())
            >= self._config.max_logging_in_per_address
        ):
            return False
        if len(self._logging_in) >= self._config.max_logging_in:
            # The slowest makes way, so that idle sockets can't keep players out.
            oldest = next(iter(self._logging_in))
            log.info("connection dropped address=%s limit=max_logging_in", self._logging_in.pop(oldest))
            self.turn_away(oldest, "Too many people are logging in. Please try again.")
        self._logging_in[connection] = address
        return True

    def turn_away(self, connection: SSHServerConnection, why: str) -> None:
        """The socket stays for a moment: closed at once, it resets a client that has yet to read why."""
        own, kept = connection.get_extra_info("socket"), None
        if own and len(self._parting) < _MAX_PARTING:
            with suppress(OSError):
                kept = own.dup()
        connection.disconnect(DISC_BY_APPLICATION, why)
        if kept:
            with suppress(OSError):
                kept.shutdown(socket.SHUT_WR)
            self._parting.add(kept)
            asyncio.get_running_loop().call_later(_PARTING_SECONDS, self._part, kept)

    def _part(self, kept: socket.socket) -> None:
        self._parting.discard(kept)
        kept.close()

    def close(self) -> None:
        for kept in tuple(self._parting):
            self._part(kept)

    def logged_in(self, connection: SSHServerConnection) -> None:
        self._logging_in.pop(connection, None)

    def start_playing(self, address: str) -> str | None:
        """The limit that stands in the way, if any."""
        if self.stopping:
            return "stopping"
        if self._playing.total() >= self._config.max_connections:
            return "max_connections"
        if self._playing[address] >= self._config.max_per_address:
            return "max_per_address"
        self._playing[address] += 1
        return None

    def stop_playing(self, address: str) -> None:
        self._playing[address] -= 1
        if not self._playing[address]:
            del self._playing[address]
