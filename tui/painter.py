"""Whose page is painted when. Whoever acted sees the result at once, and everyone else queues.

The queue is worked through a few tables at a time, and keys are read in between. On a server that is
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
# A paint counts for no more seconds than this, since a garbage collection may have fallen in it.
_LONGEST_PAINT = 0.02
_BATCH = 18
# Turns of the event loop before each batch. In them, whoever made a move hears that it is saved and is
# painted first, and other keys are read.
_TURNS = 4


def _after_turns(turns: int, then: Callable[[], None]) -> None:
    step = partial(_after_turns, turns - 1, then) if turns > 1 else then
    # In an empty context, since the caller's holds their Textual app and would keep it in memory.
    asyncio.get_running_loop().call_soon(step, context=contextvars.Context())


class _Queue:
    def __init__(self) -> None:
        self.handles: dict[PaintHandle, None] = {}
        self._scheduled = False

    def schedule(self) -> None:
        if self.handles and not self._scheduled:
            self._scheduled = True
            _after_turns(_TURNS, self._paint_batch)

    def _paint_batch(self) -> None:
        _paint_together(list(islice(self.handles, _BATCH)))
        self._scheduled = False
        self.schedule()


_queues: "WeakKeyDictionary[asyncio.AbstractEventLoop, _Queue]" = WeakKeyDictionary()


class PaintHandle:
    """One screen's place in the queue. It paints in the context that it was made in."""

    def __init__(self, paint: Callable[[], Iterator[None]], on_error: Callable[[Exception], None]) -> None:
        """`paint` yields between its steps. Only other screens' steps are taken meanwhile."""
        self._paint = paint
        self._on_error = on_error
        self._context = contextvars.copy_context()
        self._loop = asyncio.get_running_loop()
        self._queue = _queues.setdefault(self._loop, _Queue())
        self._closed = False
        self._rests_until = 0.0
        """It has used its share of the processor, and isn't painted before this time."""
        self._rest: asyncio.TimerHandle | None = None

    def ask(self) -> None:
        """For one more paint, however often it is asked for meanwhile."""
        if self._closed or self._rest or self in self._queue.handles:
            return
        if self._rests_until > self._loop.time():
            self._rest = self._loop.call_at(self._rests_until, self._join_queue, context=self._context)
        else:
            self._join_queue()

    def paint_now(self) -> None:
        """Ahead of the queue, unless it has used its share."""
        if self._closed or self._rest or self._rests_until > self._loop.time():
            self.ask()
        else:
            _paint_together([self])

    def close(self) -> None:
        self._closed = True
        self._queue.handles.pop(self, None)
        if self._rest:
            self._rest.cancel()

    def _join_queue(self) -> None:
        self._rest = None
        self._queue.handles[self] = None
        self._queue.schedule()

    def _take_step(self, steps: Iterator[None]) -> bool:
        """Whether there are more."""
        try:
            return not self._closed and self._context.run(next, steps, "done") != "done"
        except Exception as error:
            self._context.run(self._on_error, error)
            return False

    def _charge(self, seconds: float) -> None:
        rest = min(seconds, _LONGEST_PAINT) / _SHARE
        self._rests_until = max(self._rests_until, self._loop.time() - 1) + rest


def _paint_together(handles: Sequence[PaintHandle]) -> None:
    """All take one step before any takes the next, while its code is still in the processor's cache."""
    for handle in handles:
        handle._queue.handles.pop(handle, None)
    painting, spent = {handle: handle._paint() for handle in handles}, dict.fromkeys(handles, 0.0)
    used = time.thread_time()
    while painting:
        for handle, steps in list(painting.items()):
            if not handle._take_step(steps):
                del painting[handle]
            before, used = used, time.thread_time()
            spent[handle] += used - before
    for handle, seconds in spent.items():
        handle._charge(seconds)
