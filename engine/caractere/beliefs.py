"""What a bot makes of the players, and so which answers it thinks likely from each."""

from random import Random

from engine.actions import SeatId
from engine.bots import Mind
from engine.caractere.view import View
from engine.cards import ALIKE, OPPOSITE, POINTED, TRAITS, Card, Traits, affinity

_STRONGEST = 3
# How far likeness counts: next to what a DUO card asks for, and where likeness is what it asks for.
_FELLOW_FEELING = 0.3
_RESEMBLANCE = 1.0


def estimate(view: View, mind: Mind, seat: SeatId) -> Traits:
    """From a player's revealed answers, and from another bot's biography."""
    if seat == mind.seat:
        return mind.personality.traits
    reputation = view.reputations.get(seat, {})
    traits = mind.bots[seat].traits if seat in mind.bots else {}
    # A biography gives away only the strongest traits.
    known = {trait: value for trait, value in traits.items() if abs(value) >= _STRONGEST}
    believed = {trait: known.get(trait, 0) + reputation.get(trait, 0) / 2 for trait in TRAITS}
    return {trait: max(-_STRONGEST, min(_STRONGEST, value)) for trait, value in believed.items()}


def fit(view: View, card: Card, mind: Mind, subject: SeatId, answer: str) -> float:
    """How likely this answer is from this player."""
    if card.choices:
        return affinity(card.choices[int(answer) - 1].traits, estimate(view, mind, subject))
    named = estimate(view, mind, answer)
    if card.kind == "melo":
        return affinity(card.traits, named)
    fondness = affinity(estimate(view, mind, subject), named)
    if subject == mind.seat:
        # A lasting soft spot, or the reverse, even for someone of whom it knows nothing yet.
        fondness += Random(f"{mind.personality.id}:{answer}").uniform(-_STRONGEST, _STRONGEST)
    if ALIKE in card.tags or OPPOSITE in card.tags:
        return _RESEMBLANCE * (fondness if ALIKE in card.tags else -fondness)
    # A pointed card may flatter or tease, so liking someone says nothing about it.
    return affinity(card.traits, named) + (0 if POINTED in card.tags else _FELLOW_FEELING * fondness)
