"""Turns daily cards when they are due. It asks the store which are, so an idle room takes no memory."""

from contextlib import suppress

from engine.actions import Refusal
from engine.room import daily
from engine.room.state import Room, World
from server.base.clock import Alarm
from server.base.log import log, where
from server.rooms.daily import turn
from server.rooms.registry import Rooms
from server.rooms.timing import timing

_MINUTE = 60
# An alarm may go off a hair early, and would then find nothing due.
_MARGIN = 0.05
_AT_ONCE = 3
"""More rooms would share each wait for the disk, but players' keys would wait behind them all."""


class Scheduler:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._services = rooms.services
        self._next: Alarm | None = None
        self._queue: list[str] = []
        self._workers = 0

    def start(self) -> None:
        """Now, and then as each minute begins. A room whose turn failed is still due, and is retried."""
        clock = self._services.clock
        self._next = clock.call_later(_MINUTE - clock.date() % _MINUTE + _MARGIN, self.start)
        self.turn_what_is_due()

    def stop(self) -> None:
        if self._next:
            self._next.cancel()

    def turn_what_is_due(self) -> None:
        self._queue = self._services.store.due(self._services.clock.date())[::-1]
        while self._queue and self._workers < _AT_ONCE and not self._rooms.stopping:
            self._workers += 1
            self._services.jobs.start(self._work())

    async def _work(self) -> None:
        try:
            while self._queue and not self._rooms.stopping:
                await self._catch_up(self._queue.pop())
        finally:
            self._workers -= 1

    async def _catch_up(self, code: str) -> None:
        try:
            with suppress(Refusal):
                if live := self._rooms.find(code):
                    with self._rooms.holding(live):
                        await turn(self._services, live, _if_due)
        except Exception as error:
            log.error("a daily card failed to turn: %s", where(error))


def _if_due(room: Room, world: World) -> Room:
    # It is saved even if nothing was due, which mends a date in the store that a repair has left too early.
    return daily.catch_up(room, timing(room.memory.daily.schedule, world.date), world)
