"""Whose page is painted when. Whoever acted sees the result at once, and everyone else queues.

The queue is worked through about a table at a time, and keys are read in between. On a server that is
short of time, a player who is still in the queue when more happens is painted once for it all.
"""

import asyncio
import contextvars
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from weakref import WeakKeyDictionary

# Whatever a player does, their screen gets this share of the processor at most, over any second.
_SHARE = 0.1
_LONGEST_STAGE = 0.02
_BATCH = 6
# It takes a move several turns of the loop to reach the disk and come back.
_TURNS_GIVEN = 4


def defer(then: Callable[[], None], turns: int = _TURNS_GIVEN) -> None:
    """Call it once whatever else is ready has had a few turns."""
    step = partial(defer, then, turns - 1) if turns > 1 else then
    # The caller's context holds their Textual app, which would be kept alive.
    asyncio.get_running_loop().call_soon(step, context=contextvars.Context())


class _Queue:
    def __init__(self) -> None:
        self.handles: dict[PaintHandle, None] = {}
        self._working = False

    def work(self, turns: int = 2) -> None:
        """By default, just long enough after a move for whoever made it to go first."""
        if self.handles and not self._working:
            self._working = True
            defer(self._paint_batch, turns)

    def _paint_batch(self) -> None:
        batch = list(islice(self.handles, _BATCH))
        for handle in batch:
            del self.handles[handle]
        self._working = False
        self.work(_TURNS_GIVEN)
        _paint_together(batch)


_queues: "WeakKeyDictionary[asyncio.AbstractEventLoop, _Queue]" = WeakKeyDictionary()


class PaintHandle:
    """One screen's place in the queue. It paints in the context that it was made in."""

    def __init__(self, paint: Callable[[], Iterator[None]], on_error: Callable[[Exception], None]) -> None:
        """`paint` yields between its stages."""
        self._paint = paint
        self._on_error = on_error
        self._context = contextvars.copy_context()
        self._loop = asyncio.get_running_loop()
        self._queue = _queues.setdefault(self._loop, _Queue())
        self._waiting = False
        self._rest: asyncio.TimerHandle | None = None
        self._rests_until = 0.0

    def ask(self) -> None:
        """For one more paint, however often it is asked for meanwhile."""
        if self._waiting:
            return
        self._waiting = True
        if self._rests_until > self._loop.time():
            self._rest = self._loop.call_at(self._rests_until, self._join_queue, context=self._context)
        else:
            self._join_queue()

    def paint_now(self) -> None:
        """Unless it has had its share."""
        if self._rest or self._rests_until > self._loop.time():
            self.ask()
        else:
            self._queue.handles.pop(self, None)
            _paint_together([self])

    def close(self) -> None:
        self._waiting = True
        self._queue.handles.pop(self, None)
        if self._rest:
            self._rest.cancel()
            self._rest = None

    def _join_queue(self) -> None:
        self._rest = None
        self._queue.handles[self] = None
        self._queue.work()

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


def _paint_together(handles: Sequence[PaintHandle]) -> None:
    """All take one stage before any takes the next, since code that has just run is a fifth quicker."""
    painting = [(handle, handle._begin()) for handle in handles]
    now, used = asyncio.get_running_loop().time(), time.thread_time()
    while painting:
        unfinished = []
        for handle, stages in painting:
            if handle._advance(stages):
                unfinished.append((handle, stages))
            before, used = used, time.thread_time()
            handle._charge(used - before, now)
        painting = unfinished
