"""Requests about the scrapbook. This is tui.model.scrapbook.ScrapbookLink."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from engine.actions import Refusal, SeatId, Who
from engine.room.state import Room, World
from engine.scrapbook import keeping, live
from engine.scrapbook.entries import MAX_RESULTS, Moment, Result, source_of_card
from engine.scrapbook.keeping import with_book
from engine.scrapbook.standings import Months, years_to_review
from engine.scrapbook.state import REMOVED
from server.rooms import sums, timing
from server.rooms.live import LiveRoom
from server.sessions.client import Client
from server.store.reader import Reader
from server.store.scrapbook import MOMENTS, RESULTS
from server.store.transactions import Write
from tui.languages.words import Words
from tui.model.scrapbook import Cover, Keeping, KeptMoment, Review

T = TypeVar("T")
Request = Callable[[], Awaitable[None]]
Sum = tuple[object, Callable[[Reader], T]]
"""What it is remembered by, and how to work it out."""


class ScrapbookRequests:
    def __init__(self, client: Client, in_turn: Callable[[Request], Awaitable[None]]) -> None:
        self._client = client
        self._in_turn = in_turn

    @property
    def _live(self) -> LiveRoom:
        """For what a shared screen may ask too."""
        self._client.check_stage("room")
        assert self._client.live is not None
        return self._client.live

    @property
    def _room(self) -> Room:
        """For what only members may ask."""
        return self._client.seated()[0].room

    @property
    def _since(self) -> int:
        return keeping.since(self._room, self._client.seats)

    def zone(self, asked: str = "") -> str:
        return asked if asked and asked in timing.zones() else self._live.room.memory.daily.schedule.zone

    def cover(self) -> Cover:
        room, seats = self._room, self._client.seats
        book = room.memory.scrapbook
        return Cover(
            now=self._client.hub.clock.date(),
            damaged=self._client.hub.store.health.damaged,
            hosts=room.local or room.host in seats,
            open_to_newcomers=book.open_to_newcomers,
            never_kept=tuple(seat for seat in book.never_kept if seat in seats),
            earlier=keeping.earlier(room, self._since),
        )

    def _moments(self, **wanted: Any) -> list[KeptMoment]:
        room, seats = self._room, self._client.seats
        rows = MOMENTS.read(self._client.hub.store, room.code, self._since, unsealed_for=seats, **wanted)
        return [KeptMoment(number, one, keeping.may_remove(room, one, seats)) for number, one in rows]

    def moments(self, skip: int, most: int, *, source: str = "", about: SeatId = "") -> list[KeptMoment]:
        return self._moments(skip=skip, most=most, source=source, naming=about)

    def moment(self, number: int) -> KeptMoment | None:
        return next(iter(self._moments(numbers=(number,))), None)

    def results(self, skip: int, most: int) -> list[tuple[int, Result]]:
        return RESULTS.read(self._client.hub.store, self._room.code, self._since, skip=skip, most=most)

    def result(self, number: int) -> Result | None:
        rows = RESULTS.read(self._client.hub.store, self._room.code, self._since, numbers=(number,))
        return rows[0][1] if rows else None

    def months(self, zone: str) -> Months | None:
        return self._summed(self._months(self._since, self.zone(zone)))

    def years(self) -> list[int] | None:
        months = self._summed(self._months(keeping.since_for_all(self._room), self.zone()))
        return None if months is None else years_to_review(months)

    async def sum_up(self, zone: str) -> None:
        await self._work_out(self._months(self._since, self.zone(zone)))
        await self._work_out(self._months(keeping.since_for_all(self._room), self.zone()))

    def _months(self, since: int, zone: str) -> Sum[Months]:
        room = self._live.room
        unranked = keeping.unranked(room)
        work = partial(sums.months, code=room.code, since=since, zone=zone, unranked=unranked)
        return (room.memory.scrapbook.results_revision, since, zone, unranked), work

    def _moments_of(self, year: int) -> Sum[tuple[int, tuple[Moment, ...]]]:
        room, zone = self._live.room, self.zone()
        since = keeping.since_for_all(room)
        work = partial(sums.moments_of, code=room.code, since=since, zone=zone, year=year)
        return (room.memory.scrapbook.revision, since, zone, year), work

    async def _read_in_thread(self, work: Callable[[Reader], T]) -> T:
        hub = self._client.hub
        return await hub.jobs.in_thread(partial(hub.store.apart, work))

    async def _work_out(self, wanted: Sum[T]) -> None:
        (key, work), remembered = wanted, self._live.scrapbook.sums
        if key not in remembered.known:
            remembered.remember(key, await self._read_in_thread(work))

    def _summed(self, wanted: Sum[T]) -> T | None:
        """None while it is worked out, after which everyone's page is built again."""
        (key, work), live_room = wanted, self._live
        remembered = live_room.scrapbook.sums

        async def work_out() -> None:
            # If the rows can't be read it stays under way, or every page would try again.
            remembered.remember(key, await self._read_in_thread(work))
            remembered.under_way.discard(key)
            await live_room.change(lambda room, _: with_book(room), presence=True)

        if key not in remembered.known and key not in remembered.under_way:
            remembered.under_way.add(key)
            self._client.hub.jobs.start(work_out())
        return cast(T | None, remembered.known.get(key))

    def untold(self) -> list[KeptMoment]:
        untold = self._room.memory.scrapbook.untold
        numbers = tuple(number for seat in self._client.seats for number in untold.get(seat, ()))
        return self._moments(numbers=numbers) if numbers else []

    def results_left(self) -> int:
        return MAX_RESULTS - self._live.room.memory.scrapbook.results

    def on_show(self) -> str:
        return live.on_show(self._live.room)

    def keeping(self, source: str) -> Keeping:
        number = self._room.memory.scrapbook.kept.get(source)
        return "" if number is None else "barred" if number == REMOVED else "kept"

    def sealed(self, source: str) -> bool:
        return any(
            source.startswith(source_of_card(one.number)) for one in self._room.memory.daily.open_cards
        )

    def has_turns(self) -> bool:
        return live.anything_revealed(self._live.room)

    def turns(self) -> list[tuple[Moment, Moment | None]]:
        room = self._room
        if room.match is None or not room.match.over:
            return []
        now, counted = self._client.hub.clock.date(), self._live.scrapbook.with_reactions
        moments = (replace(counted(room, moment), happened=now) for moment in live.moments(room))
        return [(moment, keeping.fit_to_keep(room, moment)) for moment in moments]

    def review(self, year: int) -> Review | None:
        if not self._client.seats and year != (self.reviewing() or (None,))[0]:
            raise Refusal("not_allowed")
        months = self._summed(self._months(keeping.since_for_all(self._live.room), self.zone()))
        moments = self._summed(self._moments_of(year))
        if months is None or moments is None:
            return None
        return Review(year, {month: one for month, one in months.items() if month[:4] == str(year)}, *moments)

    def reviewing(self) -> tuple[int, int] | None:
        return self._live.room.memory.scrapbook.review

    async def album(self, words: Words, zone: str) -> str:
        # Imported here, since few players want the file and its templates are slow to load.
        from server.rooms import album

        self._client.pace("chat")
        if self._client.hub.store.health.damaged:
            raise Refusal("data_damaged")
        return await self._read_in_thread(
            partial(album.written, room=self._room, since=self._since, zone=self.zone(zone), words=words)
        )

    async def keep(self, source: str) -> None:
        def keep(room: Room, seats: tuple[SeatId, ...], world: World, writes: list[Write]) -> Room | None:
            moment = keeping.revealed(room, source, seats)
            kept = self._live.scrapbook.keep(room, moment, seats, world.date, writes)
            # Who has answered a daily card, or guessed at it, is not for the whole room to hear.
            if kept and source.startswith("game:"):
                return kept.tell("scrapbook.kept_news", who=Who(moment.subject))
            return kept

        await self._change(keep)

    async def remove_moment(self, number: int) -> None:
        def remove(room: Room, seats: tuple[SeatId, ...], _: World, writes: list[Write]) -> Room:
            if (kept := self.moment(number)) is None:
                raise Refusal("too_late")
            if not kept.removable:
                raise Refusal("not_allowed")
            return self._live.scrapbook.remove_moment(room, number, kept.moment, writes)

        await self._change(remove)

    async def remove_result(self, number: int) -> None:
        def remove(room: Room, seats: tuple[SeatId, ...], _: World, writes: list[Write]) -> Room:
            _check_host(room, seats)
            if self.result(number) is None:
                raise Refusal("too_late")
            return self._live.scrapbook.remove_result(room, number, writes)

        await self._change(remove)

    async def mark_told(self, numbers: tuple[int, ...]) -> None:
        await self._change(lambda room, seats, *_: keeping.told(room, seats, numbers))

    async def set_never_kept(self, seat: SeatId, *, never: bool) -> None:
        def choose(room: Room, seats: tuple[SeatId, ...], _: World, writes: list[Write]) -> Room:
            if seat not in seats:
                raise Refusal("not_allowed")
            if never:
                return self._live.scrapbook.never_keep(room, seat, writes)
            others = tuple(other for other in room.memory.scrapbook.never_kept if other != seat)
            return with_book(room, never_kept=others)

        await self._change(choose)

    async def set_open_to_newcomers(self, *, opened: bool) -> None:
        def choose(room: Room, seats: tuple[SeatId, ...], *_: object) -> Room:
            _check_host(room, seats)
            return with_book(room, open_to_newcomers=opened)

        await self._change(choose)

    async def show_review(self, at: tuple[int, int] | None) -> None:
        def show(room: Room, *_: object) -> Room:
            if room.match:
                raise Refusal("too_late")
            return with_book(room, review=at)

        if at:
            self._client.seated()
            await self._work_out(self._moments_of(at[0]))
        await self._change(show)

    async def _change(
        self, change: Callable[[Room, tuple[SeatId, ...], World, list[Write]], Room | None]
    ) -> None:
        client = self._client

        async def request() -> None:
            live_room, device = client.seated()
            client.pace()
            writes: list[Write] = []

            def if_still_here(room: Room, world: World) -> Room | None:
                if client.device is not device or not (seats := device.seats(room)):
                    raise Refusal("too_late")
                return change(room, seats, world, writes)

            await live_room.change(if_still_here, also=writes)

        await self._in_turn(request)


def _check_host(room: Room, seats: tuple[SeatId, ...]) -> None:
    if not room.local and room.host not in seats:
        raise Refusal("not_allowed")
