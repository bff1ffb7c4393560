"""A running server's look at its own database: at start, every hour, and for `parlour status`."""

import asyncio
import threading
import time
from contextlib import suppress

from server.store import health
from server.store.store import Store

_HOUR = 3600
_WAIT_SECONDS = 1
_QUICK_SECONDS = 0.1


class Checkup:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._idle = asyncio.Event()
        self._idle.set()
        self._quick = True

    async def refresh(self) -> None:
        """Up to date for a small database. A large one keeps to the hour, since status may be polled."""
        if self._quick:
            self._begin()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._idle.wait(), _WAIT_SECONDS)

    async def hourly(self) -> None:
        while True:
            await asyncio.sleep(_HOUR)
            self._begin()

    def _begin(self) -> None:
        if self._idle.is_set():
            self._idle.clear()
            # A daemon, so that stopping the server doesn't wait for it.
            threading.Thread(target=self._examine, args=(asyncio.get_running_loop(),), daemon=True).start()

    def _examine(self, loop: asyncio.AbstractEventLoop) -> None:
        began = time.thread_time()
        problem = health.examine(self._store.path)
        self._quick = time.thread_time() - began < _QUICK_SECONDS
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(self._finish, problem)

    def _finish(self, problem: str | None) -> None:
        self._store.health.examined(problem)
        self._idle.set()
