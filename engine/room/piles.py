"""The cards of a game: which decks they come from, and the order in which it meets them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random

from engine.actions import Refusal
from engine.cards import FRIENDS, POINTED, Card, Deck
from engine.game import Options
from engine.room.duplicate_cards import merge_twins
from engine.room.settings import COMPANY
from engine.room.state import Room, World
from engine.state import Pack

_MAX_SEEN = 20_000


def chosen(room: Room, deck: Deck) -> bool:
    return deck.builtin if room.decks is None else deck.id in room.decks


def toggle_deck(room: Room, deck_id: str, world: World) -> Room:
    if deck_id not in {deck.id for deck in world.decks}:
        raise Refusal("not_a_choice")
    return replace(
        room, decks=tuple(deck.id for deck in world.decks if chosen(room, deck) != (deck.id == deck_id))
    )


def pack(room: Room, world: World, options: Options | None = None) -> Pack:
    """Refuses a selection that is too small for the room's game."""
    game, options = room.game, options or room.options
    own = {written.card.id: written.card for written in room.memory.own_cards}
    cards = [card for card in _in_play(room, world, own, options) if game.suits(card, options)]
    chance = Random(f"{world.seed}:piles")
    piles: list[Card] = []
    for kind, needed in game.needs(options).items():
        pile = _order([card for card in cards if card.kind == kind], own, room.memory.seen, chance)
        usable = sum(game.suits_bots(card) if options.bots else not card.player for card in pile)
        if usable < needed:
            shortage = "too_few_cards_for_bots" if options.bots else "too_few_cards"
            raise Refusal(f"{shortage}.{kind}", has=usable, needs=needed)
        piles += _top(pile, game.pile_size(options), game.suits_bots)
    return Pack({card.id: card for card in piles})


def _in_play(room: Room, world: World, own: dict[str, Card], options: Options) -> list[Card]:
    """The chosen decks' cards that suit the room's tone and company, and all of its own."""
    barred = {POINTED} if options.gentle else set()
    barred |= {FRIENDS} if room.setting(COMPANY) == "just_met" else set()
    decks = [deck for deck in world.decks if chosen(room, deck)]
    builtin = [card for deck in decks if deck.builtin for card in deck.cards]
    added = [card for deck in decks if not deck.builtin for card in deck.cards]
    unchosen = (
        card for deck in world.decks if deck.builtin and not chosen(room, deck) for card in deck.cards
    )
    merged = merge_twins(builtin, [*added, *own.values()], own, unchosen)
    return [card for card in merged.values() if card.id in own or barred.isdisjoint(card.tags)]


def _order(cards: list[Card], own: dict[str, Card], seen: tuple[str, ...], chance: Random) -> list[Card]:
    """Unseen cards first, with the room's own making up half of the top, then the ones seen longest ago."""
    age = {card: at for at, card in enumerate(seen)}
    chance.shuffle(cards)
    ours = [card for card in cards if card.id in own and card.id not in age]
    others = [card for card in cards if card.id not in own and card.id not in age]
    stale = sorted((card for card in cards if card.id in age), key=lambda card: age[card.id])
    top = ours + others[: len(ours)]
    chance.shuffle(top)
    return top + others[len(ours) :] + stale


def _top(pile: list[Card], size: int, suits_bots: Callable[[Card], bool]) -> list[Card]:
    """The top of the pile, and below it enough for a game without table cards, and for a bot to play on."""
    plain = [card for card in pile if not card.player]
    readable = [card for card in pile if suits_bots(card)]
    kept = {card.id for cards in (pile, plain, readable) for card in cards[:size]}
    return [card for card in pile if card.id in kept]


def remember(seen: tuple[str, ...], drawn: Iterable[str]) -> tuple[str, ...]:
    latest = dict.fromkeys(drawn)
    return (*(card for card in seen if card not in latest), *latest)[-_MAX_SEEN:]
