"""All the rooms of one process: opening, finding and deleting them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial, reduce
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from decks.personalities import load_cast
from engine.actions import Event, Refusal
from engine.cards import Deck
from engine.room import members, reducer
from engine.room.state import Room, World
from server.access.gate import Gate
from server.access.visitor import Visitor
from server.clock import Alarm, Clock, SystemClock
from server.config import Config
from server.hub import codes, expiry
from server.hub.jobs import Jobs
from server.hub.live import LiveRoom
from server.hub.profiles import Profiles
from server.log import log
from server.store.store import Store, Unloadable
from server.store.writer import Writer
from tui.languages.words import LANGUAGES

if TYPE_CHECKING:
    from server.hub.client import Client


class Hub:
    def __init__(
        self,
        store: Store,
        decks: Sequence[Deck],
        config: Config,
        clock: Clock | None = None,
        chance: Random | None = None,
        writer: Writer | None = None,
    ) -> None:
        self.store = store
        self.writer = writer or Writer(store)
        self.config = config
        self.clock = clock or SystemClock()
        self.jobs = Jobs()
        self.gate = Gate(config, self.clock)
        self.profiles = Profiles(store, self.writer, self.clock)
        self.sessions: list[Client] = []
        self.rooms: dict[str, LiveRoom] = {}
        self.invitation = "{code}"
        """The ssh command, for those who came by another door."""
        self.web_address = ""
        self._chance = chance or SystemRandom()
        self._decks = tuple(decks)
        self._openers: dict[str, tuple[str, float]] = {}
        self._deleting: set[str] = set()
        self._sweeper: Alarm | None = None

    def world(self) -> World:
        return World(self.clock.now(), self._chance.getrandbits(128), self._decks, load_cast())

    def view_context(self) -> World:
        """The world with no seed, for looking at a room rather than changing it."""
        return World(now=self.clock.now(), seed=0, decks=self._decks, cast=load_cast())

    def language_of(self, visitor: Visitor) -> str:
        """For turning someone away: the one that they chose last time, or else the one that they ask for."""
        profile = self.profiles.get(visitor.key) if visitor.key else None
        chosen = profile.preferences.get("language") if profile else None
        return chosen if chosen and chosen in LANGUAGES else visitor.language

    def find(self, code: str) -> LiveRoom | None:
        """Whoever finds a room goes on to hold it, with nothing awaited in between."""
        try:
            if code not in self.rooms and code not in self._deleting and (room := self.store.read(code)):
                self.rooms[code] = LiveRoom(self, reducer.reopen(room), room)
        except Unloadable:
            self.jobs.start(self.writer.commit(partial(self.store.set_aside, code), alone=True))
            raise
        return self.rooms.get(code)

    @contextmanager
    def holding(self, live: LiveRoom) -> Iterator[None]:
        live.holds += 1
        try:
            yield
        finally:
            live.holds -= 1
            self.tidy(live)

    async def open(self, address: str, language: str, *, local: bool, practice: bool) -> LiveRoom:
        """A room that is not stored until its first member is in it."""
        if not local:
            self._check_opener(address)
            if idle := self._room_to_give_up(address):
                await self.delete_stored(idle)
                self._check_opener(address)
        now = self.clock.now()
        while (code := codes.new_room_code(self._chance)) in self.rooms or self.store.exists(code):
            pass
        room = Room(code, visited=now, language=language, local=local, practice=practice)
        self.rooms[code] = LiveRoom(self, room, None)
        self._openers[code] = (address, now)
        return self.rooms[code]

    def _check_opener(self, address: str) -> None:
        now = self.clock.now()
        # A room still counts for an hour after it empties, or one visitor could fill the store.
        self._openers = {
            code: (opener, opened)
            for code, (opener, opened) in self._openers.items()
            if code in self.rooms or now - opened < expiry.HOUR
        }
        if sum(by == address for by, _ in self._openers.values()) >= self.config.max_rooms_per_address:
            log.info("room refused address=%s limit=max_rooms_per_address", address)
            raise Refusal("too_many_rooms_here")

    def _room_to_give_up(self, address: str) -> str | None:
        on_their_way = sum(not live.room.members for live in self.rooms.values())
        if self.store.count() + on_their_way < self.config.max_rooms:
            return None
        if idle := self.put_away(self.store.unvisited(self.clock.now() - expiry.HOUR, played=False)):
            return idle[0]
        log.info("room refused address=%s limit=max_rooms", address)
        raise Refusal("too_many_rooms")

    def put_away(self, room_codes: list[str]) -> list[str]:
        return [code for code in room_codes if code not in self.rooms and code not in self._deleting]

    def tidy(self, live: LiveRoom, *, player_left: bool = False) -> None:
        """Someone has gone from a room, or has not come in after all."""
        self.jobs.start(self._tidy(live, player_left))

    async def _tidy(self, live: LiveRoom, player_left: bool) -> None:
        with suppress(Refusal):
            await live.change(lambda room, _: _without_the_absent(live), presence=True)
            if player_left:
                await live.change(partial(self._after_the_last_player, live))
        async with live.turn:
            if live.stopped or live.holds or not live.room.empty:
                return
            # A shared screen keeps a room in memory, but doesn't keep one that is nobody's.
            nobodys = _is_nobodys(live.room) and all(client.is_screen for client in live.watchers)
            if nobodys:
                self._openers.pop(live.room.code, None)
                with suppress(Refusal):
                    await self.writer.commit(partial(self.store.delete, live.room.code))
            elif live.watchers:
                return
            self._forget(live)
        _send_away(live)

    def _after_the_last_player(self, live: LiveRoom, room: Room, _: World) -> Room | None:
        # People put their phones down to look at the recap on the television. The sweep closes that one.
        watched = room.playing is None and any(client.is_screen for client in live.watchers)
        return None if watched or self.gate.stopping else expiry.closed_if_finished(room)

    def _forget(self, live: LiveRoom) -> None:
        live.stop()
        self.rooms.pop(live.room.code, None)

    async def delete(self, code: str, check: Callable[[Room], None] | None = None) -> None:
        """`check` may refuse it, once the room's turn has come."""
        if live := self.rooms.get(code):
            await self.jobs.run(self._delete_live(live, check))
        else:
            await self.jobs.run(self.delete_stored(code))

    async def _delete_live(self, live: LiveRoom, check: Callable[[Room], None] | None) -> None:
        with self.holding(live):
            async with live.turn:
                if check:
                    check(live.room)
                await self.writer.commit(partial(self.store.delete, live.room.code))
                self._openers.pop(live.room.code, None)
                self._forget(live)
            _send_away(live)

    async def delete_stored(self, *room_codes: str) -> None:
        # Or someone could walk into a room whose rows are about to go.
        self._deleting.update(room_codes)
        try:
            await self.writer.commit(partial(self.store.delete, *room_codes))
        finally:
            self._deleting.difference_update(room_codes)
        for code in room_codes:
            self._openers.pop(code, None)

    def sweep(self, *, starting: bool = False) -> None:
        """Expire rooms, and close recaps that nobody came back to. It runs every hour."""
        self._sweeper = self.clock.call_later(expiry.HOUR, self.sweep)
        self.jobs.start(expiry.sweep(self, starting=starting))

    def close_recaps(self, unvisited_since: float) -> None:
        self.jobs.start(expiry.close_recaps(self, unvisited_since))

    def stop(self, why: Event | None = None) -> None:
        """Each session learns why. All that anyone was shown is on disk, and `settled` waits for the rest."""
        if self.gate.stopping:
            return
        self.gate.stopping = True
        if self._sweeper:
            self._sweeper.cancel()
        # All at once: one by one, their going could carry a vote to skip, or close a recap.
        for live in self.rooms.values():
            live.watchers.clear()
        for live in tuple(self.rooms.values()):
            self.jobs.start(self._put_to_rest(live))
        for client in tuple(self.sessions):
            client.close(why)

    async def _put_to_rest(self, live: LiveRoom) -> None:
        with suppress(Refusal):
            await live.change(lambda room, _: _without_the_absent(live), presence=True)
        self._forget(live)

    async def settled(self) -> None:
        await self.jobs.settled()


def _without_the_absent(live: LiveRoom) -> Room | None:
    """Who is online follows from the seats that are held, in whatever order people came and went."""
    held = {seat for client in live.watchers for seat in client.seats}
    absent = [member.id for member in live.room.members if member.online and member.id not in held]
    return reduce(members.disconnect, absent, live.room) if absent else None


def _is_nobodys(room: Room) -> bool:
    return not any(
        member.name and not member.bot for member in (room.members if room.played else room.current)
    )


def _send_away(live: LiveRoom) -> None:
    clients, live.watchers = live.watchers, []
    for client in clients:
        client.send_home(Event("notice.room_deleted"))
