"""Requests about the daily card. This is tui.model.daily.DailyLink."""

from collections.abc import Awaitable, Callable
from functools import partial

from engine.actions import Refusal, SeatId
from engine.daily.playing import Move, waits_for
from engine.daily.schedule import Schedule
from engine.daily.state import Daily
from engine.daily.view import DailyView, view
from engine.room import daily
from engine.room.state import Room, World
from server.access.visitor import digest
from server.rooms import timing
from server.rooms.daily import turn
from server.sessions.client import Client

Request = Callable[[], Awaitable[None]]


class DailyRequests:
    def __init__(self, client: Client, in_turn: Callable[[Request], Awaitable[None]]) -> None:
        self._client = client
        self._in_turn = in_turn

    @property
    def _daily(self) -> Daily:
        live = self._client.live
        return live.room.memory.daily if live and self._client.stage == "room" else Daily()

    def view(self, seat: SeatId | None, offered: tuple[int, SeatId] = (0, "")) -> DailyView:
        return view(self._daily, seat if seat in self._client.seats else None, offered)

    def waiting(self) -> tuple[SeatId, ...]:
        return tuple(seat for seat in self._client.seats if waits_for(self._daily, seat))

    def just_arrived(self) -> bool:
        if (device := self._client.device) is None:
            return False
        arrived, device.just_arrived = device.just_arrived, False
        return arrived

    def hosted_for_the_evening(self) -> bool:
        return self._client.hub.tunnelled

    def now(self) -> float:
        return self._client.hub.clock.date()

    def zones(self) -> frozenset[str]:
        return timing.zones()

    def calendar(self, title: str, link: str, description: str) -> str:
        # Imported here, since few players want the file and its library is slow to load.
        from server.sessions.calendar_file import calendar

        room = self._client.seated()[0].room
        self._client.pace()
        if not room.memory.daily.on:
            raise Refusal("too_late")
        uid = digest("calendar", room.code)[:32]
        return calendar(room.memory.daily.schedule, self.now(), uid, title, link, description)

    async def play(self, seat: SeatId, move: Move) -> None:
        def play(room: Room, _: World) -> Room:
            if seat not in self._client.seats:
                raise Refusal("not_allowed")
            return daily.play(room, seat, move)

        self._client.pace()
        await self._in_turn(partial(self._client.change_room, play))

    async def set_schedule(self, schedule: Schedule) -> None:
        timing.check(schedule)
        await self._change(
            lambda room, seat, world: daily.set_schedule(
                room, seat, schedule, timing.timing(schedule, world.date)
            )
        )

    async def switch_on(self, schedule: Schedule) -> None:
        timing.check(schedule)

        def switch_on(room: Room, seat: SeatId, world: World) -> Room:
            if room.memory.daily.on:
                raise Refusal("daily.just_turned")
            when = timing.timing(schedule, world.date)
            room = daily.set_schedule(room, seat, schedule, when)
            return daily.turn_now(room, seat, room.memory.daily.turned, when, world)

        await self._change(switch_on)

    async def switch_off(self) -> None:
        await self._change(lambda room, seat, world: daily.switch_off(room, seat, world.date))

    async def turn_now(self, after: int) -> None:
        def turn_now(room: Room, seat: SeatId, world: World) -> Room:
            if not room.memory.daily.on:
                raise Refusal("too_late")
            return daily.turn_now(
                room, seat, after, timing.timing(room.memory.daily.schedule, world.date), world
            )

        await self._change(turn_now)

    async def _change(self, change: Callable[[Room, SeatId, World], Room]) -> None:
        """`change` is given the host's seat if it is held here, and otherwise the first."""
        client = self._client

        async def request() -> None:
            live, device = client.seated()
            client.pace()

            def if_still_here(room: Room, world: World) -> Room:
                seats = device.seats(room)
                if client.device is not device or not seats:
                    raise Refusal("too_late")
                return change(room, room.host if room.host in seats else seats[0], world)

            await turn(client.hub.rooms.services, live, if_still_here)

        await self._in_turn(request)
