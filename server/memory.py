"""When to collect garbage. A full collection stops every game, for longer the more people play."""

import asyncio
import gc

# Young objects are collected in batches large enough for most of them to have gone by themselves.
_THRESHOLDS = (5_000, 10, 200)
_VISITS = 16
# Time for the last app to shut down.
_SETTLE_SECONDS = 0.2


def settle_in() -> None:
    """What is loaded by now stays for good, so collections can pass it over."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)


class Sweeper:
    """A closed Textual app is full of cycles, so only a full collection frees it."""

    def __init__(self) -> None:
        self._closed = 0
        self._timer: asyncio.TimerHandle | None = None

    def visit_ended(self, still_playing: int) -> None:
        # The more people a collection would hold up, the more it must have to free.
        self._closed += 1
        if self._timer is None and (not still_playing or self._closed >= max(_VISITS, still_playing // 2)):
            self._timer = asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self._collect)

    def _collect(self) -> None:
        self._closed, self._timer = 0, None
        gc.collect()
