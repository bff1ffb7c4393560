"""The cards of a room: which decks, its own cards, and the order in which a game meets them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from random import Random

from engine.actions import Refusal, SeatId, Who, checked_text
from engine.cards import (
    ANY_LANGUAGE,
    CHOICE_COUNTS,
    FRIENDS,
    MAX_CHOICE,
    MAX_TEXT,
    POINTED,
    Card,
    Choice,
    Deck,
    card_id,
)
from engine.room.commands import WriteCard
from engine.room.settings import COMPANY, TONE
from engine.room.state import OwnCard, Room, World
from engine.state import Pack
from engine.text import fold

MAX_OWN_CARDS = 200
_MAX_SEEN = 20_000
# More than any game draws of one kind, and few enough to store with each game.
_PILE = 150


def chosen(room: Room, deck: Deck) -> bool:
    return deck.builtin if room.decks is None else deck.id in room.decks


def toggle_deck(room: Room, deck_id: str, world: World) -> Room:
    if deck_id not in {deck.id for deck in world.decks}:
        raise Refusal("not_a_choice")
    return replace(
        room, decks=tuple(deck.id for deck in world.decks if chosen(room, deck) != (deck.id == deck_id))
    )


def pack(room: Room, world: World) -> Pack:
    """Refuses a selection that is too small for the room's game."""
    barred = {POINTED} if room.setting(TONE) == "safe" else set()
    barred |= {FRIENDS} if room.setting(COMPANY) == "just_met" else set()
    own = {one.card.id: one.card for one in room.memory.own_cards}
    decks = (deck for deck in world.decks if chosen(room, deck))
    cards = own | {card.id: card for deck in decks for card in deck.cards if barred.isdisjoint(card.tags)}
    bots = any(member.bot for member in room.next_players)
    chance = Random(f"{world.seed}:piles")
    piles: list[Card] = []
    for kind, needed in room.game.needs(room.options).items():
        pile = _order([card for card in cards.values() if card.kind == kind], own, room.memory.seen, chance)
        usable = sum(card.readable if bots else not card.player for card in pile)
        if usable < needed:
            raise Refusal(f"too_few_cards{'_for_bots' * bots}.{kind}", has=usable, needs=needed)
        piles += _top(pile)
    return Pack({card.id: card for card in piles}, dict(world.boards))


def _order(cards: list[Card], own: dict[str, Card], seen: tuple[str, ...], chance: Random) -> list[Card]:
    """Unseen cards first, with the room's own making up half of the top, then the ones seen longest ago."""
    age = {card: at for at, card in enumerate(seen)}
    chance.shuffle(cards)
    ours = [card for card in cards if card.id in own and card.id not in age]
    others = [card for card in cards if card.id not in own and card.id not in age]
    top = ours + others[: len(ours)]
    chance.shuffle(top)
    return (
        top
        + others[len(ours) :]
        + sorted((card for card in cards if card.id in age), key=lambda c: age[c.id])
    )


def _top(pile: list[Card]) -> list[Card]:
    """The top of the pile, and below it enough for a game without table cards, and for a bot to play on."""
    plain = [card for card in pile if not card.player]
    readable = [card for card in pile if card.readable]
    kept = {card.id for cards in (pile, plain, readable) for card in cards[:_PILE]}
    return [card for card in pile if card.id in kept]


def remember(seen: tuple[str, ...], drawn: Iterable[str]) -> tuple[str, ...]:
    latest = dict.fromkeys(drawn)
    return (*(card for card in seen if card not in latest), *latest)[-_MAX_SEEN:]


def write_card(room: Room, seat: SeatId, written: WriteCard) -> Room:
    if len(room.memory.own_cards) >= MAX_OWN_CARDS:
        raise Refusal("too_many_cards", limit=MAX_OWN_CARDS)
    text = {ANY_LANGUAGE: _with_neighbours(checked_text(written.text, MAX_TEXT))}
    options = [_with_neighbours(checked_text(choice, MAX_CHOICE)) for choice in written.choices]
    counts = CHOICE_COUNTS if written.kind == "ego" else (0,)
    if len(options) not in counts or len(set(map(fold, options))) < len(options):
        raise Refusal("ego_choices")
    choices = tuple(Choice({ANY_LANGUAGE: option}) for option in options)
    adjective = written.adjective and written.kind == "duo"
    card = Card(
        card_id(written.kind, text, choices), written.kind, text, choices=choices, adjective=adjective
    )
    if any(one.card.id == card.id for one in room.memory.own_cards):
        raise Refusal("card_exists")
    memory = replace(room.memory, own_cards=(*room.memory.own_cards, OwnCard(card, seat)))
    return replace(room, memory=memory).tell("room.card_written", who=Who(seat))


def _with_neighbours(text: str) -> str:
    """However a player spelt {left} and {right}."""
    text = re.sub(r"\{ ?(left|gauche) ?\}", "{left}", text, flags=re.IGNORECASE)
    return re.sub(r"\{ ?(right|droite) ?\}", "{right}", text, flags=re.IGNORECASE)


def own_cards(room: Room, seat: SeatId, steers: bool) -> tuple[OwnCard, ...]:
    """The ones that this member may read and remove. To the others they stay a surprise."""
    return tuple(one for one in room.memory.own_cards if steers or one.author == seat)


def remove_card(room: Room, seat: SeatId, card: str, steers: bool) -> Room:
    if card not in {one.card.id for one in own_cards(room, seat, steers)}:
        raise Refusal("not_a_choice")
    kept = tuple(one for one in room.memory.own_cards if one.card.id != card)
    return replace(room, memory=replace(room.memory, own_cards=kept))
