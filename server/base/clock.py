"""Time, behind an interface so that tests can bring their own."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from typing import Protocol

_PULSE_SECONDS = 1
_LONGEST_SILENCE = 3


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """For durations: steady seconds, which mean nothing to another process."""

    def date(self) -> float:
        """For anything that is stored or shown: seconds since 1970, by the wall clock."""

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Alarm:
        """After a suspension it goes off early by `now`, so the callback checks what is due."""


class SystemClock:
    """`now` leaves out any time for which the process was suspended, since nobody could play then."""

    def __init__(self) -> None:
        self._suspended = 0.0
        self._last_pulse: float | None = None

    def now(self) -> float:
        steady = time.monotonic()
        if self._last_pulse is not None and (silence := steady - self._last_pulse) > _LONGEST_SILENCE:
            self._suspended += silence - _LONGEST_SILENCE
            self._last_pulse = steady
        return steady - self._suspended

    def date(self) -> float:
        return time.time()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Alarm:
        if self._last_pulse is None:
            self._pulse()
        return _call_later(seconds, callback)

    def _pulse(self) -> None:
        self.now()
        self._last_pulse = time.monotonic()
        _call_later(_PULSE_SECONDS, self._pulse)


def _call_later(seconds: float, callback: Callable[[], None]) -> Alarm:
    # The caller's context holds their Textual app, which a room's timer would keep alive.
    return asyncio.get_running_loop().call_later(seconds, callback, context=contextvars.Context())
