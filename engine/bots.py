"""What a bot is, knows and returns, in any game."""

from dataclasses import dataclass
from random import Random

from engine.actions import Answer, Event, Prompt, SeatId
from engine.cards import Text, Traits


@dataclass(frozen=True, slots=True)
class Personality:
    id: str
    name: str
    biography: tuple[Text, Text]
    traits: Traits


@dataclass(frozen=True, slots=True)
class Adjectives:
    """Near-synonyms for one end of a trait, by language, the most ordinary first."""

    trait: str
    sign: int
    words: dict[str, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Cast:
    personalities: tuple[Personality, ...]
    adjectives: tuple[Adjectives, ...]

    def named(self, personality: str) -> Personality:
        """A saved room may name a personality that has since been retired."""
        return next((one for one in self.personalities if one.id == personality), self.personalities[0])


@dataclass(frozen=True, slots=True)
class Mind:
    """All that a bot knows besides its seat's view and prompts. None of it is secret."""

    seat: SeatId
    bots: dict[SeatId, Personality]
    adjectives: tuple[Adjectives, ...]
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
