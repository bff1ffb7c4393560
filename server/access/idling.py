"""Letting go of a connection on which nothing happens."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from engine.actions import Event
from server.base.clock import Alarm, Clock


class Idler(Protocol):
    def last_active(self) -> float: ...

    def close(self, why: Event | None = None) -> None: ...


class _IdleTimer:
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
    """Closes `idler` once it has done nothing for `seconds`. Returns a function that cancels this."""
    timer = _IdleTimer(clock, seconds)
    timer.check(idler)
    return timer.stop
