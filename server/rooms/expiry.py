"""What goes with time: rooms that nobody visits, and the answers of games that nobody came back to."""

from contextlib import suppress
from functools import partial

from engine.actions import Refusal
from engine.room.state import Room
from server.base.clock import Alarm
from server.base.log import log
from server.rooms.erasing import finish_erasures
from server.rooms.registry import Rooms, closed_if_finished
from server.store import bans, reports

HOUR = 3600
_DAY = 24 * HOUR
_SWEEP_BATCH = 20


class Expiry:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._services = rooms.services
        self._next: Alarm | None = None

    def sweep(self, *, starting: bool = False) -> None:
        """Now, and then every hour."""
        self._next = self._services.clock.call_later(HOUR, self.sweep)
        self._services.jobs.start(self._sweep(starting))

    def stop(self) -> None:
        if self._next:
            self._next.cancel()

    async def _sweep(self, starting: bool) -> None:
        rooms, store, writer, config = (
            self._rooms,
            self._services.store,
            self._services.writer,
            self._services.config,
        )
        now = self._services.clock.date()
        long_ago = now - config.played_room_days * _DAY
        expired = store.unvisited(now - config.unplayed_room_days * _DAY, lasting=False)
        expired += store.unvisited(long_ago, lasting=True)
        expired = list(dict.fromkeys((*expired, *store.practices(now - HOUR))))
        with suppress(Refusal):
            # A few at a time, so that players' moves get their turn in between.
            for at in range(0, len(expired), _SWEEP_BATCH):
                batch = rooms.not_loaded(expired[at : at + _SWEEP_BATCH])
                if batch := [code for code in batch if self._unvisited(code, now - HOUR)]:
                    await rooms.delete_stored(*batch)
                    _log_expiry(len(batch))
            for code in expired:
                # Only a shared screen is left in it, which is no reason to keep it.
                if (live := rooms.get(code)) and live.room.empty and live.room.visited < now - HOUR:
                    await rooms.delete(code, _check_empty)
                    _log_expiry(1)
            await writer.commit(partial(store.expire_leftovers, long_ago))
            for expire in (reports.expire, bans.expire):
                await writer.commit(partial(expire, store, now))
            await finish_erasures(rooms, now)
        await self.close_recaps()
        if not starting and not any(live.room.playing for live in rooms.values()):
            await writer.commit(partial(store.rebuild, lambda: writer.wanted), alone=True)

    def _unvisited(self, code: str, since: float) -> bool:
        summary = self._services.store.summary(code)
        return summary is None or summary.visited < since

    async def close_recaps(self) -> None:
        """Those that nobody has looked at for an hour."""
        for code in self._services.store.left_on_recap(self._services.clock.date() - HOUR):
            with suppress(Refusal):
                if not self._rooms.stopping and (live := self._rooms.find(code)):
                    with self._rooms.holding(live):
                        await live.change(lambda room, _: closed_if_finished(room))


def _log_expiry(count: int) -> None:
    # With no codes: the log must open no room.
    log.info("rooms expired count=%d", count)


def _check_empty(room: Room) -> None:
    if not room.empty:
        raise Refusal("too_late")
