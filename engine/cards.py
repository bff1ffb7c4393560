"""Card types, and the limits that every card keeps to wherever it was written."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

Kind = Literal["characters", "phrases", "ego", "melo", "duo"]
KINDS: tuple[Kind, ...] = get_args(Kind)

Player = Literal["left", "right", "profiler", "fact"]
"""Whom a table card stands for."""

Text = dict[str, str]
"""One wording per language code. A wording in no stated language is under ANY_LANGUAGE."""
ANY_LANGUAGE = ""

Traits = dict[str, float]
TRAITS = ("brainy", "kind", "bold", "orderly", "sociable", "vain", "physical", "modern")

POINTED = "pointed"
FRIENDS = "friends"
OBSCURE = "obscure"
"""A character whom many won't know. A deal holds one at most."""
SOLEMN = "solemn"
FLIPPANT = "flippant"
"""In a gentle room, a flippant phrase is never rated with a solemn character on the table."""
CROWD = "crowd"
"""A question that makes no sense with only two or three at the table."""
ALIKE = "alike"
OPPOSITE = "opposite"
"""A DUO question whose answer is whoever is most, or least, like the one who answers."""
CHARACTER_TAGS = (
    *("animal", "object", "magic", "royal", "villain", "child"),
    *("elder", "artist", "fighter", "traveller", "rich", "trickster"),
)

MAX_TEXT = 200
MAX_CHOICE = 100
CHOICE_COUNTS = (3, 4)
VALUES = (1, 2, 3)


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer to an EGO question. Its traits describe who would pick it."""

    text: Text
    traits: Traits = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Card:
    """A character's traits describe it. Any other card's traits are weights on someone's traits."""

    id: str
    kind: Kind
    text: Text
    about: Text = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    traits: Traits = field(default_factory=dict)
    value: int = 1
    choices: tuple[Choice, ...] = ()
    adjective: bool = False
    player: Player | None = None
    baseline: float = 0
    overrides: dict[str, float] = field(default_factory=dict)
    ratings: dict[str, float] = field(default_factory=dict)
    """A phrase's rating for particular characters, by their ids: what everyone knows and traits can't say."""
    icon: str = ""
    """One emoji, for a character."""

    @property
    def readable(self) -> bool:
        """Whether a bot can make sense of it."""
        if self.choices:
            return all(choice.traits for choice in self.choices)
        return bool(self.traits) and self.player is None


def card_id(kind: Kind, text: Text, choices: tuple[Choice, ...] = ()) -> str:
    """The id of a card that names none. It holds when a translation is added to an English card."""
    wordings = [kind, *(wording(part, "en") for part in (text, *(choice.text for choice in choices)))]
    return hashlib.sha256("\n".join(wordings).encode()).hexdigest()[:12]


def wording(text: Text, language: str) -> str:
    """The text in this language if it has it, and otherwise in one that it has."""
    for candidate in (language, ANY_LANGUAGE, "en"):
        if candidate in text:
            return text[candidate]
    return text[min(text)] if text else ""


def affinity(weights: Mapping[str, float], traits: Mapping[str, float]) -> float:
    """How well someone with these traits fits a card with these weights."""
    return sum(weight * traits.get(trait, 0) for trait, weight in weights.items())


@dataclass(frozen=True)
class Deck:
    """`id` is what a room's settings remember it by."""

    id: str
    name: Text
    cards: tuple[Card, ...]
    builtin: bool = False

    @cached_property
    def counts(self) -> dict[Kind, int]:
        return dict(Counter(card.kind for card in self.cards))
