"""Profiler's awards. Each is earned by something that happened in the game."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from statistics import median_low

from engine.actions import SeatId
from engine.awards import Award, spread
from engine.profiler.state import Round, State

_ENOUGH_VOTES = 3
"""Fewer than this say nothing of how someone votes."""


def awards(state: State) -> tuple[Award, ...]:
    """They go to people, and only to those who are still in the game."""
    people = state.ring.people(state.ring.seats)
    return spread(award for award in _earned(state) if award.seat in people)


def _earned(state: State) -> Iterator[Award]:
    def for_round(code: str, earners: Callable[[Round], tuple[SeatId, ...]]) -> Iterator[Award]:
        for number, round in enumerate(state.played, 1):
            target = state.pack.cards[round.characters[round.target - 1].card]
            for seat in earners(round):
                yield Award(code, seat, {"round": number, "card": target.text})

    def for_profiler(code: str, happened: Callable[[Round], bool]) -> Iterator[Award]:
        return for_round(code, lambda round: (round.profiler,) if happened(round) else ())

    votes = [
        (seat, number == round.target, number == strike.number)
        for round in state.played
        for strike in round.strikes
        for seat, number in strike.votes.items()
    ]
    cast = Counter(seat for seat, _, _ in votes)
    at_target = Counter(seat for seat, hit_target, _ in votes if hit_target)
    outvoted = Counter(seat for seat, _, carried in votes if not carried)
    regulars = Counter({seat: count for seat, count in cast.items() if count >= _ENOUGH_VOTES})

    yield from for_profiler("open_book", lambda round: round.won)
    yield from for_round("lone_voice", lambda round: round.spared_by if len(round.spared_by) == 1 else ())
    yield from _counted("sharp_eye", _without(regulars, at_target))
    yield from _counted("bodyguard", Counter(seat for round in state.played for seat in round.stood_up))
    yield from for_round("in_the_frame", _player_as_target)
    yield from for_profiler("so_close", lambda round: round.lost and len(round.standing) == 1)
    yield from for_profiler("enigma", lambda round: round.lost and not round.points)
    yield from for_profiler("all_or_nothing", lambda round: all(abs(value) == 5 for value in round.values))
    yield from for_profiler("on_the_fence", lambda round: all(abs(value) <= 1 for value in round.values))
    yield from _counted("loose_cannon", _more_than_most(at_target, cast), least=2)
    yield from _counted("free_spirit", _more_than_most(outvoted, cast), least=2)
    yield from for_profiler("storyteller", lambda round: bool(round.explanation))
    if len(cast) > 2:
        yield from _counted("team_player", _without(regulars, outvoted))


def _counted(code: str, counts: Counter[SeatId], least: int = 1) -> Iterator[Award]:
    return (Award(code, seat, {"count": count}) for seat, count in counts.most_common() if count >= least)


def _more_than_most(counts: Counter[SeatId], voters: Collection[SeatId]) -> Counter[SeatId]:
    """Nobody is singled out for what most of the table did too."""
    usual = median_low(counts[seat] for seat in voters) if voters else 0
    return Counter({seat: count for seat, count in counts.items() if count > usual})


def _without(counts: Counter[SeatId], others: Counter[SeatId]) -> Counter[SeatId]:
    return Counter({seat: count for seat, count in counts.items() if seat not in others})


def _player_as_target(round: Round) -> tuple[SeatId, ...]:
    player = round.characters[round.target - 1].player
    return (player,) if player else ()
