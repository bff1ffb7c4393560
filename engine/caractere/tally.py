"""What the table has learnt from revealed answers, for the recap and for bots. All of it is public."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.actions import SeatId
from engine.cards import Card, Traits
from engine.game import Reading, add_readings


@dataclass(frozen=True, slots=True)
class Surprise:
    """The answer that most Detectors missed, and among those, that most missed in the same way."""

    seat: SeatId
    card: str
    left: SeatId
    right: SeatId
    answer: str
    missed: int
    agreed: int


@dataclass(frozen=True, slots=True)
class Tally:
    readings: tuple[Reading, ...] = ()
    challenges_won: dict[SeatId, int] = field(default_factory=dict)
    surprise: Surprise | None = None
    reputations: dict[SeatId, Traits] = field(default_factory=dict)

    def read(self, *readings: Reading) -> "Tally":
        return replace(self, readings=add_readings(*self.readings, *readings))

    def won_challenge(self, seat: SeatId) -> "Tally":
        won = self.challenges_won
        return replace(self, challenges_won={**won, seat: won.get(seat, 0) + 1})

    def heard(self, seat: SeatId, card: Card, answer: str) -> "Tally":
        """An EGO choice says something of whoever made it, and a name of whoever was named."""
        if card.adjective:
            return self
        about, weights = (
            (seat, card.choices[int(answer) - 1].traits) if card.choices else (answer, card.traits)
        )
        old = self.reputations.get(about, {})
        new = {**old, **{trait: old.get(trait, 0) + weight for trait, weight in weights.items()}}
        return replace(self, reputations={**self.reputations, about: new})

    def surprised(self, by: Surprise) -> "Tally":
        best = self.surprise
        if not by.missed or (best and (best.missed, best.agreed) >= (by.missed, by.agreed)):
            return self
        return replace(self, surprise=by)


def most_agreed(guesses: Mapping[SeatId, str]) -> int:
    return max(Counter(guesses.values()).values(), default=0)
