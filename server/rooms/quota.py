"""How many rooms may be opened: from one address, and on the whole server."""

from collections.abc import Container

from engine.actions import Refusal
from server.access.visitor import digest
from server.base.log import log
from server.rooms.services import Services

_HOUR = 3600
# An office may keep several times as many rooms as it uses at once.
_STORED_FOR_EACH_IN_USE = 5


def opener_mark(address: str) -> str:
    """Stored with a room. It is so short that thousands of addresses share it, and it names none."""
    return digest(address)[:5]


class Quota:
    def __init__(self, services: Services, in_memory: Container[str]) -> None:
        self._services = services
        self._in_memory = in_memory
        self._recent: dict[str, tuple[str, float]] = {}
        """By room code, the address that opened it and when."""

    def check(self, address: str, *, practice: bool) -> None:
        """Practices are left out of the rooms in use, since the limit on connections already bounds them."""
        limit, now = self._services.config.max_rooms_per_address, self._services.clock.now()
        # A room still counts for an hour after it empties.
        self._recent = {
            code: (opener, opened)
            for code, (opener, opened) in self._recent.items()
            if code in self._in_memory or now - opened < _HOUR
        }
        in_use = 0 if practice else sum(opener == address for opener, _ in self._recent.values())
        stored = self._services.store.count_opened_by(opener_mark(address))
        if in_use >= limit or stored >= limit * _STORED_FOR_EACH_IN_USE:
            log.info("room refused address=%s limit=max_rooms_per_address", address)
            raise Refusal("too_many_rooms_here")

    def count(self, code: str, address: str) -> None:
        self._recent[code] = (address, self._services.clock.now())

    def release(self, code: str) -> None:
        self._recent.pop(code, None)
