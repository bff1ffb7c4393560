"""Counting connections: those still logging in, and those that play."""

from collections import Counter

from asyncssh import DISC_TOO_MANY_CONNECTIONS, SSHServerConnection

from server.config import Config
from server.log import log


class Limits:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._logging_in: dict[SSHServerConnection, str] = {}
        self._playing: Counter[str] = Counter()
        self.stopping = False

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
            oldest.disconnect(DISC_TOO_MANY_CONNECTIONS, "Too many people are logging in. Please try again.")
        self._logging_in[connection] = address
        return True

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
