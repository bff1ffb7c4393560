"""How the server's process is set up: its event loop and its garbage collector."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any

# Python's own thresholds only catch bursts, and never start a full collection. In busy play they would start
# one every minute or so, to find nothing.
_THRESHOLDS = (10_000, 1, 2**30)
# Python counts objects made less objects freed, so in steady play it would let young ones pile up.
_YOUNG_SECONDS = 0.5
# What departed players leave behind shows as memory grown since the last full collection.
_GROWTH_THRESHOLD = 1.25


def tune_garbage_collection() -> None:
    """A collection stops every game, for longer the more it looks at. All will skip what is loaded by now."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    _keep_collecting(sys.getallocatedblocks())


def _keep_collecting(blocks_after_full: int) -> None:
    gc.collect(generation=1)
    if sys.getallocatedblocks() > _GROWTH_THRESHOLD * blocks_after_full:
        gc.collect()
        blocks_after_full = sys.getallocatedblocks()
    asyncio.get_running_loop().call_later(_YOUNG_SECONDS, _keep_collecting, blocks_after_full)


def run(main: Coroutine[Any, Any, None]) -> None:
    async def eagerly() -> None:
        # From Python 3.12, Textual's first app would switch the loop to eager tasks anyway.
        asyncio.get_running_loop().set_task_factory(getattr(asyncio, "eager_task_factory", None))
        await main

    asyncio.run(eagerly())
