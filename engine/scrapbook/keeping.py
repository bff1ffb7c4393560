"""Who may keep, read and remove what."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import Any

from engine.actions import Refusal, SeatId
from engine.room.history import Record
from engine.room.state import Room
from engine.scrapbook import daily, live
from engine.scrapbook.entries import Moment, seat_number, source_of_card
from engine.scrapbook.state import REMOVED

_UNTOLD_KEPT = 200


def with_book(room: Room, **changes: Any) -> Room:
    return replace(room, memory=replace(room.memory, scrapbook=replace(room.memory.scrapbook, **changes)))


def since(room: Room, seats: Iterable[SeatId]) -> int:
    """They may read what happened once the room had made this many seats."""
    if room.local or room.memory.scrapbook.open_to_newcomers:
        return 0
    return min(map(seat_number, seats))


def since_for_all(room: Room) -> int:
    """What is shown to the whole room is what the newest person present may read."""
    present = (member for member in room.current if member.online and not member.bot)
    return max((since(room, [member.device or member.id]) for member in present), default=room.seats_made + 1)


def earlier(room: Room, reader_since: int) -> dict[str, Record]:
    book = room.memory.scrapbook
    records = book.earlier if reader_since <= book.earlier_seats else {}
    return {game: reduce(Record.forgetting, unranked(room), record) for game, record in records.items()}


def unranked(room: Room) -> frozenset[SeatId]:
    """Whoever is kept out. Their results stay stored, since the host may let them back in."""
    return frozenset(member.id for member in room.members if member.kept_out)


def erased(room: Room) -> set[SeatId]:
    return {member.id for member in room.members if not member.name}


def fit_to_keep(room: Room, moment: Moment) -> Moment | None:
    """Without those who are never to be kept. None if it was removed, or is about one of them."""
    book, gone = room.memory.scrapbook, erased(room)
    if book.kept.get(moment.source) == REMOVED or {"", *gone}.intersection(moment.authors.values()):
        return None
    return moment.without({*gone, *book.never_kept})


def revealed(room: Room, source: str, seats: tuple[SeatId, ...]) -> Moment:
    """The moment from this source, if one of these seats has been shown it."""
    for card in room.memory.daily.cards:
        subject = source.removeprefix(source_of_card(card.number))
        if subject != source and any(daily.known_to(card, seat, subject) for seat in seats):
            return daily.moment(card, subject)
    if room.match and not room.match.practice:
        for moment in live.moments(room):
            if moment.source == source:
                return moment
    raise Refusal("too_late")


def telling(room: Room, number: int, moment: Moment, aware: Iterable[SeatId]) -> Room:
    """While it is sealed, even someone whom the answer names must not hear of it."""
    untold = dict(room.memory.scrapbook.untold)
    people = {member.id for member in room.members if not member.bot}.difference(aware)
    for seat in people.intersection([moment.subject] if moment.sealed else moment.about):
        untold[seat] = (*untold.get(seat, ()), number)[-_UNTOLD_KEPT:]
    return with_book(room, untold=untold)


def told(room: Room, seats: tuple[SeatId, ...], numbers: tuple[int, ...]) -> Room:
    untold = {
        seat: tuple(one for one in theirs if seat not in seats or one not in numbers)
        for seat, theirs in room.memory.scrapbook.untold.items()
    }
    return with_book(room, untold={seat: left for seat, left in untold.items() if left})


def may_remove(room: Room, moment: Moment, seats: tuple[SeatId, ...]) -> bool:
    return (
        room.local
        or room.host in seats
        or any(seat in seats for seat in (*moment.about, *moment.authors.values()))
    )


def still_keepable(room: Room) -> dict[str, int]:
    """The book's notes of what was kept, less those whose game or card has gone."""
    sources = (live.source_of_game(room), *(source_of_card(one.number) for one in room.memory.daily.cards))
    return {source: kept for source, kept in room.memory.scrapbook.kept.items() if source.startswith(sources)}
