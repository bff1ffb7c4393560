"""Which cards come up. Each pile is given in the order in which the room should meet it."""

from collections.abc import Collection, Sequence
from random import Random

from engine.actions import Refusal, SeatId
from engine.cards import CROWD, FLIPPANT, OBSCURE, SOLEMN, Card, Kind
from engine.daily.state import CHARACTERS, PHRASES, Daily

FEWEST_TO_NAME = 4
MOST_TO_NAME = 8
LATELY = 5
"""In cards."""
_KIND_WEIGHTS: dict[Kind, int] = {"ego": 6, "melo": 1, "duo": 1}


def same_for_all(card: Card) -> bool:
    """With no table there are no neighbours, and nobody to judge an adjective."""
    texts = (card.text, card.about, *(choice.text for choice in card.choices))
    neighbourly = any("{left}" in words or "{right}" in words for text in texts for words in text.values())
    return not (card.adjective or card.player or neighbourly)


def recent_players(daily: Daily, members: Sequence[SeatId], chance: Random) -> tuple[SeatId, ...]:
    """Those who played last, in the order of `members`."""
    lately = [seat for seat in members if daily.last_played.get(seat, -LATELY) > daily.turned - LATELY]
    chance.shuffle(lately)
    latest = sorted(lately, key=lambda seat: -daily.last_played[seat])[:MOST_TO_NAME]
    return tuple(seat for seat in members if seat in latest)


def question(pile: Sequence[Card], players: int, first: Collection[str], chance: Random) -> Card:
    """One of those in `first` comes up whatever its kind."""
    [kind] = chance.choices(list(_KIND_WEIGHTS), list(_KIND_WEIGHTS.values()))
    crowd = players >= FEWEST_TO_NAME
    suitable = (card for card in pile if crowd or (card.kind == "ego" and CROWD not in card.tags))
    in_order = sorted(
        suitable, key=lambda card: (card.id not in first, card.kind != kind, card.kind != "ego")
    )
    if card := next(filter(same_for_all, in_order), None):
        return card
    raise Refusal("too_few_cards.ego", has=0, needs=1)


def characters_and_phrases(
    characters: Sequence[Card], phrases: Sequence[Card], *, gentle: bool
) -> tuple[Card, ...]:
    """As in the live game: one obscure character at most, and in a gentle room no joke on a solemn one."""
    usable = list(filter(same_for_all, characters))
    spare = {card.id for card in [card for card in usable if OBSCURE in card.tags][1:]}
    dealt = _top(sorted(usable, key=lambda card: card.id in spare), "characters", CHARACTERS)
    no_jokes = gentle and any(SOLEMN in card.tags for card in dealt)
    tactful = sorted(filter(same_for_all, phrases), key=lambda card: no_jokes and FLIPPANT in card.tags)
    return (*dealt, *_top(tactful, "phrases", PHRASES))


def _top(pile: Sequence[Card], kind: Kind, count: int) -> Sequence[Card]:
    if len(pile) < count:
        raise Refusal(f"too_few_cards.{kind}", has=len(pile), needs=count)
    return pile[:count]
