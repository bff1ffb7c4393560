"""Letting go of a connection on which nothing happens."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from engine.actions import Event
from server.base.clock import Alarm, Clock


class Idler(Protocol):
    def last_active(self) -> float: ...

    def close(self, why: Event | None = None) -> None: ...


class _Watch:
    def __init__(self, clock: Clock, seconds: float) -> None:
        self._clock = clock
        self._seconds = seconds
        self._alarm: Alarm | None = None

    def check(self, idler: Idler) -> None:
        left = idler.last_active() + self._seconds - self._clock.now()
        if left > 0:
            self._alarm = self._clock.call_later(left, partial(self.check, idler))
        else:
            idler.close(Event("closed.idle"))

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None


def watch(idler: Idler, clock: Clock, seconds: float) -> Callable[[], None]:
    """Gives the way to stop watching."""
    watching = _Watch(clock, seconds)
    watching.check(idler)
    return watching.stop
