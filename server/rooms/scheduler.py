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
_PAUSE = 0.01
"""Between one room and the next. A turn takes about 4 ms, so players keep most of the processor."""
_MOST_AT_ONCE = 8
"""On a slow disk, these share each wait for it."""


class Scheduler:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._services = rooms.services
        self._next_minute: Alarm | None = None
        self._queue: list[str] = []
        self._under_way = 0
        self.busy = False

    def start(self) -> None:
        """Now, and then as each minute begins. A room whose turn failed is still due, and is retried."""
        clock = self._services.clock
        self._next_minute = clock.call_later(_MINUTE - clock.date() % _MINUTE + _MARGIN, self.start)
        self.turn_what_is_due()
        for live in tuple(self._rooms.values()):
            # Their pages say how long it is until the next card.
            if live.room.memory.daily.on and not live.room.playing:
                live.publish()

    def stop(self) -> None:
        self._queue.clear()
        if self._next_minute:
            self._next_minute.cancel()

    def turn_what_is_due(self) -> None:
        self._queue = self._services.store.due(self._services.clock.date())[::-1]
        if not self.busy:
            self._next_room()

    def _next_room(self) -> None:
        if self._queue and self._under_way < _MOST_AT_ONCE:
            self._under_way += 1
            self._services.jobs.start(self._catch_up(self._queue.pop()))
        self.busy = bool(self._queue)
        if self.busy:
            self._services.clock.call_later(_PAUSE, self._next_room)

    async def _catch_up(self, code: str) -> None:
        try:
            with suppress(Refusal):
                if not self._rooms.stopping and (live := self._rooms.find(code)):
                    with self._rooms.holding(live):
                        await turn(self._services, live, _if_due)
        except Exception as error:
            log.error("a daily card failed to turn: %s", where(error))
        finally:
            self._under_way -= 1


def _if_due(room: Room, world: World) -> Room:
    # It is saved even if nothing was due, which mends a date in the store that a repair has left too early.
    return daily.catch_up(room, timing(room.memory.daily.schedule, world.date), world)
