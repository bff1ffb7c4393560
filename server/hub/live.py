"""A room with someone in it. Each change is applied, committed and only then published."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from itertools import count
from typing import Protocol

from engine.actions import Event, Refusal, SeatId
from engine.room import clocks, members, reducer, rights
from engine.room.state import Room, World
from server.hub.bots import Bots
from server.hub.clock import Alarm, Clock
from server.log import log, where
from server.store.store import NotSaved, Store
from tui.model.link import ChatLine

_CHAT_LINES = 100
_RETRY_SECONDS = 5
# An alarm may go off a hair early, and would then find nothing due.
_MARGIN = 0.005


class Watcher(Protocol):
    def room_changed(self) -> None: ...


class LiveRoom:
    def __init__(
        self, room: Room, saved: Room | None, store: Store, clock: Clock, world: Callable[[], World]
    ) -> None:
        self.room = room
        self.watchers: list[Watcher] = []
        self.chat: deque[ChatLine] = deque(maxlen=_CHAT_LINES)
        self.numbers = count(1)
        self._saved = saved
        self._store = store
        self._clock = clock
        self._world = world
        self._alarm: Alarm | None = None
        self._retry: Alarm | None = None
        self._bots = Bots(world().cast, clock, world().seed, self._play_bot)

    def request(self, seat: SeatId, request: reducer.Request) -> None:
        self.change(lambda room, world: reducer.apply(room, seat, request, world))

    def change(self, change: Callable[[Room, World], Room], *, presence: bool = False) -> None:
        """Members come and go even when the disk is full, if it changes nothing but their `presence`."""
        world = self._world()
        changed = change(self.room, world)
        room, events = reducer.settle(changed, world.now)
        try:
            self._store.save(room, self._saved)
            self._saved = room
        except NotSaved:
            if not presence or _standing(changed) != _standing(self.room):
                raise
            # Not settled, since a departure can carry a vote to skip. That waits for the disk.
            room, events = replace(clocks.sync(changed, world.now), events=()), changed.events
            self._try_again()
        self.room = room
        self.chat.extend(ChatLine(next(self.numbers), None, event) for event in events)
        self._by_itself(self._schedule)
        self.publish()

    def disconnect(self, *seats: SeatId) -> None:
        self.change(lambda room, _: reduce(members.disconnect, seats, room), presence=True)

    def say(self, seat: SeatId, said: str | Event) -> None:
        if not rights.may_speak(self.room, seat):
            raise Refusal(f"silenced.{self.room.game.name}")
        self.announce(seat, said)

    def announce(self, seat: SeatId | None, said: str | Event) -> None:
        self.chat.append(ChatLine(next(self.numbers), seat, said))
        self.publish()

    def publish(self) -> None:
        for watcher in tuple(self.watchers):
            # One who is sent away publishes again, which may send others away.
            if watcher in self.watchers:
                watcher.room_changed()

    def stop(self) -> None:
        for alarm in (self._alarm, self._retry):
            if alarm:
                alarm.cancel()
        self._bots.stop()

    def _schedule(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        wait = clocks.next_wake(self.room, self._clock.now())
        self._alarm = None if wait is None else self._clock.call_later(wait + _MARGIN, self._wake)
        self._bots.follow(self.room)

    def _try_again(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = self._clock.call_later(_RETRY_SECONDS, self._wake)

    def _wake(self) -> None:
        self._by_itself(lambda: self.change(lambda room, world: clocks.tick(room, world.now)))

    def _play_bot(self, seat: SeatId) -> None:
        def play() -> None:
            if move := self._bots.move(self.room, seat):
                may_speak = rights.may_speak(self.room, seat)
                self.request(seat, move.answer)
                if move.says and may_speak:
                    self.announce(seat, move.says)

        self._by_itself(play)

    def _by_itself(self, step: Callable[[], None]) -> None:
        """Nobody is there to be refused, so a step that fails is tried again."""
        try:
            step()
        except Exception as error:
            trouble = Event("room.not_saved" if isinstance(error, NotSaved) else "room.fault")
            if not isinstance(error, NotSaved):
                log.error("a room's timer or bot failed: %s", where(error))
            if not self.chat or self.chat[-1].said != trouble:
                self.announce(None, trouble)
            self._try_again()


def _standing(room: Room) -> object:
    """What players would miss after a restart."""
    return room.match, [member.id for member in room.current]
