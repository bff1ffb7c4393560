"""Keeping garbage collections short. Each one stops every game, for longer the more it has to look at."""

import asyncio
import gc
import time
from collections.abc import Callable

# Young objects are collected in batches large enough for most of them to have gone by themselves.
_THRESHOLDS = (5_000, 1, 1)
_LONG_SECONDS = 0.008
_LULL_SECONDS = 60


class _Freezer:
    """Once a full collection gets slow, what survived it is set aside, and later ones pass it over.

    It is still freed when its player leaves, since a closed session leaves no cycles.
    """

    def __init__(self) -> None:
        self.frozen = False
        self._began = 0.0

    def __call__(self, phase: str, details: dict[str, int]) -> None:
        if phase == "start":
            self._began = time.thread_time()
        elif details["generation"] == 2 and time.thread_time() - self._began > _LONG_SECONDS:
            gc.freeze()
            self.frozen = True


def settle_in(anyone_connected: Callable[[], bool] = lambda: True) -> None:
    """What is loaded by now stays for good."""
    _start_afresh()
    gc.set_threshold(*_THRESHOLDS)
    freezer = _Freezer()
    gc.callbacks.append(freezer)
    _await_lull(freezer, anyone_connected)


def _await_lull(freezer: _Freezer, anyone_connected: Callable[[], bool]) -> None:
    """Should a library leave a cycle among what was set aside, it is found when nobody would notice."""
    if freezer.frozen and not anyone_connected():
        _start_afresh()
        freezer.frozen = False
    asyncio.get_running_loop().call_later(_LULL_SECONDS, _await_lull, freezer, anyone_connected)


def _start_afresh() -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()
