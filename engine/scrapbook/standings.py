"""Sums over dated results: the standings, one person's own page, and the year in review."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.actions import SeatId
from engine.game import Reading
from engine.scrapbook.entries import Result

ENOUGH_GUESSES = 5
"""A share of fewer guesses than this is mostly luck."""
ENOUGH_RESULTS = 3

Pair = tuple[SeatId, SeatId]


class Share(NamedTuple):
    seats: tuple[SeatId, ...]
    right: int
    asked: int

    @property
    def percent(self) -> int:
        return round(100 * self.right / self.asked)


@dataclass
class Totals:
    games: int = 0
    weeks: int = 0
    months: int = 0
    """Both of the daily card."""
    played: Counter[SeatId] = field(default_factory=Counter)
    wins: Counter[SeatId] = field(default_factory=Counter)
    right: Counter[Pair] = field(default_factory=Counter)
    asked: Counter[Pair] = field(default_factory=Counter)
    """Both by reader and subject."""
    team_scores: list[tuple[int, int]] = field(default_factory=list)
    """Each with the most that it could have been, oldest first."""

    @property
    def results(self) -> int:
        return self.games + self.weeks + self.months

    def add(self, result: Result) -> None:
        """A game cut short adds its guesses, and nothing else."""
        for reading in result.readings:
            self.right[reading.reader, reading.subject] += reading.right
            self.asked[reading.reader, reading.subject] += reading.asked
        if result.complete:
            self.games += result.is_game
            self.weeks += result.kind == "week"
            self.months += result.kind == "month"
            self.played.update(result.players)
            self.wins.update(result.winners)
            if result.best:
                self.team_scores.append((result.score, result.best))

    def readings(self) -> list[Reading]:
        return [Reading(*pair, self.right[pair], asked) for pair, asked in self.asked.items()]

    def right_guesses(self) -> Counter[SeatId]:
        counts: Counter[SeatId] = Counter()
        for (reader, _), right in self.right.items():
            counts[reader] += right
        return counts

    def readers_of(self, seat: SeatId) -> list[Share]:
        return self._shares({pair: pair[:1] for pair in self.asked if pair[1] == seat})

    def read_by(self, seat: SeatId) -> list[Share]:
        return self._shares({pair: pair[1:] for pair in self.asked if pair[0] == seat})

    def readers(self) -> list[Share]:
        return self._shares({pair: pair[:1] for pair in self.asked})

    def subjects(self) -> list[Share]:
        return self._shares({pair: pair[1:] for pair in self.asked})

    def pairs(self) -> list[Share]:
        """Those who have each guessed the other."""
        return self._shares({pair: tuple(sorted(pair)) for pair in self.asked if pair[::-1] in self.asked})

    def _shares(self, groups: Mapping[Pair, tuple[SeatId, ...]]) -> list[Share]:
        """The best first, of the groups with enough guesses."""
        right: Counter[tuple[SeatId, ...]] = Counter()
        asked: Counter[tuple[SeatId, ...]] = Counter()
        for pair, group in groups.items():
            right[group] += self.right[pair]
            asked[group] += self.asked[pair]
        shares = (Share(group, right[group], made) for group, made in asked.items() if made >= ENOUGH_GUESSES)
        return sorted(shares, key=lambda share: (-share.right / share.asked, -share.asked))


Months = Mapping[str, Totals]
"""By month, such as 2027-06, oldest first."""


def summed(parts: Iterable[Totals]) -> Totals:
    whole = Totals()
    for part in parts:
        whole.games += part.games
        whole.weeks += part.weeks
        whole.months += part.months
        whole.played.update(part.played)
        whole.wins.update(part.wins)
        whole.right.update(part.right)
        whole.asked.update(part.asked)
        whole.team_scores += part.team_scores
    return whole


def during(months: Months, period: str) -> Totals:
    """`period` is a month, a year, or empty for all time."""
    return summed(totals for month, totals in months.items() if month.startswith(period))


def years_to_review(months: Months) -> list[int]:
    """Those with enough results, the latest first."""
    results: Counter[int] = Counter()
    for month, totals in months.items():
        results[int(month[:4])] += totals.results
    return sorted((year for year, count in results.items() if count >= ENOUGH_RESULTS), reverse=True)


def ranked(counts: Mapping[SeatId, int]) -> list[tuple[int, SeatId, int]]:
    """Each place, seat and count. Equal counts share a place, and nought has none."""
    ordered = sorted((one for one in counts.items() if one[1]), key=lambda one: -one[1])
    values = [count for _, count in ordered]
    return [(values.index(count) + 1, seat, count) for seat, count in ordered]


def trend(months: Months, seat: SeatId, *, as_reader: bool) -> dict[str, Share]:
    """For each month with enough guesses, how many by them, or at them, were right."""
    shares, side = {}, 0 if as_reader else 1
    for month, totals in months.items():
        pairs = [pair for pair in totals.asked if pair[side] == seat]
        if (asked := sum(totals.asked[pair] for pair in pairs)) >= ENOUGH_GUESSES:
            shares[month] = Share((seat,), sum(totals.right[pair] for pair in pairs), asked)
    return shares
