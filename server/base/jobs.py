"""Work that waits for the disk, and that must not stop half way when whoever asked for it goes."""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import Context
from typing import Any, TypeVar

from engine.actions import Refusal
from server.base.log import log, where

T = TypeVar("T")
Work = Coroutine[Any, Any, None]


class Jobs:
    def __init__(self) -> None:
        self.running: set[asyncio.Task[Any]] = set()

    def start(self, work: Work) -> None:
        """For work that nobody waits for. A fault in it is logged."""
        self._task(work).add_done_callback(_log_fault)

    async def run(self, work: Coroutine[Any, Any, T]) -> T:
        """It goes on even if the caller is cancelled."""
        task = self._task(work)
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            task.add_done_callback(_log_fault)
            raise

    async def in_thread(self, work: Callable[[], T]) -> T:
        """For pure work that can be slow enough to hold up every game."""
        return await asyncio.to_thread(work)

    async def settled(self) -> None:
        while self.running:
            await asyncio.wait(self.running)

    def _task(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        # The caller's context holds their Textual app, which a slow disk would keep alive.
        task = asyncio.create_task(work, context=Context())
        self.running.add(task)
        task.add_done_callback(self.running.discard)
        return task


def _log_fault(task: asyncio.Task[Any]) -> None:
    error = None if task.cancelled() else task.exception()
    if error and not isinstance(error, Refusal):
        log.error("a job failed: %s", where(error))
