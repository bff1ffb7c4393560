"""Keeping garbage collections short. Each one stops every game, for longer the more it has to look at."""

import asyncio
import gc
import time
from collections.abc import Callable, Coroutine
from typing import Any

# Young objects are collected in batches large enough for most of them to have gone by themselves.
_THRESHOLDS = (5_000, 1, 1)
_LONG_SECONDS = 0.002
_LOOK_SECONDS, _BUSY_LOOK_SECONDS = 0.25, 0.05
# It takes processor time to make objects, so a server that has used little has few to look at.
_SPELL_SECONDS, _BUSY_SPELL_SECONDS = 0.1, 0.04
_BUSY_SHARE = 0.25
_SPELLS_A_SAMPLE = 10
_WARY_SECONDS = 30
_LULL_SECONDS = 60


class _Collector:
    """Once a full collection gets slow, what survived it is set aside, and later ones pass it over.

    It is still freed when its player leaves, since a closed session leaves no cycles. Nor does play, so
    most spells of work are set aside unseen, for as long as the others turn up no garbage.
    """

    def __init__(self, anyone_connected: Callable[[], bool]) -> None:
        self._anyone_connected = anyone_connected
        self._loop = asyncio.get_running_loop()
        self._frozen = False
        self._began = 0.0
        self._spell = self._loop.time(), time.thread_time()
        """When it began, by the clock and in work."""
        self._unseen = 0
        self._busy = False
        self._last_connected = self._loop.time()
        self._wary_until = self._last_connected + _WARY_SECONDS

    def note_collection(self, phase: str, details: dict[str, int]) -> None:
        if phase == "start":
            self._began = time.thread_time()
            return
        if details["collected"]:
            self._wary_until = self._loop.time() + _WARY_SECONDS
        if details["generation"] == 2 and time.thread_time() - self._began > _LONG_SECONDS:
            self._set_aside()

    def look(self) -> None:
        now = self._loop.time()
        connected = self._anyone_connected()
        if connected:
            self._last_connected = now
            # Python counts new objects less freed ones, so while as many leave as come it would put off
            # collecting, and then have all the newcomers to look at.
            self._end_spell(now)
        elif self._frozen and now - self._last_connected >= _LULL_SECONDS:
            # Should a library leave a cycle among what was set aside, it is found when nobody would notice.
            _start_afresh()
            self._frozen = False
        self._loop.call_later(_BUSY_LOOK_SECONDS if connected and self._busy else _LOOK_SECONDS, self.look)

    def _end_spell(self, now: float) -> None:
        seconds, work = now - self._spell[0], time.thread_time() - self._spell[1]
        self._busy = work > _BUSY_SHARE * seconds
        if work < (_BUSY_SPELL_SECONDS if self._busy else _SPELL_SECONDS):
            return
        if now >= self._wary_until and self._unseen + 1 < _SPELLS_A_SAMPLE:
            self._unseen += 1
            self._set_aside()
        else:
            self._unseen = 0
            gc.collect()
        self._spell = self._loop.time(), time.thread_time()

    def _set_aside(self) -> None:
        gc.freeze()
        self._frozen = True


def settle_in(anyone_connected: Callable[[], bool]) -> None:
    """What is loaded by now stays for good."""
    _start_afresh()
    gc.set_threshold(*_THRESHOLDS)
    collector = _Collector(anyone_connected)
    gc.callbacks.append(collector.note_collection)
    collector.look()


def _start_afresh() -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def run(main: Coroutine[Any, Any, None]) -> None:
    async def eagerly() -> None:
        # From Python 3.12, Textual's first app would switch the loop to these anyway.
        asyncio.get_running_loop().set_task_factory(getattr(asyncio, "eager_task_factory", None))
        await main

    asyncio.run(eagerly())
