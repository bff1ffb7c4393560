"""The one way from the event loop to the disk: a thread that gives all the waiting writes one sync."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from server.store.store import Store
from server.store.transactions import Write

# Emptying the log takes a few syncs, in which nothing can be written. So it waits for a lull, though
# not for ever, and gets no more than a tenth of the time.
_SCRUB_PATIENCE = 30
_SCRUB_REST = 10
_SCRUB_RETRY_SECONDS = 5

_Outcomes = list[Exception | None]


@dataclass(frozen=True, slots=True)
class _Waiting:
    write: Write
    done: "asyncio.Future[None]"
    alone: bool


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[_Waiting] = []
        self._busy = False
        self._scrub_from = 0.0
        self._scrub_by: float | None = None
        self._reminder: asyncio.TimerHandle | None = None

    @property
    def wanted(self) -> bool:
        """For a slow chore to look at, from the writer's thread, so that it can give way."""
        return bool(self._waiting)

    async def commit(self, write: Write, *, alone: bool = False) -> None:
        """Writes happen in the order in which they were asked for, and are on disk when this returns.

        One that is `alone` runs outside any transaction.
        """
        loop = asyncio.get_running_loop()
        if not self._waiting:
            # Not at once, so that what is asked for together shares a sync.
            loop.call_soon(self._next, context=Context())
        self._waiting.append(_Waiting(write, loop.create_future(), alone))
        await self._waiting[-1].done

    def _next(self) -> None:
        if self._busy:
            return
        loop = asyncio.get_running_loop()
        now = loop.time()
        if self._scrub_is_next(now):
            self._run(partial(_alone, self._store.scrub), partial(self._scrubbed, now))
        elif self._waiting:
            group = list(takewhile(lambda waiting: not waiting.alone, self._waiting)) or self._waiting[:1]
            del self._waiting[: len(group)]
            if group[0].alone:
                work = partial(_alone, group[0].write)
            else:
                work = partial(self._store.write_together, [waiting.write for waiting in group])
            self._run(work, partial(_tell, group))
        elif self._store.scrub_due:
            if self._reminder:
                self._reminder.cancel()
            self._reminder = loop.call_at(self._scrub_from, self._next)

    def _scrub_is_next(self, now: float) -> bool:
        if not self._store.scrub_due:
            self._scrub_by = None
            return False
        if self._scrub_by is None:
            self._scrub_by = now + _SCRUB_PATIENCE
        return now >= (self._scrub_by if self._waiting else self._scrub_from)

    def _scrubbed(self, began: float, _: _Outcomes) -> None:
        now = asyncio.get_running_loop().time()
        rest = _SCRUB_RETRY_SECONDS if self._store.scrub_due else (now - began) * _SCRUB_REST
        self._scrub_from, self._scrub_by = now + min(rest, _SCRUB_PATIENCE), None

    def _run(self, work: Callable[[], _Outcomes], then: Callable[[_Outcomes], None]) -> None:
        loop = asyncio.get_running_loop()

        def finish(running: "Future[_Outcomes]") -> None:
            self._busy = False
            then(running.result())
            self._next()

        def report(running: "Future[_Outcomes]") -> None:
            # The loop may have closed.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(finish, running)

        self._busy = True
        # Through run_in_executor, each move would wait one more turn of the loop.
        self._thread.submit(work).add_done_callback(report)


def _alone(write: Write) -> _Outcomes:
    try:
        write()
    except Exception as error:
        return [error]
    return [None]


def _tell(group: list[_Waiting], outcomes: _Outcomes) -> None:
    for waiting, error in zip(group, outcomes, strict=True):
        if waiting.done.cancelled():
            continue
        if error:
            waiting.done.set_exception(error)
        else:
            waiting.done.set_result(None)
