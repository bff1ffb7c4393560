"""Which card comes up: only one that makes sense for this table, and for whoever must answer it."""

from collections.abc import Callable
from dataclasses import replace

from engine.actions import YES
from engine.caractere import large_table
from engine.caractere.board import Colour
from engine.caractere.options import WORK_RULES, cooperative
from engine.caractere.state import State
from engine.cards import CROWD, FRIENDS, Card
from engine.game import Options


def for_turn(state: State, colour: Colour) -> tuple[State, Card]:
    seat = state.questioned
    held = state.held.get(seat, ())
    for card in (state.pack.cards[card_id] for card_id in held):
        if card.kind == colour and card.id not in state.left_out:
            still_held = tuple(card_id for card_id in held if card_id != card.id)
            return replace(state, held={**state.held, seat: still_held}), card
    by_bot = seat in state.ring.bots
    # Judging adjectives is one rule too many for a practice, and too slow with a dozen of them to read.
    no_adjectives = state.practice is not None or large_table.is_large(state)
    held_by_others = {card_id for cards in state.held.values() for card_id in cards}
    return state.draw(
        colour,
        *(_for_bots(state) if by_bot else ()),
        lambda card: not (card.adjective and no_adjectives),
        lambda card: card.value == 1 or not state.practice,
        lambda card: card.id not in held_by_others,
    )


def for_last_test(state: State) -> tuple[State, Card]:
    return state.draw("ego", *(_for_bots(state) if _bots_present(state) else ()), _same_for_all)


def for_team(state: State, colour: Colour) -> tuple[State, Card]:
    return state.draw(colour, *(_for_bots(state) if _bots_present(state) else ()), _same_for_all, _suits_few)


def suits(card: Card, options: Options) -> bool:
    """Whether a card belongs in the piles at all."""
    if options[WORK_RULES] == YES and not (card.kind == "ego" and _same_for_all(card)):
        return False
    return not cooperative(options) or (_same_for_all(card) and _suits_few(card))


def suits_bots(card: Card) -> bool:
    return all(wish(card) for wish in _FOR_BOTS)


def _for_bots(state: State) -> list[Callable[[Card], bool]]:
    """A room's own cards are played all the same, and a bot answers them blindly."""

    def or_own(wish: Callable[[Card], bool]) -> Callable[[Card], bool]:
        return lambda card: card.id in state.pack.own or wish(card)

    return [or_own(wish) for wish in _FOR_BOTS]


def _bots_present(state: State) -> bool:
    return any(seat in state.ring.bots for seat in state.ring.present)


def _same_for_all(card: Card) -> bool:
    """Each player has other neighbours, so a card that names one would be a different question for each."""
    texts = [card.text, *(choice.text for choice in card.choices)]
    return not any("{left}" in words or "{right}" in words for text in texts for words in text.values())


def _suits_few(card: Card) -> bool:
    return CROWD not in card.tags


def _readable(card: Card) -> bool:
    return card.readable


def _needs_no_past(card: Card) -> bool:
    return FRIENDS not in card.tags


_FOR_BOTS = (_readable, _needs_no_past)
