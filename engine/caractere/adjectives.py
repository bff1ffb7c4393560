"""The adjectives that a bot says and recognises: a family of near-synonyms for each end of each trait."""

from random import Random

from engine.bots import Mind
from engine.cards import TRAITS, Traits
from engine.text import fold, same_adjective

FAMILIES = {f"{trait}_{end}": (trait, sign) for trait in TRAITS for end, sign in (("high", 1), ("low", -1))}
"""By the name of its word list."""
SPOKEN = 3
"""A bot says only the first few words of a family, which are gentle and fit any gender."""
_STEM = 5


def choose(mind: Mind, weights: Traits, traits: Traits, chance: Random, noise: float) -> str:
    """A word for someone with these traits, on a card with these weights."""

    def aptness(family: str) -> float:
        trait, sign = FAMILIES[family]
        return (1 + abs(weights.get(trait, 0))) * (1 + sign * traits.get(trait, 0)) + chance.gauss(0, noise)

    words = mind.words[max(FAMILIES, key=aptness)]
    return chance.choice(words.get(mind.language, words["en"])[:SPOKEN])


def synonyms(mind: Mind, guess: str, answer: str) -> bool:
    def lists(family: str, word: str) -> bool:
        return any(
            same_adjective(word, listed, language)
            for language, words in mind.words[family].items()
            for listed in words
        )

    if len(fold(guess)) >= _STEM and fold(guess)[:_STEM] == fold(answer)[:_STEM]:
        return True
    return any(lists(family, guess) and lists(family, answer) for family in FAMILIES)
