"""One timer for all the clocks that tick together. A timer for each would cost as much as its tick."""

import asyncio
import contextvars
from collections.abc import Callable
from functools import partial
from math import floor
from weakref import WeakKeyDictionary

from tui.painter import defer

_BEATS_A_SECOND = 4
# Keys are read between one batch and the next.
_BATCH = 36
# A timer may go off a hair early, and a clock would then find nothing changed.
_MARGIN = 0.01

Tick = Callable[[float], None]
"""It is given the loop's time."""

_listening: "WeakKeyDictionary[asyncio.AbstractEventLoop, dict[float, dict[Tick, None]]]"
_listening = WeakKeyDictionary()


def on_the_beat(deadline: float) -> float:
    """A little earlier, so that no clock shows time that isn't there."""
    return floor(deadline * _BEATS_A_SECOND) / _BEATS_A_SECOND


def start(tick: Tick, deadline: float) -> None:
    """Call it whenever the time to that deadline, which is on the beat, has dropped below a whole second."""
    loop, beat = asyncio.get_running_loop(), deadline % 1
    beats = _listening.setdefault(loop, {})
    if beat not in beats:
        beats[beat] = {}
        _wait(loop, beat)
    beats[beat][tick] = None


def stop(tick: Tick) -> None:
    for ticks in _listening.get(asyncio.get_running_loop(), {}).values():
        ticks.pop(tick, None)


def _wait(loop: asyncio.AbstractEventLoop, beat: float) -> None:
    when = floor(loop.time() - beat) + 1 + beat + _MARGIN
    # The caller's context holds their app, which this timer would keep alive.
    loop.call_at(when, _strike, beat, context=contextvars.Context())


def _strike(beat: float) -> None:
    loop = asyncio.get_running_loop()
    beats = _listening[loop]
    if not beats[beat]:
        del beats[beat]
        return
    _wait(loop, beat)
    _tick_some(list(beats[beat]), beats[beat])


def _tick_some(due: list[Tick], still_listening: dict[Tick, None]) -> None:
    loop = asyncio.get_running_loop()
    now = loop.time()
    if later := due[_BATCH:]:
        defer(partial(_tick_some, later, still_listening))
    for tick in filter(still_listening.__contains__, due[:_BATCH]):
        try:
            tick(now)
        except Exception as error:
            # The other screens' clocks go on.
            stop(tick)
            loop.call_exception_handler({"message": "a clock failed", "exception": error})
