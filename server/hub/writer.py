"""The one way from the hub to the disk."""

from collections.abc import Callable


class Writer:
    async def commit(self, write: Callable[[], None]) -> None:
        write()
