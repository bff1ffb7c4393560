"""The cards that a room's members write for it."""

from collections.abc import Iterable
from dataclasses import replace

from engine.actions import Refusal, SeatId, Who
from engine.cards import Card, wording
from engine.drafts import checked_card
from engine.room import devices, roles
from engine.room.commands import WriteCard
from engine.room.memory import OwnCard
from engine.room.state import Room

MAX_OWN_CARDS = 200
MAX_CARDS_EACH = 100


def likeness(card: Card) -> tuple[str, ...]:
    """Equal for cards that differ only in case."""
    texts = (card.text, *(choice.text for choice in card.choices))
    return (card.kind, *(wording(text, "en").casefold() for text in texts))


def readable(room: Room, seat: SeatId) -> tuple[OwnCard, ...]:
    """The ones that this member may read and remove. To the others they stay a surprise."""
    return tuple(own for own in room.memory.own_cards if roles.is_host(room, seat) or own.author == seat)


def played(room: Room) -> frozenset[str]:
    """The ids of the ones that a game has shown to everyone."""
    ids = frozenset(own.card.id for own in room.memory.own_cards)
    return ids.intersection(room.memory.seen) if ids else ids


def known_to(room: Room, seat: SeatId) -> tuple[OwnCard, ...]:
    ids = played(room).union(own.card.id for own in readable(room, seat))
    return tuple(own for own in room.memory.own_cards if own.card.id in ids)


def space_left(room: Room, seat: SeatId) -> int:
    return min(MAX_OWN_CARDS - len(room.memory.own_cards), _share_left(room, seat))


def _share_left(room: Room, seat: SeatId) -> int:
    """A device has one share, or adding a guest would double it. In local play one person types for all."""
    if room.local:
        return MAX_OWN_CARDS
    owner = devices.owner_of(room, seat)
    authors = {owner, *(member.id for member in room.members if member.device == owner)}
    return MAX_CARDS_EACH - sum(own.author in authors for own in room.memory.own_cards)


def authors_on_table(room: Room) -> dict[str, SeatId]:
    """By card id, who wrote each of the room's cards that this game has shown."""
    drawn = set(room.match.state.drawn if room.match and room.memory.own_cards else ())
    return {own.card.id: own.author for own in room.memory.own_cards if own.card.id in drawn}


def write(room: Room, seat: SeatId, drafts: tuple[WriteCard, ...]) -> Room:
    """All of them or none, except that repeats are left out."""
    if not drafts:
        raise Refusal("empty")
    known = {likeness(own.card) for own in room.memory.own_cards}
    new: list[OwnCard] = []
    for card in map(checked, drafts):
        if likeness(card) not in known:
            known.add(likeness(card))
            new.append(OwnCard(card, seat))
    if len(room.memory.own_cards) + len(new) > MAX_OWN_CARDS:
        raise Refusal("too_many_cards", limit=MAX_OWN_CARDS)
    if not new:
        raise Refusal("card_exists")
    if len(new) > _share_left(room, seat):
        raise Refusal("too_many_of_yours", limit=MAX_CARDS_EACH)
    room = _keeping(room, (*room.memory.own_cards, *new))
    if len(new) == 1:
        return room.tell("room.card_written", who=Who(seat))
    return room.tell("room.cards_written", who=Who(seat), count=len(new))


def edit(room: Room, seat: SeatId, card_id: str, drafts: tuple[WriteCard, ...]) -> Room:
    old = _find(room, seat, card_id)
    if len(drafts) != 1 or not (room.local or old.author == seat):
        raise Refusal("not_a_choice")
    new = OwnCard(checked(drafts[0]), old.author)
    others = (own.card for own in room.memory.own_cards if own is not old)
    if likeness(new.card) in map(likeness, others):
        raise Refusal("card_exists")
    return _keeping(room, (new if own is old else own for own in room.memory.own_cards))


def remove(room: Room, seat: SeatId, card_id: str) -> Room:
    old = _find(room, seat, card_id)
    return _keeping(room, (own for own in room.memory.own_cards if own is not old))


def restore(room: Room, own: OwnCard, at: int) -> Room:
    """Undoes a removal, unless the card's author has been erased since."""
    cards = room.memory.own_cards
    if not room.member(own.author).name:
        raise Refusal("too_late")
    if any(likeness(other.card) == likeness(own.card) for other in cards):
        raise Refusal("card_exists")
    if len(cards) >= MAX_OWN_CARDS:
        raise Refusal("too_many_cards", limit=MAX_OWN_CARDS)
    return _keeping(room, (*cards[:at], own, *cards[at:]))


def checked(draft: WriteCard) -> Card:
    return checked_card(draft.kind, draft.text, draft.choices, adjective=draft.adjective)


def _find(room: Room, seat: SeatId, card_id: str) -> OwnCard:
    for own in readable(room, seat):
        if own.card.id == card_id:
            return own
    raise Refusal("not_a_choice")


def _keeping(room: Room, cards: Iterable[OwnCard]) -> Room:
    return replace(room, memory=replace(room.memory, own_cards=tuple(cards)))
