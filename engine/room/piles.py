"""The cards of a game: which decks they come from, and the order in which it meets them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product
from random import Random

from engine.actions import Refusal
from engine.cards import FRIENDS, POINTED, Card, Deck, Kind
from engine.game import Options
from engine.games import GAMES
from engine.room.duplicate_cards import merge_duplicates
from engine.room.settings import COMPANY, TONE
from engine.room.state import Room, World
from engine.state import Pack

_MAX_SEEN = 20_000
_CHARACTERS_DEALT = 18
"""In the shortest game."""
_TABLE_SIZES = (4, 2, 20)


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
    cards = [card for card in _in_play(room, world, own) if game.suits(card, options)]
    chance = Random(f"{world.seed}:piles")
    piles: list[Card] = []
    for kind, needed in game.needs(options).items():
        pile = _order([card for card in cards if card.kind == kind], own, room.memory.seen, chance)
        usable = sum(
            game.suits_bots(card) or card.id in own if options.bots else not card.player for card in pile
        )
        if usable < needed:
            shortage = "too_few_cards_for_bots" if options.bots else "too_few_cards"
            raise Refusal(f"{shortage}.{kind}", has=usable, needs=needed)
        piles += _top(pile, game.pile_size(options), lambda card: game.suits_bots(card) or card.id in own)
    return Pack({card.id: card for card in piles}, own=tuple(card.id for card in piles if card.id in own))


def in_order(room: Room, world: World, kinds: Iterable[tuple[Kind, ...]]) -> list[list[Card]]:
    """For each group of kinds, one pile of all the cards in play."""
    own = {written.card.id: written.card for written in room.memory.own_cards}
    cards, chance = _in_play(room, world, own), Random(f"{world.seed}:piles")
    return [
        _order([card for card in cards if card.kind in one], own, room.memory.seen, chance) for one in kinds
    ]


def shortage(room: Room, world: World) -> Refusal | None:
    """Why the room's game could not be dealt, if it couldn't."""
    try:
        pack(room, world)
    except Refusal as refusal:
        return refusal
    return None


def from_decks(room: Room, decks: Iterable[Deck]) -> tuple[Card, ...]:
    """The decks' cards that either game could deal under the room's settings, to a table of any size."""
    barred, gentle = _barred_tags(room), room.setting(TONE) == "safe"
    cards = {card.id: card for deck in decks if chosen(room, deck) for card in deck.cards}
    allowed = [card for card in cards.values() if barred.isdisjoint(card.tags)]
    unsuited: defaultdict[Kind, list[Card]] = defaultdict(list)
    for card in allowed:
        unsuited[card.kind].append(card)
    for game, size in product(GAMES.values(), _TABLE_SIZES):
        options = Options(room.settings, players=size, gentle=gentle)
        for kind in game.needs(options):
            unsuited[kind] = [card for card in unsuited[kind] if not game.suits(card, options)]
    never = {card.id for pile in unsuited.values() for card in pile}
    return tuple([card for card in allowed if card.id not in never])


def _barred_tags(room: Room) -> set[str]:
    barred = {POINTED} if room.setting(TONE) == "safe" else set()
    return barred | {FRIENDS} if room.setting(COMPANY) == "just_met" else barred


def _in_play(room: Room, world: World, own: dict[str, Card]) -> list[Card]:
    """The chosen decks' cards that suit the room's tone and company, and all of its own."""
    barred = _barred_tags(room)
    decks = [deck for deck in world.decks if chosen(room, deck)]
    builtin = [card for deck in decks if deck.builtin for card in deck.cards]
    added = [card for deck in decks if not deck.builtin for card in deck.cards]
    unchosen = (
        card for deck in world.decks if deck.builtin and not chosen(room, deck) for card in deck.cards
    )
    merged = merge_duplicates(builtin, [*added, *own.values()], own, unchosen, room.memory.left_out)
    return [card for card in merged.values() if card.id in own or barred.isdisjoint(card.tags)]


def _order(cards: list[Card], own: dict[str, Card], seen: tuple[str, ...], chance: Random) -> list[Card]:
    """The room's own unseen cards first, then the other unseen ones, then those seen longest ago."""
    age = {card: at for at, card in enumerate(seen)}
    chance.shuffle(cards)
    ours = [card for card in cards if card.id in own and card.id not in age]
    others = [card for card in cards if card.id not in own and card.id not in age]
    stale = sorted((card for card in cards if card.id in age), key=lambda card: age[card.id])
    # Characters are dealt six at a time, so a few others go among them.
    mixed_in = (
        max(0, min(len(ours), _CHARACTERS_DEALT - len(ours))) if ours and ours[0].kind == "characters" else 0
    )
    top = ours + others[:mixed_in]
    chance.shuffle(top)
    return top + others[mixed_in:] + stale


def _top(pile: list[Card], size: int, suits_bots: Callable[[Card], bool]) -> list[Card]:
    """The top of the pile, and below it enough for a game without table cards, and for a bot to play on."""
    plain = [card for card in pile if not card.player]
    readable = [card for card in pile if suits_bots(card)]
    kept = {card.id for cards in (pile, plain, readable) for card in cards[:size]}
    return [card for card in pile if card.id in kept]


def remember(seen: tuple[str, ...], drawn: Iterable[str]) -> tuple[str, ...]:
    latest = dict.fromkeys(drawn)
    return (*(card for card in seen if card not in latest), *latest)[-_MAX_SEEN:]
