"""The rooms that are in memory, by code: loading, opening, unloading and deleting them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial, reduce

from engine.actions import Event, Refusal
from engine.room import matches, members, reducer
from engine.room.state import Room, World
from server.base.log import log
from server.rooms import codes
from server.rooms.live import Change, LiveRoom
from server.rooms.quota import Quota, opener_mark
from server.rooms.services import Services
from server.store.store import Unloadable
from server.store.transactions import Write


class Rooms(Mapping[str, LiveRoom]):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.stopping = False
        self._store, self._writer, self._jobs = services.store, services.writer, services.jobs
        self._live: dict[str, LiveRoom] = {}
        self._quota = Quota(services, self._live)
        self._deleting: set[str] = set()

    def __getitem__(self, code: str) -> LiveRoom:
        return self._live[code]

    def __iter__(self) -> Iterator[str]:
        return iter(self._live)

    def __len__(self) -> int:
        return len(self._live)

    def find(self, code: str) -> LiveRoom | None:
        """Loads it if need be. Whoever finds a room goes on to hold it, with nothing awaited in between."""
        try:
            if code not in self._live and code not in self._deleting and (room := self._store.read(code)):
                self._live[code] = LiveRoom(self.services, reducer.reopen(room), room)
        except Unloadable:
            self._jobs.start(self._writer.commit(partial(self._store.set_aside, code), alone=True))
            raise
        return self._live.get(code)

    @contextmanager
    def holding(self, live: LiveRoom) -> Iterator[None]:
        live.holds += 1
        try:
            yield
        finally:
            live.holds -= 1
            self.unload_if_empty(live)

    async def change(
        self, code: str, change: Change, *, player_left: bool = False, also: Sequence[Write] = ()
    ) -> None:
        """For a room that need not be in memory, nor exist any more."""
        if live := self.find(code):
            with self.holding(live):
                await live.change(change, also=also)
                self.unload_if_empty(live, player_left=player_left)

    async def open(self, address: str, language: str, *, local: bool, practice: bool) -> LiveRoom:
        """A room that is not stored until its first member is in it."""
        if not local:
            self._quota.check(address, practice=practice)
            if dropped := self._practice_to_give_up(address):
                await self.delete_stored(dropped)
                self._quota.check(address, practice=practice)
        code = self._unused_code()
        date, opener = self.services.clock.date(), "" if local else opener_mark(address)
        room = Room(code, date, opener=opener, language=language, local=local, practice=practice)
        self._live[code] = LiveRoom(self.services, room, None)
        if not practice:
            self._quota.count(code, address)
        return self._live[code]

    def _unused_code(self) -> str:
        while (code := codes.new_room_code(self.services.chance)) in self._live or self._store.exists(code):
            pass
        return code

    @contextmanager
    def another_code(self, live: LiveRoom) -> Iterator[str]:
        """The room is found by both until the end, and then by whichever it has."""
        both = live.room.code, self._unused_code()
        self._live[both[1]] = live
        with self.holding(live):
            try:
                yield both[1]
            finally:
                for code in both:
                    if code != live.room.code:
                        self._live.pop(code, None)

    def _practice_to_give_up(self, address: str) -> str | None:
        """On a full server. Any other room has been promised its days, so the new one is refused."""
        on_their_way = sum(not live.room.members for live in self._live.values())
        if self._store.count() + on_their_way < self.services.config.max_rooms:
            return None
        if dropped := self.not_loaded(self._store.practices(self.services.clock.date())):
            return dropped[0]
        log.info("room refused address=%s limit=max_rooms", address)
        raise Refusal("too_many_rooms")

    def not_loaded(self, room_codes: list[str]) -> list[str]:
        return [code for code in room_codes if code not in self._live and code not in self._deleting]

    def unload_if_empty(self, live: LiveRoom, *, player_left: bool = False) -> None:
        """Someone has gone from a room, or has not come in after all."""
        self._jobs.start(self._unload_if_empty(live, player_left))

    async def _unload_if_empty(self, live: LiveRoom, player_left: bool) -> None:
        with suppress(Refusal):
            await live.change(lambda room, _: _without_the_absent(live), presence=True)
            if player_left:
                await live.change(partial(self._after_the_last_player, live))
        async with live.lock:
            if live.stopped or live.holds or not live.room.empty:
                return
            # A shared screen keeps a room in memory, but doesn't keep one that is to be deleted.
            unwanted = _has_no_people(live.room) or (live.room.only_practice and not live.room.match)
            if unwanted and all(watcher.is_screen for watcher in live.watchers):
                self._quota.release(live.room.code)
                with suppress(Refusal):
                    await self._writer.commit(partial(self._store.delete, live.room.code))
            elif live.watchers:
                return
            self._unload(live)
        _send_away(live)

    def _after_the_last_player(self, live: LiveRoom, room: Room, _: World) -> Room | None:
        # People put their phones down to look at the recap on the television. The sweep closes that one.
        watched = room.playing is None and any(watcher.is_screen for watcher in live.watchers)
        return None if watched or self.stopping else closed_if_finished(room)

    def _unload(self, live: LiveRoom) -> None:
        live.stop()
        self.services.refresh_homes(live.room)
        self._live.pop(live.room.code, None)

    async def delete(self, code: str, check: Callable[[Room], None] | None = None) -> None:
        """`check` runs under the room's lock, and may refuse."""
        await self._jobs.run(self._delete(code, check))

    async def _delete(self, code: str, check: Callable[[Room], None] | None) -> None:
        live = self._live.get(code)
        if live is None:
            await self.delete_stored(code)
            return
        with self.holding(live):
            async with live.lock:
                if check:
                    check(live.room)
                await self._writer.commit(partial(self._store.delete, live.room.code))
                self._quota.release(code)
                self._unload(live)
            _send_away(live)

    async def delete_stored(self, *room_codes: str) -> None:
        # Or someone could walk into a room whose rows are about to go.
        self._deleting.update(room_codes)
        try:
            await self._writer.commit(partial(self._store.delete, *room_codes))
        finally:
            self._deleting.difference_update(room_codes)
        for code in room_codes:
            self._quota.release(code)

    def stop(self) -> None:
        self.stopping = True
        # All at once: one by one, their going could carry a vote to skip, or close a recap.
        for live in self._live.values():
            live.watchers.clear()
        for live in tuple(self._live.values()):
            self._jobs.start(self._save_and_unload(live))

    async def _save_and_unload(self, live: LiveRoom) -> None:
        with suppress(Refusal):
            await live.change(lambda room, _: _without_the_absent(live), presence=True)
        self._unload(live)


def closed_if_finished(room: Room) -> Room | None:
    """The last one out closes the recap, or a game that all have left for good, and the answers go."""
    finished = room.match and (room.match.over or all(member.bot for member in room.current))
    return matches.close(room) if finished and room.empty else None


def _without_the_absent(live: LiveRoom) -> Room | None:
    """Who is online follows from the seats that are held, in whatever order people came and went."""
    held = {seat for watcher in live.watchers for seat in watcher.seats}
    absent = [member.id for member in live.room.members if member.online and member.id not in held]
    return reduce(members.disconnect, absent, live.room) if absent else None


def _has_no_people(room: Room) -> bool:
    return not any(
        member.name and not member.bot for member in (room.members if room.lasting else room.current)
    )


def _send_away(live: LiveRoom) -> None:
    watchers, live.watchers = live.watchers, []
    for watcher in watchers:
        watcher.send_home(Event("notice.room_deleted"))
