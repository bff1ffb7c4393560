"""How the server's event loop is set up."""

import asyncio
from collections.abc import Coroutine
from typing import Any


def run(main: Coroutine[Any, Any, None]) -> None:
    async def eagerly() -> None:
        # From Python 3.12, Textual's first app would switch the loop to eager tasks anyway.
        asyncio.get_running_loop().set_task_factory(getattr(asyncio, "eager_task_factory", None))
        await main

    asyncio.run(eagerly())
