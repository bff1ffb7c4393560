"""Profiler's awards. Each is earned by something that happened in the game."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from statistics import median_low

from engine.actions import SeatId
from engine.awards import Award, Claim, give
from engine.profiler.state import Round, State

_ENOUGH_VOTES = 3
"""Fewer than this say nothing of how someone votes."""


def awards(state: State) -> tuple[Award, ...]:
    """They go to people, and only to those who are still in the game."""
    people = state.ring.people(state.ring.seats)
    return give((claim for claim in _claims(state) if claim.seats[0] in people), people.__contains__)


def _claims(state: State) -> Iterator[Claim]:
    def for_rounds(code: str, earners: Callable[[Round], tuple[SeatId, ...]]) -> Iterator[Claim]:
        """Whoever did it in the most rounds. The reason names the latest."""
        counts = Counter(seat for round in state.played for seat in earners(round))
        latest = {seat: round for round in state.played for seat in earners(round)}
        for seat, round in latest.items():
            target = state.pack.cards[round.characters[round.target - 1].card]
            yield Claim(code, (seat,), counts[seat], {"card": target.text})

    def for_profiler(code: str, happened: Callable[[Round], bool]) -> Iterator[Claim]:
        return for_rounds(code, lambda round: (round.profiler,) if happened(round) else ())

    votes = [
        (seat, number == round.target)
        for round in state.played
        for ballot in round.ballots
        for seat, number in ballot.items()
    ]
    cast = Counter(seat for seat, _ in votes)
    at_target = {seat for seat, hit_target in votes if hit_target}
    never_at_target = Counter({seat: count for seat, count in cast.items() if seat not in at_target})

    yield from for_profiler("open_book", lambda round: round.won)
    yield from for_rounds("lone_voice", lambda round: round.spared_by if len(round.spared_by) == 1 else ())
    yield from _counted("sharp_eye", never_at_target, least=_ENOUGH_VOTES)
    yield from _counted("bodyguard", Counter(seat for round in state.played for seat in round.stood_up))
    yield from for_profiler("so_close", lambda round: round.lost and len(round.standing) == 1)
    yield from for_profiler("enigma", lambda round: round.lost and not round.points)
    yield from _counted("loose_cannon", _more_than_most(_against_advice(state), cast), least=2)


def _against_advice(state: State) -> Counter[SeatId]:
    """Votes for the target. A mistake that everyone agreed on is nobody's own."""
    return Counter(
        seat
        for round in state.played
        for ballot in round.ballots
        for seat, number in ballot.items()
        if number == round.target and len(set(ballot.values())) > 1
    )


def _counted(code: str, counts: Counter[SeatId], least: int = 1) -> Iterator[Claim]:
    return (Claim(code, (seat,), count, {"count": count}) for seat, count in counts.items() if count >= least)


def _more_than_most(counts: Counter[SeatId], voters: Collection[SeatId]) -> Counter[SeatId]:
    """Nobody is singled out for what most of the table did too."""
    usual = median_low(counts[seat] for seat in voters) if voters else 0
    return Counter({seat: count for seat, count in counts.items() if count > usual})
