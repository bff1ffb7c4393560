"""What a room remembers of its games: tallies, and nothing that anyone said."""

from dataclasses import dataclass, field, replace

from engine.actions import SeatId
from engine.game import Reading, Result, add_readings

_SCORES_KEPT = 100


@dataclass(frozen=True, slots=True)
class Record:
    """One game's tallies. Scores are by track, oldest first."""

    games: int = 0
    scores: dict[str, tuple[int, ...]] = field(default_factory=dict)
    best: dict[str, int] = field(default_factory=dict)
    wins: dict[SeatId, int] = field(default_factory=dict)
    readings: tuple[Reading, ...] = ()

    def adding(self, result: Result) -> "Record":
        """A game cut short adds its guesses, but no score."""
        record = replace(self, readings=add_readings(*self.readings, *result.readings))
        if not result.complete:
            return record
        wins = {**self.wins, **{seat: self.wins.get(seat, 0) + 1 for seat in result.winners}}
        record = replace(record, games=self.games + 1, wins=wins)
        if result.score is None:
            return record
        track = result.track
        return replace(
            record,
            scores={**self.scores, track: (*self.scores.get(track, ()), result.score)[-_SCORES_KEPT:]},
            best={**self.best, track: max(result.score, self.best.get(track, 0))},
        )

    def forgetting(self, seat: SeatId) -> "Record":
        return replace(
            self,
            wins={other: wins for other, wins in self.wins.items() if other != seat},
            readings=tuple(pair for pair in self.readings if seat not in (pair.reader, pair.subject)),
        )
