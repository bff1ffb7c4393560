"""A room with someone in it. Each change is applied, committed and only then published."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.actions import Event, Refusal, SeatId
from engine.cards import Card
from engine.room import clocks, piles, reducer, roles
from engine.room.state import Room, World
from engine.room.view import Views
from server.base.clock import Alarm
from server.base.jobs import Work
from server.base.log import log, where
from server.rooms.bots import Bots
from server.rooms.chat import Talk
from server.rooms.room_clock import RoomClock
from server.rooms.scrapbook import Scrapbook
from server.rooms.services import Services
from server.rooms.watcher import Watcher
from server.store.transactions import NotSaved, Write

_RETRY_SECONDS = 5
# An alarm may go off a hair early, and would then find nothing due.
_MARGIN = 0.005

Change = Callable[[Room, World], Room | None]
"""Runs under the room's lock, so it checks again whatever may have changed. Returns None for no change."""


class Attendance(NamedTuple):
    screens: int
    mixed_languages: bool


class LiveRoom:
    def __init__(self, services: Services, room: Room, saved: Room | None) -> None:
        self.room = room
        """As it was last committed."""
        self.watchers: list[Watcher] = []
        self.talk = Talk(self._audience)
        self.scrapbook = Scrapbook(services.store)
        self.clock = RoomClock(services.clock)
        self.lock = asyncio.Lock()
        self.holds = 0
        """How many are on their way in, for whom it must stay in memory."""
        self.stopped = False
        self._services = services
        self._saved = saved
        self._alarms: dict[str, Alarm] = {}
        self._views: Views | None = None
        self._in_play: tuple[object, tuple[Card, ...]] | None = None
        self._due = _due(room)
        self._attendance: Attendance | None = None
        self._bots = Bots(services.view_context().cast, services.clock, services.chance.getrandbits(128))

    @property
    def views(self) -> Views:
        if self._views is None or self._views.room is not self.room:
            self._views = Views(self.room, self._services.view_context(self.clock.now()), self._views)
        return self._views

    def cards_in_play(self) -> tuple[Card, ...]:
        """The decks' cards. It is the same object until the room's settings or decks change."""
        room = self.room
        if self._in_play is None or self._in_play[0] != (room.settings, room.decks):
            self._in_play = (room.settings, room.decks), piles.from_decks(room, self._services.decks)
        return self._in_play[1]

    def seconds_left(self) -> float | None:
        return None if self._due is None else max(0, self._due - self.room.clocks.play_time(self.clock.now()))

    @property
    def attendance(self) -> Attendance:
        if self._attendance is None:
            watchers = self.watchers
            self._attendance = Attendance(
                sum(watcher.is_screen for watcher in watchers),
                len({watcher.language for watcher in watchers if watcher.seats}) > 1,
            )
        return self._attendance

    async def change(
        self,
        change: Change,
        *,
        presence: bool = False,
        then: Callable[[], None] | None = None,
        also: Sequence[Write] = (),
        slow: bool = False,
    ) -> None:
        """Members come and go even when the disk is full, if it changes nothing but their `presence`.

        `also` has other rows to commit with it, and `change` may add to them. `then` runs between the
        commit and the news of it. A `slow` change, such as shuffling a huge deck, runs in a thread.
        """
        async with self.lock:
            if self.stopped:
                raise Refusal("too_late")
            world = self._services.world(self.clock.now())
            applying = partial(change, self.room, world)
            changed = await self._services.jobs.in_thread(applying) if slow else applying()
            if changed is not None:
                await self._commit(changed, world, presence, also)
        if then:
            then()
        if then or changed is not None:
            self.publish()

    async def _commit(self, changed: Room, world: World, presence: bool, also: Sequence[Write]) -> None:
        services, now = self._services, world.now
        if self.clock.standing:
            changed = clocks.after_outage(changed, now)
        room, events = reducer.settle(changed, now, world.date)
        also = list(also)
        room = self.scrapbook.follow(self.room, room, world.date, also)
        try:
            await services.writer.commit(partial(self._save, room, also))
        except NotSaved as error:
            self.clock.save_failed(now)
            self._report_trouble(error)
            if not presence or _durable_fields(changed) != _durable_fields(self.room):
                self.publish()
                raise
            # Not settled, since a departure can carry a vote to skip. That waits for the disk.
            room, events = replace(clocks.sync(changed, now), events=()), changed.events
        else:
            self._saved = room
            if self.clock.standing:
                events = (Event("room.saving_again"), *events)
            self.clock.saved(now)
        if _game_id(room) != _game_id(self.room):
            self.talk.change_game(playing=room.match is not None)
        before, self.room, self._due = self.room, room, _due(room)
        services.refresh_homes(before, room)
        for event in events:
            self.talk.report(event, services.clock.now())
        self._follow_talk()
        try:
            wake = None if self.clock.standing else clocks.next_wake(room, self.clock.now())
            self._set_alarm("clocks", wake, self._wake)
            self._bots.follow(room, self._wake_bot)
        except Exception as error:
            self._report_trouble(error)

    def _save(self, room: Room, also: Sequence[Write]) -> None:
        for write in also:
            write()
        self._services.store.save(room, self._saved)

    def _audience(self) -> frozenset[str]:
        screens = (reader for watcher in self.watchers if watcher.is_screen for reader in watcher.readers)
        return frozenset((*(member.id for member in self.room.current), *screens))

    def announce(self, seat: SeatId | None, said: str | Event) -> None:
        self.talk.add(seat, said)
        self.publish()

    def react(self, reaction: str, seat: SeatId) -> None:
        self.scrapbook.react(self.room)
        self.talk.react(reaction, self._services.clock.now(), seat)
        self._follow_talk()
        self.publish()

    def publish(self) -> None:
        self._attendance = None
        for watcher in tuple(self.watchers):
            # One who is sent away publishes again, which may send others away.
            if watcher in self.watchers:
                watcher.room_changed()

    def stop(self) -> None:
        self.stopped = True
        self.talk.stop()
        while self._alarms:
            self._alarms.popitem()[1].cancel()
        self._bots.stop()

    def _set_alarm(self, name: str, seconds: float | None, callback: Callable[[], None]) -> None:
        if old := self._alarms.pop(name, None):
            old.cancel()
        if seconds is not None and not self.stopped:
            self._alarms[name] = self._services.clock.call_later(max(0, seconds) + _MARGIN, callback)

    def _follow_talk(self) -> None:
        due = self.talk.next_due
        self._set_alarm("talk", None if due is None else due - self._services.clock.now(), self._wake_talk)

    def _wake_talk(self) -> None:
        offline = {member.id for member in self.room.current if not member.online}
        news = self.talk.catch_up(self._services.clock.now(), offline)
        self._follow_talk()
        if news:
            self.publish()

    def _wake(self) -> None:
        self._services.jobs.start(
            self._run_with_retry(self.change(lambda room, world: clocks.tick(room, world.now)))
        )

    def _wake_bot(self, seat: SeatId, prompt: str) -> None:
        self._services.jobs.start(self._run_with_retry(self._play_bot(seat, prompt)))

    async def _play_bot(self, seat: SeatId, prompt: str) -> None:
        says: str | Event | None = None

        def play(room: Room, world: World) -> Room | None:
            nonlocal says
            move = self._bots.take_move(room, seat, prompt)
            if move is None:
                return None
            says = move.says if roles.may_speak(room, seat) else None
            return reducer.apply(room, seat, move.answer, world)

        await self.change(play, then=lambda: self.talk.add(seat, says) if says else None)

    async def _run_with_retry(self, work: Work) -> None:
        try:
            await work
        except Exception as error:
            if not self.stopped:
                self._report_trouble(error)
                self.publish()

    def _report_trouble(self, error: Exception) -> None:
        """The room is told, and tries again by itself."""
        if isinstance(error, NotSaved):
            trouble = Event("room.data_damaged" if error.damaged else "room.not_saved")
        else:
            trouble = Event("room.fault")
            log.error("a room's timer or bot failed: %s", where(error))
        self.talk.add_once(trouble)
        self._set_alarm("retry", _RETRY_SECONDS, self._wake)


def _game_id(room: Room) -> str | None:
    return room.match.state.game_id if room.match else None


def _due(room: Room) -> float | None:
    """When its timer runs out, in play time."""
    running = clocks.running(room)
    return running.due if running else None


def _durable_fields(room: Room) -> object:
    """What players would miss after a restart."""
    return room.match, [(member.id, member.device) for member in room.current]
