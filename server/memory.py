"""Keeping garbage collections short. Each one stops every game, for longer the more it has to look at."""

import asyncio
import gc
import time
from collections.abc import Callable

# Young objects are collected in batches large enough for most of them to have gone by themselves.
_THRESHOLDS = (5_000, 1, 1)
_LONG_SECONDS = 0.002
_LOOK_SECONDS = 0.25
# It takes processor time to make objects, so a server that has used little has few to look at.
_WORK_SECONDS = 0.1
_LULL_LOOKS = 240


class _Collector:
    """Once a full collection gets slow, what survived it is set aside, and later ones pass it over.

    It is still freed when its player leaves, since a closed session leaves no cycles.
    """

    def __init__(self, anyone_connected: Callable[[], bool]) -> None:
        self._anyone_connected = anyone_connected
        self._frozen = False
        self._began = 0.0
        self._collected = 0.0
        self._empty_looks = 0

    def time_collection(self, phase: str, details: dict[str, int]) -> None:
        if phase == "start":
            self._began = time.thread_time()
        elif details["generation"] == 2 and time.thread_time() - self._began > _LONG_SECONDS:
            gc.freeze()
            self._frozen = True

    def look(self) -> None:
        self._empty_looks = 0 if self._anyone_connected() else self._empty_looks + 1
        if not self._empty_looks:
            # Python counts new objects less freed ones, so while as many leave as come it would put off
            # collecting, and then have all the newcomers to look at.
            self._collect_after_work()
        elif self._frozen and self._empty_looks >= _LULL_LOOKS:
            # Should a library leave a cycle among what was set aside, it is found when nobody would notice.
            _start_afresh()
            self._frozen = False
        asyncio.get_running_loop().call_later(_LOOK_SECONDS, self.look)

    def _collect_after_work(self) -> None:
        if time.thread_time() - self._collected >= _WORK_SECONDS:
            gc.collect()
            self._collected = time.thread_time()


def settle_in(anyone_connected: Callable[[], bool]) -> None:
    """What is loaded by now stays for good."""
    _start_afresh()
    gc.set_threshold(*_THRESHOLDS)
    collector = _Collector(anyone_connected)
    gc.callbacks.append(collector.time_collection)
    collector.look()


def _start_afresh() -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()
