"""Codes that link another device. Each works once, for a few minutes, and is never stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from engine.actions import SeatId
from server.base.clock import Clock
from server.rooms import codes

MINUTES = 10


@dataclass(frozen=True, slots=True)
class Grant:
    """What a private code opens: a person, one seat, or a person who is in that seat."""

    name: str
    person: str = ""
    room: str = ""
    seat: SeatId = ""
    preferences: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Open:
    grant: Grant
    made_by: str
    until: float
    on_use: Callable[[], None]


class Links:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._open: dict[str, _Open] = {}

    def make(self, grant: Grant, made_by: str, on_use: Callable[[], None]) -> str:
        """It starts with a room's code, so that it still leads there when it is stale."""
        self.cancel(made_by)
        code = codes.new_private_code(grant.room)
        self._open[codes.hashed(code)] = _Open(grant, made_by, self._clock.now() + MINUTES * 60, on_use)
        return code

    def find(self, code: str) -> Grant | None:
        link = self._open.get(codes.hashed(code))
        return link.grant if link and link.until > self._clock.now() else None

    def use(self, code: str) -> None:
        if link := self._open.pop(codes.hashed(code), None):
            link.on_use()

    def cancel(self, made_by: str) -> None:
        """By the id of a person, who has one link open at a time."""
        now = self._clock.now()
        self._open = {
            key: one for key, one in self._open.items() if one.made_by != made_by and one.until > now
        }
