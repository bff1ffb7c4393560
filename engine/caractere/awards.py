"""The awards at the end of a game. Each is true of its holder, and carries the counts that earned it."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from engine.actions import SeatId, Who
from engine.awards import MAX_AWARDS, Award, spread
from engine.caractere.state import State
from engine.caractere.tally import Counts, Tally, totals

# Fewer guesses than this say nothing about anyone.
_MIN_GUESSES = 3
_MIN_STREAK = 3


def given(state: State, winners: tuple[SeatId, ...]) -> tuple[Award, ...]:
    """People come first. Bots get what is left over."""
    earned = [award for award in _earned(state, winners) if award.seat in state.ring.seats]
    to_people = spread(award for award in earned if award.seat not in state.ring.bots)
    taken = {award.code for award in to_people}
    left_over = (award for award in earned if award.seat in state.ring.bots and award.code not in taken)
    return to_people + spread(left_over, MAX_AWARDS - len(to_people))


def _earned(state: State, winners: tuple[SeatId, ...]) -> Iterator[Award]:
    tally, seats = state.tally, state.ring.seats
    yield from _mind_readers(tally, seats)
    if len(seats) > 2:
        yield from _pairs(tally, seats)
    # What happens in few games comes before what happens in all, or every evening would end alike.
    yield from _counted("silver_tongue", tally.challenges_won)
    yield from (award for award in _counted("so_close", tally.failed_tests) if award.seat not in winners)
    # With one guesser, every miss would be the greatest surprise.
    if tally.surprise and tally.surprise.missed > 1:
        yield Award("surprise", tally.surprise.seat, {"count": tally.surprise.missed})
    yield from _subjects(tally, seats)
    yield from _counted("streak", tally.best_streaks, least=_MIN_STREAK)
    yield from _counted("lone_hit", tally.lone_hits)
    yield from _counted("talk_of_the_table", {seat: tally.mentions[seat] for seat in _top(tally.mentions)}, 2)
    yield from _counted("no_comment", tally.declines)


def _mind_readers(tally: Tally, seats: tuple[SeatId, ...]) -> Iterator[Award]:
    for seat in _top({seat: tally.made_by(seat)[0] for seat in seats}):
        right, asked = tally.made_by(seat)
        if right > 1:
            yield Award("mind_reader", seat, {"right": right, "asked": asked})


def _subjects(tally: Tally, seats: tuple[SeatId, ...]) -> Iterator[Award]:
    """The easiest player to guess, and the hardest."""
    guesses = {seat: tally.made_about(seat) for seat in seats}
    shares = {seat: right / asked for seat, (right, asked) in guesses.items() if asked >= _MIN_GUESSES}
    if len(set(shares.values())) < 2:
        return
    for code, sign in (("open_book", 1), ("enigma", -1)):
        for seat in _top({seat: sign * share for seat, share in shares.items()}):
            yield Award(code, seat, {"right": guesses[seat][0], "asked": guesses[seat][1]})


def _pairs(tally: Tally, seats: tuple[SeatId, ...]) -> Iterator[Award]:
    """The two who guessed each other most often, and any two who never did."""
    readings = {(reading.reader, reading.subject): reading for reading in tally.readings}
    mutual = {
        (one, other): (readings[one, other], readings[other, one])
        for one, other in combinations(seats, 2)
        if (one, other) in readings and (other, one) in readings
    }
    scores = {pair: totals(both) for pair, both in mutual.items()}
    most = max((right for right, _ in scores.values()), default=0)
    for pair, (right, asked) in scores.items():
        if right == most >= _MIN_GUESSES and all(reading.right for reading in mutual[pair]):
            code = "soulmates"
        elif right == 0 and asked > _MIN_GUESSES:
            code = "strangers"
        else:
            continue
        for seat, other in (pair, pair[::-1]):
            yield Award(code, seat, {"whom": Who(other), "right": right, "asked": asked})


def _counted(code: str, counts: Counts, least: int = 1) -> Iterator[Award]:
    for seat in sorted(counts, key=lambda seat: -counts[seat]):
        if counts[seat] >= least:
            yield Award(code, seat, {"count": counts[seat]})


def _top(scores: Mapping[SeatId, float]) -> list[SeatId]:
    best = max(scores.values(), default=0)
    return [seat for seat, score in scores.items() if score == best]
