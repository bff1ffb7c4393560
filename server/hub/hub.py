"""All the rooms of one process: opening, finding, limiting and expiring them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random, SystemRandom
from typing import Protocol

from decks.boards import load_boards
from decks.personalities import load_cast
from engine.actions import Event, Refusal
from engine.cards import Deck
from engine.room import reducer
from engine.room.state import Room, World
from server.config import Config
from server.hub import codes
from server.hub.budget import Budgets
from server.hub.clock import Alarm, Clock, SystemClock
from server.hub.live import LiveRoom
from server.hub.profiles import Profiles
from server.log import log
from server.store.store import Store

_HOUR = 3600
_DAY = 24 * _HOUR
_GUESS_SECONDS = 600


class Guest(Protocol):
    """What the hub needs of a session."""

    key: str | None
    live: LiveRoom | None

    @property
    def named(self) -> bool: ...

    def send_home(self, why: Event | None) -> None: ...

    def close(self, why: Event | None = None) -> None: ...


class Hub:
    def __init__(
        self,
        store: Store,
        decks: Sequence[Deck],
        config: Config,
        clock: Clock | None = None,
        chance: Random | None = None,
    ) -> None:
        self.store = store
        self.config = config
        self.clock = clock or SystemClock()
        self.profiles = Profiles(store, self.clock)
        self.wrong_guesses = Budgets(config.max_wrong_guesses, _GUESS_SECONDS)
        self.sessions: list[Guest] = []
        self.rooms: dict[str, LiveRoom] = {}
        self._chance = chance or SystemRandom()
        self._decks = tuple(decks)
        self._openers: dict[str, tuple[str, float]] = {}
        self._sweeper: Alarm | None = None

    def world(self) -> World:
        return replace(self.view_context(), seed=self._chance.getrandbits(128))

    def view_context(self) -> World:
        """The world with no seed, for looking at a room rather than changing it."""
        return World(self.clock.now(), 0, self._decks, load_boards(), load_cast())

    def find(self, code: str) -> LiveRoom | None:
        """Whoever finds a room and doesn't go in releases it."""
        if code not in self.rooms and (room := self.store.load(code)):
            self.rooms[code] = LiveRoom(reducer.reopen(room), room, self.store, self.clock, self.world)
        return self.rooms.get(code)

    def open(self, address: str, language: str, *, local: bool, practice: bool) -> LiveRoom:
        """A room that is not stored until its first member is in it."""
        now = self.clock.now()
        if not local:
            self._make_space(address, now)
        while (code := codes.new_room_code(self._chance)) in self.rooms or self.store.exists(code):
            pass
        room = Room(code, visited=now, language=language, local=local, practice=practice)
        self.rooms[code] = LiveRoom(room, None, self.store, self.clock, self.world)
        self._openers[code] = (address, now)
        return self.rooms[code]

    def _make_space(self, address: str, now: float) -> None:
        # A room still counts for an hour after it empties, or one visitor could fill the store.
        self._openers = {
            code: opener
            for code, opener in self._openers.items()
            if code in self.rooms or now - opener[1] < _HOUR
        }
        if sum(by == address for by, _ in self._openers.values()) >= self.config.max_rooms_per_address:
            log.info("room refused address=%s limit=max_rooms_per_address", address)
            raise Refusal("too_many_rooms_here")
        if self.store.count() >= self.config.max_rooms:
            idle = [
                code for code in self.store.unvisited(now - _HOUR, played=False) if code not in self.rooms
            ]
            if not idle:
                log.info("room refused address=%s limit=max_rooms", address)
                raise Refusal("too_many_rooms")
            self.store.delete(idle[0])

    def release(self, live: LiveRoom) -> None:
        """Put a room away once nobody is in it or at its door, and delete it if it is nobody's."""
        room = live.room
        if live.watchers or not room.empty or self.rooms.get(room.code) is not live:
            return
        live.stop()
        del self.rooms[room.code]
        people = room.members if room.played else room.current
        if not any(member.name and not member.bot for member in people):
            self._openers.pop(room.code, None)
            with suppress(Refusal):
                self.store.delete(room.code)

    def after_leaving(self, live: LiveRoom) -> None:
        """The last one out closes the recap, or a game that all have left for good, and the answers go."""
        room = live.room
        finished = room.match and (room.match.over or all(one.bot for one in room.current))
        if finished and room.empty and self.rooms.get(room.code) is live:
            with suppress(Refusal):
                live.change(lambda room, _: reducer.close(room))
        self.release(live)

    def delete(self, code: str) -> None:
        self.store.delete(code)
        self._openers.pop(code, None)
        if live := self.rooms.pop(code, None):
            live.stop()
            live.watchers.clear()
            for session in self.sessions:
                if session.live is live:
                    session.send_home(Event("notice.room_deleted"))

    def sweep(self) -> None:
        """Expire rooms, and close recaps that nobody came back to after a restart. It runs every hour."""
        now = self.clock.now()
        self._sweeper = self.clock.call_later(_HOUR, self.sweep)
        expired = [
            *self.store.unvisited(now - self.config.unplayed_room_days * _DAY, played=False),
            *self.store.unvisited(now - self.config.played_room_days * _DAY, played=True),
        ]
        with suppress(Refusal):
            self.store.delete(*(code for code in expired if code not in self.rooms))
            self.store.expire_leftovers(now - self.config.played_room_days * _DAY)
        self.close_recaps(now - _HOUR)
        if not self.rooms:
            self.store.rebuild()

    def close_recaps(self, unvisited_since: float) -> None:
        for code in self.store.left_on_recap(unvisited_since):
            with suppress(Refusal):
                if code not in self.rooms and (room := self.store.load(code)):
                    self.store.save(reducer.close(room), room)

    def stop(self, why: Event | None = None) -> None:
        """Each session learns why. Every room is already on disk."""
        if self._sweeper:
            self._sweeper.cancel()
        # All at once: one by one, their going could carry a vote to skip, or close a recap.
        for live in self.rooms.values():
            live.watchers.clear()
            live.disconnect(*(member.id for member in live.room.members))
            live.stop()
        self.rooms.clear()
        for session in tuple(self.sessions):
            session.close(why)
