"""What a bot is, knows and returns, in any game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from engine.actions import Answer, Event, Prompt, SeatId
from engine.cards import Text, Traits

WordLists = Mapping[str, Mapping[str, tuple[str, ...]]]
"""By name, then by language. What a list is for is the business of the game that asks for it."""


@dataclass(frozen=True, slots=True)
class Personality:
    id: str
    name: str
    biography: tuple[Text, Text]
    traits: Traits
    lines: dict[str, tuple[Text, ...]] = field(default_factory=dict)
    """What it may say, by occasion."""


@dataclass(frozen=True, slots=True)
class Cast:
    personalities: tuple[Personality, ...]
    words: WordLists

    def named(self, personality: str) -> Personality:
        return next(known for known in self.personalities if known.id == personality)

    def mind(self, seat: SeatId, bots: dict[SeatId, Personality], language: str, seed: int) -> "Mind":
        return Mind(seat, bots, self.words, language, seed)


@dataclass(frozen=True, slots=True)
class Mind:
    """All that a bot knows besides its seat's view and prompts. None of it is secret."""

    seat: SeatId
    bots: dict[SeatId, Personality]
    words: WordLists
    language: str
    seed: int

    @property
    def personality(self) -> Personality:
        return self.bots[self.seat]

    def chance(self, prompt: Prompt) -> Random:
        return Random(f"{self.seed}:{self.seat}:{prompt.id}")


@dataclass(frozen=True, slots=True)
class BotMove:
    answer: Answer
    delay: float
    says: Event | None = None


def random_answer(prompt: Prompt, chance: Random) -> Answer:
    """A legal answer, chosen blindly."""
    choices = ("kind", "Kind ", "bold", "shy", "tidy") if prompt.text_limit else prompt.choices
    return Answer(prompt.id, tuple(chance.choice(choices) for _ in prompt.parts))
