"""Time, behind an interface so that tests can bring their own."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float: ...

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Alarm: ...


class SystemClock:
    """Seconds since 1970, but steady: a correction to the system's time never ends a turn."""

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def now(self) -> float:
        return time.monotonic() + self._offset

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Alarm:
        # The caller's context holds their Textual app, which a room's timer would keep alive.
        return asyncio.get_running_loop().call_later(seconds, callback, context=contextvars.Context())
