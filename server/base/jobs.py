"""Work that waits for the disk, and that must not stop half way when whoever asked for it goes."""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import Context
from functools import partial
from typing import Any

from engine.actions import Refusal
from server.base.log import log, where

Work = Coroutine[Any, Any, None]
_Ending = Callable[[Exception | None], None]


class Jobs:
    """Unlike a task, a job begins at once and can't be cancelled. One that never waits needs no event loop.

    It may await futures and locks, but nothing that needs a current task, such as a timeout.
    """

    def __init__(self) -> None:
        self._running = 0
        self._awaiting_rest: list[asyncio.Future[None]] = []

    def start(self, work: Work) -> None:
        """For work that nobody waits for, and so nobody can be refused."""
        self._running += 1
        self._step(work, _log_fault)

    async def run(self, work: Work) -> None:
        outcome: list[Exception | None] = []
        waiting: list[asyncio.Future[None]] = []

        def end(error: Exception | None) -> None:
            if waiting and waiting[0].cancelled():
                _log_fault(error)
            else:
                outcome.append(error)
                _wake(waiting)

        self._running += 1
        self._step(work, end)
        if not outcome:
            waiting.append(asyncio.get_running_loop().create_future())
            await waiting[0]
        if outcome[0]:
            # Taken out, or it and this frame would keep each other alive.
            raise outcome.pop() or AssertionError

    async def settled(self) -> None:
        while self._running:
            self._awaiting_rest.append(asyncio.get_running_loop().create_future())
            await self._awaiting_rest[-1]

    def _step(self, work: Work, end: _Ending, _done: object = None) -> None:
        try:
            future = work.send(None)
        except StopIteration:
            end(None)
        except Exception as error:
            end(error)
        else:
            # The caller's context holds their Textual app, which a slow disk would keep alive.
            future.add_done_callback(partial(self._step, work, end), context=Context())
            return
        self._running -= 1
        if not self._running:
            _wake(self._awaiting_rest)


def _wake(waiting: list[asyncio.Future[None]]) -> None:
    while waiting:
        if not (future := waiting.pop()).done():
            future.set_result(None)


def _log_fault(error: Exception | None) -> None:
    if error and not isinstance(error, Refusal):
        log.error("the hub failed: %s", where(error))
