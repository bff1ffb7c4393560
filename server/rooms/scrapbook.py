"""A live room's scrapbook. It follows each change, and gives the rows to commit with it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.actions import Refusal, SeatId, Signal
from engine.daily.news import news
from engine.room.state import Room
from engine.scrapbook import daily, keeping, live
from engine.scrapbook.entries import MAX_MOMENTS, MAX_RESULTS, Moment, Result
from engine.scrapbook.keeping import with_book
from engine.scrapbook.state import REMOVED
from server.rooms.sums import Sums
from server.store.scrapbook import MOMENTS, RESULTS
from server.store.store import Store
from server.store.transactions import Write


class Scrapbook:
    """Methods that take `writes` add to it, and return the room to commit with them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._reactions: dict[str, int] = {}
        """By source, the latest counts. They are saved with the room's next change."""
        self.sums = Sums()

    def react(self, room: Room) -> None:
        if source := live.on_show(room):
            self._reactions[source] = self._reactions_to(room, source) + 1

    def _reactions_to(self, room: Room, source: str) -> int:
        return self._reactions.get(source) or room.memory.scrapbook.reactions.get(source, 0)

    def with_reactions(self, room: Room, moment: Moment) -> Moment:
        return replace(moment, reactions=self._reactions_to(room, moment.source))

    def _saving_reactions(self, before: Room, room: Room) -> Room:
        saved = room.memory.scrapbook.reactions
        if room.match is None or room.games_started != before.games_started:
            self._reactions = {}
            return with_book(room, reactions={}) if saved else room
        unsaved = self._reactions.items() - saved.items()
        return with_book(room, reactions=saved | self._reactions) if unsaved else room

    def follow(self, before: Room, room: Room, date: float, writes: list[Write]) -> Room:
        # Most moves change neither.
        if room.memory is not before.memory or room.members is not before.members:
            room = self._follow(before, room, date, writes)
        return self._saving_reactions(before, room)

    def _follow(self, before: Room, room: Room, date: float, writes: list[Write]) -> Room:
        book = room.memory.scrapbook
        if before.playing and (room.playing is None or room.games_started != before.games_started):
            room = self._game_over(before, room, date, writes)
        if happened := news(before.memory.daily, room.memory.daily):
            for closed in happened.closed:
                room = self._card_closed(room, closed.card.number, writes)
            if happened.ended:
                room = self._add_result(room, daily.result(happened.ended), date, writes)
        if room.members is not before.members:
            for seat in keeping.erased(room) - keeping.erased(before):
                room = self._forget(room, seat, writes)
        if book.review and (room.match or room.empty):
            room = with_book(room, review=None)
        return room

    def _game_over(self, before: Room, room: Room, date: float, writes: list[Write]) -> Room:
        # A game that is abandoned is ended and dropped in one change.
        on_recap = room.match and room.games_started == before.games_started
        ended = room if on_recap else before.apply_to_game(None, Signal.END)
        # Explanations and reactions may have come after a moment was kept.
        for moment in live.moments(ended) if room.memory.scrapbook.kept else ():
            room = self._refresh(room, self.with_reactions(room, moment), writes)
        result = live.result(ended)
        return self._add_result(room, result, date, writes) if result else room

    def _card_closed(self, room: Room, number: int, writes: list[Write]) -> Room:
        [card] = (card for card in room.memory.daily.cards if card.number == number)
        for subject in card.replies:
            room = self._refresh(room, daily.moment(card, subject), writes)
        return room

    def _refresh(self, room: Room, moment: Moment, writes: list[Write]) -> Room:
        number = room.memory.scrapbook.kept.get(moment.source)
        fit = keeping.fit_to_keep(room, moment) if number else None
        if not number or fit is None:
            return room
        for _, old in MOMENTS.read(self._store, room.code, numbers=(number,), unsealed_for=(moment.subject,)):
            new = replace(fit, happened=old.happened, seats_made=old.seats_made)
            new = replace(new, reactions=max(old.reactions, new.reactions))
            writes.append(partial(MOMENTS.put, self._store, room.code, number, new))
            room = _revised(keeping.telling(room, number, new, [new.subject]) if old.sealed else room)
        return room

    def _add_result(self, room: Room, result: Result, date: float, writes: list[Write]) -> Room:
        count, highest = RESULTS.count(self._store, room.code)
        if count >= MAX_RESULTS:
            return with_book(room, results=count)
        for seat in keeping.erased(room):
            result = result.forgetting(seat)
        number = max(highest, room.memory.scrapbook.made) + 1
        dated = replace(result, happened=date, seats_made=room.seats_made)
        writes.append(partial(RESULTS.put, self._store, room.code, number, dated))
        return _results_revised(with_book(room, made=number, results=count + 1))

    def _forget(self, room: Room, seat: SeatId, writes: list[Write]) -> Room:
        store, book = self._store, room.memory.scrapbook
        writes.append(partial(RESULTS.take_out, store, room.code, seat, lambda one: one.forgetting(seat)))
        return with_book(
            _results_revised(self.remove_moments_of(room, seat, writes)),
            never_kept=tuple(other for other in book.never_kept if other != seat),
            untold={other: numbers for other, numbers in book.untold.items() if other != seat},
            earlier={game: one.forgetting(seat) for game, one in book.earlier.items()},
        )

    def keep(
        self, room: Room, moment: Moment, seats: tuple[SeatId, ...], date: float, writes: list[Write]
    ) -> Room | None:
        book, fit = room.memory.scrapbook, keeping.fit_to_keep(room, moment)
        if fit is None:
            raise Refusal("scrapbook.not_to_be_kept")
        if moment.source in book.kept:
            return None
        count, highest = MOMENTS.count(self._store, room.code)
        if count >= MAX_MOMENTS:
            raise Refusal("scrapbook.full", limit=MAX_MOMENTS)
        number = max(highest, book.made) + 1
        dated = replace(
            self.with_reactions(room, fit), happened=fit.happened or date, seats_made=room.seats_made
        )
        writes.append(partial(MOMENTS.put, self._store, room.code, number, dated))
        room = with_book(room, made=number, kept={**keeping.still_keepable(room), moment.source: number})
        # On a shared device, the others may not have seen who pressed what.
        return _revised(keeping.telling(room, number, dated, seats if len(seats) == 1 else ()))

    def remove_moment(self, room: Room, number: int, moment: Moment, writes: list[Write]) -> Room:
        writes.append(partial(MOMENTS.delete, self._store, room.code, number))
        room = keeping.told(room, moment.about, (number,))
        return _revised(with_book(room, kept={**keeping.still_keepable(room), moment.source: REMOVED}))

    def remove_result(self, room: Room, number: int, writes: list[Write]) -> Room:
        writes.append(partial(RESULTS.delete, self._store, room.code, number))
        return _results_revised(with_book(room, results=RESULTS.count(self._store, room.code)[0] - 1))

    def remove_moments_of(self, room: Room, seat: SeatId, writes: list[Write]) -> Room:
        """Those about them or on their cards, and their part in the others."""
        writes.append(
            partial(MOMENTS.take_out, self._store, room.code, seat, lambda one: one.forgetting(seat))
        )
        # Once a card has left the room, only a moment's row still says who wrote it.
        rows = MOMENTS.read(self._store, room.code, numbers=tuple(room.memory.scrapbook.kept.values()))
        theirs = {one.source for _, one in rows if seat in one.authors.values()}
        return _revised(_barring(room, lambda one: one.source in theirs or one.forgetting(seat) is None))

    def remove_card(self, room: Room, card_id: str, writes: list[Write]) -> Room:
        """The moments and awards that quote one of the room's own cards."""
        store, code = self._store, room.code
        writes.append(partial(RESULTS.take_out, store, code, card_id, lambda one: one.not_quoting(card_id)))
        writes.append(
            partial(
                MOMENTS.take_out, store, code, card_id, lambda one: None if card_id in one.authors else one
            )
        )
        return _revised(_barring(room, lambda moment: card_id in moment.authors))

    def never_keep(self, room: Room, seat: SeatId, writes: list[Write]) -> Room:
        book = room.memory.scrapbook
        writes.append(
            partial(MOMENTS.take_out, self._store, room.code, seat, lambda one: one.without([seat]))
        )
        room = _barring(room, lambda moment: moment.source in book.kept and seat in moment.about)
        return _revised(with_book(room, never_kept=tuple(sorted({*book.never_kept, seat}))))


def _barring(room: Room, unwanted: Callable[[Moment], bool]) -> Room:
    """So that what has just been removed can't be kept again, from the recap or a daily card."""
    answers = (daily.moment(card, seat) for card in room.memory.daily.cards for seat in card.replies)
    barred = {moment.source: REMOVED for moment in (*live.moments(room), *answers) if unwanted(moment)}
    return with_book(room, kept=keeping.still_keepable(room) | barred)


def _revised(room: Room) -> Room:
    return with_book(room, revision=room.memory.scrapbook.revision + 1)


def _results_revised(room: Room) -> Room:
    return _revised(with_book(room, results_revision=room.memory.scrapbook.results_revision + 1))
