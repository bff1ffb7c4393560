"""A room with someone in it. Each change is applied, committed and only then published."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.actions import Event, Refusal, SeatId
from engine.room import clocks, reducer, roles
from engine.room.state import Room, World
from engine.room.view import Views
from server.base.clock import Alarm
from server.base.jobs import Work
from server.base.log import log, where
from server.rooms.bots import Bots
from server.rooms.chat import Talk
from server.rooms.services import Services
from server.rooms.watcher import Watcher
from server.store.store import NotSaved
from tui.model.link import Knock

_RETRY_SECONDS = 5
# An alarm may go off a hair early, and would then find nothing due.
_MARGIN = 0.005

Change = Callable[[Room, World], Room | None]
"""Runs under the room's lock, so it checks again whatever may have changed. Returns None for no change."""


class Attendance(NamedTuple):
    knocks: tuple[Knock, ...]
    screens: int
    mixed_languages: bool


class LiveRoom:
    def __init__(self, services: Services, room: Room, saved: Room | None) -> None:
        self.room = room
        """As it was last committed."""
        self.watchers: list[Watcher] = []
        self.talk = Talk()
        self.lock = asyncio.Lock()
        self.holds = 0
        """How many are on their way in, for whom it must stay in memory."""
        self.stopped = False
        self._services = services
        self._saved = saved
        self._alarms: dict[str, Alarm] = {}
        self._views: Views | None = None
        self._due = _due(room)
        self._attendance: Attendance | None = None
        self._bots = Bots(services.view_context().cast, services.clock, services.world().seed)

    @property
    def views(self) -> Views:
        if self._views is None or self._views.room is not self.room:
            self._views = Views(self.room, self._services.view_context(), self._views)
        return self._views

    def seconds_left(self, now: float) -> float | None:
        return None if self._due is None else max(0, self._due - self.room.clocks.play_time(now))

    @property
    def attendance(self) -> Attendance:
        if self._attendance is None:
            watchers = self.watchers
            self._attendance = Attendance(
                tuple(watcher.knock for watcher in watchers if watcher.knock),
                sum(watcher.is_screen for watcher in watchers),
                len({watcher.language for watcher in watchers if watcher.seats}) > 1,
            )
        return self._attendance

    async def change(
        self, change: Change, *, presence: bool = False, then: Callable[[], None] | None = None
    ) -> None:
        """Members come and go even when the disk is full, if it changes nothing but their `presence`.

        `then` runs between the commit and the news of it.
        """
        async with self.lock:
            if self.stopped:
                raise Refusal("too_late")
            world = self._services.world()
            changed = change(self.room, world)
            if changed is not None:
                await self._commit(changed, world.now, presence)
        if then:
            then()
        if then or changed is not None:
            self.publish()

    async def _commit(self, changed: Room, now: float, presence: bool) -> None:
        services = self._services
        room, events = reducer.settle(changed, now)
        try:
            await services.writer.commit(partial(services.store.save, room, self._saved))
            self._saved = room
        except NotSaved:
            if not presence or _durable_fields(changed) != _durable_fields(self.room):
                raise
            # Not settled, since a departure can carry a vote to skip. That waits for the disk.
            room, events = replace(clocks.sync(changed, now), events=()), changed.events
            self._set_alarm("retry", _RETRY_SECONDS, self._wake)
        self.room, self._due = room, _due(room)
        for event in events:
            self.talk.report(event, now)
        self._follow_talk()
        try:
            self._set_alarm("clocks", clocks.next_wake(room, services.clock.now()), self._wake)
            self._bots.follow(room, self._wake_bot)
        except Exception as error:
            self._report_trouble(error)

    def announce(self, seat: SeatId | None, said: str | Event) -> None:
        self.talk.add(seat, said)
        self.publish()

    def react(self, reaction: str) -> None:
        self.talk.react(reaction, self._services.clock.now())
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
        """Nobody is there to be refused, so a timer or a bot that fails is tried again."""
        if isinstance(error, NotSaved):
            trouble = Event("room.data_damaged" if error.damaged else "room.not_saved")
        else:
            trouble = Event("room.fault")
            log.error("a room's timer or bot failed: %s", where(error))
        if not self.talk.chat or self.talk.chat[-1].said != trouble:
            self.talk.add(None, trouble)
        self._set_alarm("retry", _RETRY_SECONDS, self._wake)


def _due(room: Room) -> float | None:
    """When its timer runs out, in play time."""
    running = clocks.running(room)
    return running.due if running else None


def _durable_fields(room: Room) -> object:
    """What players would miss after a restart."""
    return room.match, [(member.id, member.device) for member in room.current]
