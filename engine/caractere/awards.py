"""The awards at the end of a game. Each is true of its holders, and carries the counts that earned it."""

from collections.abc import Iterator
from itertools import combinations

from engine.actions import SeatId
from engine.awards import Award, Claim, give
from engine.caractere.state import State
from engine.caractere.tally import Counts, Tally, totals

# Fewer guesses than this say nothing about anyone.
_MIN_GUESSES = 3
_MIN_STREAK = 3


def given(state: State, winners: tuple[SeatId, ...]) -> tuple[Award, ...]:
    ring = state.ring
    claims = (claim for claim in _claims(state, winners) if set(claim.seats) <= set(ring.seats))
    return give(claims, lambda seat: seat not in ring.bots)


def _claims(state: State, winners: tuple[SeatId, ...]) -> Iterator[Claim]:
    tally, seats = state.tally, state.ring.seats
    for seat in seats:
        right, asked = tally.made_by(seat)
        if right > 1:
            yield Claim("mind_reader", (seat,), right, {"right": right, "asked": asked})
    if len(seats) > 2:
        yield from _pairs(tally, seats, teasing=not state.work_rules)
    # What happens in few games comes before what happens in all, or every evening would end alike.
    yield from _counted("silver_tongue", tally.challenges_won)
    yield from (claim for claim in _counted("so_close", tally.failed_tests) if claim.seats[0] not in winners)
    # With one guesser, every miss would be the greatest surprise.
    if (surprise := tally.surprise) and surprise.missed > 1:
        yield from _counted("surprise", dict.fromkeys((surprise.seat, *tally.as_surprising), surprise.missed))
    yield from _subjects(tally, seats)
    yield from _counted("streak", tally.best_streaks, least=_MIN_STREAK)
    yield from _counted("lone_hit", tally.lone_hits, least=2)


def _subjects(tally: Tally, seats: tuple[SeatId, ...]) -> Iterator[Claim]:
    """The easiest player to guess, and the hardest."""
    guesses = {seat: tally.made_about(seat) for seat in seats}
    shares = {seat: right / asked for seat, (right, asked) in guesses.items() if asked >= _MIN_GUESSES}
    if len(set(shares.values())) < 2:
        return
    for code, sign in (("open_book", 1), ("enigma", -1)):
        for seat, share in shares.items():
            yield Claim(code, (seat,), sign * share, {"right": guesses[seat][0], "asked": guesses[seat][1]})


def _pairs(tally: Tally, seats: tuple[SeatId, ...], teasing: bool) -> Iterator[Claim]:
    """The two who guessed each other most often, and two who never did."""
    readings = {(reading.reader, reading.subject): reading for reading in tally.readings}
    mutual = {
        (one, other): (readings[one, other], readings[other, one])
        for one, other in combinations(seats, 2)
        if (one, other) in readings and (other, one) in readings
    }
    for pair, both in mutual.items():
        right, asked = totals(both)
        if right >= _MIN_GUESSES and all(reading.right for reading in both):
            yield Claim("soulmates", pair, right, {"right": right, "asked": asked})
        elif teasing and right == 0 and asked > _MIN_GUESSES:
            yield Claim("strangers", pair, asked, {"asked": asked})


def _counted(code: str, counts: Counts, least: int = 1) -> Iterator[Claim]:
    return (Claim(code, (seat,), count, {"count": count}) for seat, count in counts.items() if count >= least)
