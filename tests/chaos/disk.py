import asyncio

from server.store.store import NotSaved


class LateDisk:
    """The hub's writer, moved on by hand. As with the real one, writes keep their order, and can be read
    from the store a little before whoever asked for them is told."""

    wanted = False

    def __init__(self):
        self.failing = False
        self.fails_after = None
        """How many more writes succeed before a single one fails."""
        self._waiting, self._written = [], []

    @property
    def busy(self):
        return bool(self._waiting or self._written)

    async def commit(self, write, *, alone=False):
        self._waiting.append((write, asyncio.get_running_loop().create_future()))
        await self._waiting[-1][1]

    def move_on(self, most=None):
        """Report the last group of writes, or else make the next."""
        if self._written:
            for done, failed in self._written:
                done.set_exception(NotSaved()) if failed else done.set_result(None)
            self._written = []
            return
        group, self._waiting = self._waiting[:most], self._waiting[most or len(self._waiting) :]
        for write, done in group:
            failed = self.failing or self.fails_after == 0
            self.fails_after = self.fails_after - 1 if self.fails_after else None
            if not failed:
                write()
            self._written.append((done, failed))
