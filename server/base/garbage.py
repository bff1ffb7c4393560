"""When garbage is collected. A collection stops every game, for longer the more it looks at."""

import asyncio
import gc
import sys
from collections.abc import Callable
from typing import NamedTuple

# Python's own thresholds only catch bursts, and never start a full collection.
_THRESHOLDS = (10_000, 1, 2**30)
# Python counts objects made less objects freed, so in steady play it would let young ones pile up.
_YOUNG_SECONDS = 0.2
_LOOK_SECONDS = 1
_QUIET_SECONDS = 60
_FEW_CONNECTIONS = 50
# In Python's blocks of memory. A terminal takes about 2,000 while it plays, and leaves 1,000 behind.
_BLOCKS_A_CONNECTION = 2_000
_WORTH_COLLECTING, _TOO_MUCH = 20_000, 500_000


class Activity(NamedTuple):
    connections: int
    seconds_since_a_key: float


def start_collecting(activity: Callable[[], Activity]) -> None:
    """Every collection will skip what is loaded by now."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    _collect_young()
    _collect_old(activity, _spare_blocks(activity()))


def _collect_young() -> None:
    gc.collect(generation=1)
    asyncio.get_running_loop().call_later(_YOUNG_SECONDS, _collect_young)


def _collect_old(activity: Callable[[], Activity], spare_after_last: int) -> None:
    """Finding what departed players left means looking at everyone's objects, which is slow in a crowd."""
    now = activity()
    good_moment = now.connections <= _FEW_CONNECTIONS or now.seconds_since_a_key >= _QUIET_SECONDS
    allowed = _WORTH_COLLECTING if good_moment else _TOO_MUCH
    if _spare_blocks(now) - spare_after_last > allowed:
        gc.collect()
        spare_after_last = _spare_blocks(now)
    asyncio.get_running_loop().call_later(_LOOK_SECONDS, _collect_old, activity, spare_after_last)


def _spare_blocks(now: Activity) -> int:
    """Those that the people who are here don't account for."""
    return sys.getallocatedblocks() - now.connections * _BLOCKS_A_CONNECTION
