"""What the table has learnt from revealed answers, for the recap and for bots. All of it is public."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from engine.actions import SeatId
from engine.cards import Card, Traits
from engine.game import Reading, add_readings
from engine.ring import including

Counts = dict[SeatId, int]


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
    streaks: Counts = field(default_factory=dict)
    """Right guesses since the last miss."""
    best_streaks: Counts = field(default_factory=dict)
    lone_hits: Counts = field(default_factory=dict)
    """Times right when everyone else was wrong."""
    as_surprising: tuple[SeatId, ...] = ()
    """Who has since matched `surprise`."""
    failed_challenges: Counts = field(default_factory=dict)
    """Those that they brought and didn't win."""
    failed_tests: Counts = field(default_factory=dict)

    def made_by(self, seat: SeatId) -> tuple[int, int]:
        """How many of this player's guesses were right, and how many they made."""
        return totals(reading for reading in self.readings if reading.reader == seat)

    def made_about(self, seat: SeatId) -> tuple[int, int]:
        return totals(reading for reading in self.readings if reading.subject == seat)

    def guessed(self, subject: SeatId, hits: tuple[SeatId, ...], misses: tuple[SeatId, ...]) -> "Tally":
        readings = (Reading(seat, subject, int(seat in hits), 1) for seat in (*hits, *misses))
        streaks = _one_more(self.streaks, *hits) | dict.fromkeys(misses, 0)
        best = {seat: max(streaks[seat], self.best_streaks.get(seat, 0)) for seat in hits}
        alone = len(hits) == 1 and len(misses) > 1
        return replace(
            self,
            readings=add_readings(*self.readings, *readings),
            streaks=streaks,
            best_streaks=self.best_streaks | best,
            lone_hits=_one_more(self.lone_hits, *hits) if alone else self.lone_hits,
        )

    def won_challenge(self, seat: SeatId) -> "Tally":
        return replace(self, challenges_won=_one_more(self.challenges_won, seat))

    def failed_challenge(self, seat: SeatId) -> "Tally":
        return replace(self, failed_challenges=_one_more(self.failed_challenges, seat))

    def failed_test(self, seat: SeatId) -> "Tally":
        return replace(self, failed_tests=_one_more(self.failed_tests, seat))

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
        if not by.missed or (best and (best.missed, best.agreed) > (by.missed, by.agreed)):
            return self
        if best and (best.missed, best.agreed) == (by.missed, by.agreed):
            return replace(self, as_surprising=including(self.as_surprising, by.seat))
        return replace(self, surprise=by, as_surprising=())


def _one_more(counts: Counts, *seats: SeatId) -> Counts:
    return counts | {seat: counts.get(seat, 0) + 1 for seat in seats}


def totals(readings: Iterable[Reading]) -> tuple[int, int]:
    """Right, and asked."""
    counted = list(readings)
    return sum(reading.right for reading in counted), sum(reading.asked for reading in counted)


def most_agreed(guesses: Mapping[SeatId, str]) -> int:
    return max(Counter(guesses.values()).values(), default=0)
