"""Codes that link another device. Each works once, for a few minutes, and is never stored."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from engine.actions import Refusal, SeatId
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
        self._in_use: set[str] = set()

    def make(self, grant: Grant, made_by: str, on_use: Callable[[], None]) -> str:
        """It starts with a room's code, so that it still leads there when it is stale."""
        self.cancel(made_by)
        code = codes.new_private_code(grant.room)
        self._open[codes.hashed(code)] = _Open(grant, made_by, self._clock.now() + MINUTES * 60, on_use)
        return code

    def find(self, code: str) -> Grant | None:
        link = self._open.get(codes.hashed(code))
        return link.grant if link and link.until > self._clock.now() else None

    @contextmanager
    def using(self, code: str) -> Iterator[None]:
        """No other device can use it meanwhile. It is spent only if this one gets in."""
        digest = codes.hashed(code)
        if digest in self._in_use:
            raise Refusal("wrong_rejoin_code")
        if digest in self._open:
            self._in_use.add(digest)
        try:
            yield
        finally:
            self._in_use.discard(digest)
        if link := self._open.pop(digest, None):
            link.on_use()

    def cancel_into(self, room: str, seat: SeatId) -> None:
        self._open = {
            key: one for key, one in self._open.items() if (one.grant.room, one.grant.seat) != (room, seat)
        }

    def follow_room(self, old: str, new: str) -> None:
        """Its code has been replaced."""
        for key, one in self._open.items():
            if one.grant.room == old:
                self._open[key] = replace(one, grant=replace(one.grant, room=new))

    def cancel(self, made_by: str) -> None:
        """By the id of a person, who has one link open at a time."""
        now = self._clock.now()
        self._open = {
            key: one for key, one in self._open.items() if one.made_by != made_by and one.until > now
        }
