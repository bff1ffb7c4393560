"""Cards that say the same thing are played once, as the fuller card. Each is called the other's twin."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from engine.cards import ANY_LANGUAGE, CROWD, FRIENDS, OBSCURE, POINTED, Card, Text, wording

# A host who plays without the built-in deck has picked every card, so these don't take one out of play.
_RESTRICTING = (POINTED, FRIENDS, CROWD, OBSCURE)


def merge_duplicates(
    builtin: Iterable[Card],
    added: Iterable[Card],
    own: Container[str] = (),
    unchosen: Iterable[Card] = (),
    left_out: Container[str] = (),
) -> dict[str, Card]:
    """By id. A room's `own` card keeps its id, which its author is known by; a deck's takes its twin's.

    A built-in card that is `unchosen` is played only as the twin of an added one. One that is
    `left_out` takes its twins with it.
    """
    added = list(added)
    cards = {card.id: card for card in (*builtin, *_called_up(unchosen, added))}
    kinds = {card.kind for card in added}
    by_wording = {key: card.id for card in cards.values() if card.kind in kinds for key in _wordings(card)}
    # Each card's twin, and the id that a twin is played under.
    twins: dict[str, str] = {}
    played: dict[str, str] = {}
    for card in added:
        # A built-in card that was reworded still has the id of its first wording.
        matches = (by_wording[key] for key in _wordings(card) if key in by_wording)
        twin = card.id if card.id in cards else next(matches, card.id)
        cards[twin] = _fuller(cards[twin], card) if twin in cards else card
        if twin != card.id:
            twins[card.id] = twin
            if card.id in own:
                played[twin] = card.id
    out = {twin for card_id, twin in twins.items() if card_id in left_out}
    cards = {card.id: card for card in cards.values() if card.id not in left_out and card.id not in out}
    if not twins:
        return cards

    def final(card_id: str) -> str:
        twin = twins.get(card_id, card_id)
        return played.get(twin, twin)

    def renamed(card: Card) -> Card:
        if card.id not in played and not card.ratings:
            return card
        return replace(card, id=final(card.id), ratings={final(who): n for who, n in card.ratings.items()})

    return {final(card.id): renamed(card) for card in cards.values()}


def _called_up(unchosen: Iterable[Card], added: list[Card]) -> Iterator[Card]:
    ids = {card.id for card in added}
    wordings = {key for card in added for key in _wordings(card)}
    for card in unchosen if added else ():
        is_twin = card.id in ids or not wordings.isdisjoint(_wordings(card))
        if is_twin and not card.player:
            yield replace(card, tags=tuple(tag for tag in card.tags if tag not in _RESTRICTING))


def _wordings(card: Card) -> Iterator[tuple[str, ...]]:
    texts = (card.text, *(choice.text for choice in card.choices))
    for language in card.text:
        yield (card.kind, *(_loosely(wording(text, language)) for text in texts))


def _loosely(text: str) -> str:
    return text.casefold().replace("’", "'").strip(" .?!¿¡") or text


def _fuller(first: Card, second: Card) -> Card:
    """The first card, with whatever the second one states and the first may lack."""
    choices = tuple(
        replace(choice, text=_together(choice.text, other.text), traits=other.traits or choice.traits)
        for choice, other in zip(first.choices, second.choices, strict=False)
    )
    rated = second if second.traits else first
    return replace(
        first,
        text=_together(first.text, second.text),
        about=_together(first.about, second.about),
        choices=choices if len(first.choices) == len(second.choices) else first.choices,
        tags=tuple(dict.fromkeys((*first.tags, *second.tags))),
        traits=rated.traits,
        baseline=rated.baseline,
        overrides={**first.overrides, **second.overrides},
        ratings={**first.ratings, **second.ratings},
        value=second.value if second.value != 1 else first.value,
        adjective=first.adjective or second.adjective,
        player=second.player or first.player,
        icon=second.icon or first.icon,
    )


def _together(first: Text, second: Text) -> Text:
    # A wording in no stated language would stand in for every language that the first one lacks.
    stated = {language: text for language, text in second.items() if language != ANY_LANGUAGE}
    return {**first, **stated} if first else second
