"""How the server's process is set up: its event loop and its garbage collector."""

import asyncio
import gc
from collections.abc import Coroutine
from typing import Any

# Far above Python's own (700, 10, 10), so that most objects have gone by themselves before a collection.
_THRESHOLDS = (10_000, 3, 10)


def tune_garbage_collection() -> None:
    """Call it once everything is loaded. A collection stops every game, and will skip what exists by now."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)


def settle_in(_: object) -> None:
    tune_garbage_collection()


def run(main: Coroutine[Any, Any, None]) -> None:
    async def eagerly() -> None:
        # From Python 3.12, Textual's first app would switch the loop to eager tasks anyway.
        asyncio.get_running_loop().set_task_factory(getattr(asyncio, "eager_task_factory", None))
        await main

    asyncio.run(eagerly())
