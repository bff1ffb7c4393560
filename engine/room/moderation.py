"""When someone spoils a room: muting them, taking out what they wrote, and replacing the room's code."""

from contextlib import suppress
from dataclasses import replace

from engine.actions import Refusal, SeatId, Who
from engine.cards import Card, wording
from engine.daily import erasing
from engine.room import own_cards, unfinished
from engine.room.memory import OwnCard, Veto
from engine.room.roster import Member
from engine.room.state import Room

_MAX_FORMER_CODES = 100


def person(room: Room, seat: SeatId) -> Member:
    """A member who is no bot, and hasn't been erased. They may have left."""
    member = room.member(seat)
    if member.bot or not member.name:
        raise Refusal("no_such_player")
    return member


def belongs(room: Room, member: Member) -> bool:
    """They are still in the room, or guests at their device are."""
    return not member.gone or bool(room.guests(member.id))


def mute(room: Room, by: SeatId, seat: SeatId, *, muted: bool) -> Room:
    others = tuple(other for other in room.member(by).muted if other != seat)
    return room.with_member(by, muted=(*others, person(room, seat).id) if muted else others)


def full_text(card: Card) -> str:
    """With its choices."""
    return " / ".join(wording(text, "en") for text in (card.text, *(one.text for one in card.choices)))


def cards_seen_by(room: Room, seat: SeatId) -> tuple[OwnCard, ...]:
    """The room's own cards that are neither a surprise to this member, nor a game's secret."""
    shown = own_cards.authors_on_table(room).keys() | {own.card.id for own in own_cards.known_to(room, seat)}
    return tuple(own for own in room.memory.own_cards if own.card.id in shown)


def authors_with(room: Room, seat: SeatId) -> tuple[SeatId, ...]:
    """This member and the guests at their device, in whose names they could write."""
    return (seat, *(member.id for member in room.members if member.device == seat and member.gone))


def cards_of(room: Room, seat: SeatId) -> set[str]:
    authors = authors_with(room, seat)
    return {own.card.id for own in room.memory.own_cards if own.author in authors}


def forget_answers(room: Room, seat: SeatId) -> Room:
    """Their part in the daily card, and the cards that they had half written."""
    for author in authors_with(room, seat):
        memory = replace(room.memory, daily=erasing.forget(room.memory.daily, author))
        room = unfinished.forget(replace(room, memory=memory), author)
    return room


def remove_cards(room: Room, card_ids: set[str]) -> Room:
    """From the pile, the daily card and the game under way."""
    memory = room.memory
    days = tuple(day for day in memory.daily.cards if card_ids.isdisjoint(day.deal.authors))
    own = tuple(one for one in memory.own_cards if one.card.id not in card_ids)
    memory = replace(memory, own_cards=own, daily=replace(memory.daily, cards=days))
    if match := room.playing:
        # A game has its own copy of the pile, and passes over only the cards that are left out.
        dealt = sorted(card_ids.intersection(match.state.pack.cards) - memory.left_out)
        memory = replace(memory, vetoes=(*memory.vetoes, *(Veto(card, "") for card in dealt)))
        with suppress(Refusal):
            state = match.game.leave_out(match.state, memory.left_out)
            room = replace(room, match=replace(match, state=state))
    return replace(room, memory=memory)


def with_new_code(room: Room, code: str, by: SeatId) -> Room:
    """Knocks and shared screens go, since anyone with the old link could be behind one."""
    former = (*room.former_codes, room.code)[-_MAX_FORMER_CODES:]
    knocks = tuple(knock for knock in room.knocks if knock.answer == "yes")
    room = replace(room, code=code, former_codes=former, knocks=knocks, screens=())
    return room.tell("room.code_replaced", who=Who(by))
