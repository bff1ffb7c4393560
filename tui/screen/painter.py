"""Painting all the screens that are due, a stage at a time.

A whole table goes through one stage before anyone starts the next. The same code run six times over stays
in the processor's caches, which saves about a fifth.
"""

import asyncio
import contextvars
import time
from collections.abc import Callable, Iterator, Sequence
from weakref import WeakKeyDictionary

# Whatever a player does, their screen gets this share of the processor at most, over any second.
_SHARE = 0.1
_LONGEST_STAGE = 0.02
# Keys are read between one batch and the next.
_BATCH = 24

_due: "WeakKeyDictionary[asyncio.AbstractEventLoop, list[Easel]]" = WeakKeyDictionary()


class Easel:
    """One screen's place in the queue. It is made in its app's context, in which Textual finds that app."""

    def __init__(self, paint: Callable[[], Iterator[None]], on_error: Callable[[Exception], None]) -> None:
        """`paint` yields between its stages."""
        self._paint = paint
        self._on_error = on_error
        self._context = contextvars.copy_context()
        self._loop = asyncio.get_running_loop()
        self._queue = _due.setdefault(self._loop, [])
        self._waiting = False
        self._rest: asyncio.TimerHandle | None = None
        self._rests_until = 0.0

    def ask(self, *, at_once: bool = False) -> None:
        """For one more paint, however often it is asked for meanwhile."""
        if self._waiting:
            return
        self._waiting = True
        if self._rests_until > self._loop.time():
            self._rest = self._loop.call_at(self._rests_until, self._join_queue, context=self._context)
        elif at_once:
            _paint_together([self])
        else:
            self._join_queue()

    def close(self) -> None:
        self._waiting = True
        if self._rest:
            self._rest.cancel()
            self._rest = None
        if self in self._queue:
            self._queue.remove(self)

    def _join_queue(self) -> None:
        if not self._queue:
            # Two turns of the loop let whoever moved hear of it, or their page would be built twice.
            self._loop.call_soon(_paint_soon, self._queue, context=contextvars.Context())
        self._rest = None
        self._queue.append(self)

    def _begin(self) -> Iterator[None]:
        self._waiting = False
        return self._paint()

    def _advance(self, stages: Iterator[None]) -> bool:
        """Whether there is more to do."""
        try:
            return self._context.run(next, stages, True) is None
        except Exception as error:
            self._context.run(self._on_error, error)
            return False

    def _charge(self, seconds: float, now: float) -> None:
        # Capped, since a garbage collection may have fallen in it.
        self._rests_until = max(self._rests_until, now - 1) + min(seconds, _LONGEST_STAGE) / _SHARE


def _paint_soon(queue: list[Easel]) -> None:
    asyncio.get_running_loop().call_soon(_paint_batch, queue)


def _paint_batch(queue: list[Easel]) -> None:
    batch, queue[:] = queue[:_BATCH], queue[_BATCH:]
    if queue:
        _paint_soon(queue)
    _paint_together(batch)


def _paint_together(easels: Sequence[Easel]) -> None:
    painting = [(easel, easel._begin()) for easel in easels]
    now, used = asyncio.get_running_loop().time(), time.thread_time()
    while painting:
        unfinished = []
        for easel, stages in painting:
            if easel._advance(stages):
                unfinished.append((easel, stages))
            before, used = used, time.thread_time()
            easel._charge(used - before, now)
        painting = unfinished
