"""Prizes for what stood out in a game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from engine.actions import Param, SeatId

MAX_AWARDS = 4
_MAX_TIED = 3
"""What more than this many did equally well sets nobody apart."""


@dataclass(frozen=True, slots=True)
class Claim:
    """What one player, or a pair, did towards an award."""

    code: str
    seats: tuple[SeatId, ...]
    merit: float
    params: dict[str, Param] = field(default_factory=dict)
    """For the words that give the reason."""


@dataclass(frozen=True, slots=True)
class Award:
    code: str
    claims: tuple[Claim, ...]
    """Several, after a tie."""

    @property
    def seats(self) -> tuple[SeatId, ...]:
        return tuple(dict.fromkeys(seat for claim in self.claims for seat in claim.seats))


def give(claims: Iterable[Claim], is_person: Callable[[SeatId], bool]) -> tuple[Award, ...]:
    """Each award goes to its best claims. They come with the most notable codes first, and stay so.

    Of too many, those that honour a person who has none yet are kept, and bots' are the first to go.
    """
    by_code: dict[str, list[Claim]] = {}
    for claim in claims:
        by_code.setdefault(claim.code, []).append(claim)
    earned = [Award(code, _best(rivals)) for code, rivals in by_code.items()]
    earned = [award for award in earned if len(award.claims) <= _MAX_TIED]
    honoured: set[SeatId] = set()
    precedence = {}
    for award in earned:
        people = set(filter(is_person, award.seats))
        precedence[award.code] = (not people, people <= honoured)
        honoured |= people
    kept = sorted(precedence, key=precedence.__getitem__)[:MAX_AWARDS]
    return tuple(award for award in earned if award.code in kept)


def _best(claims: list[Claim]) -> tuple[Claim, ...]:
    best = max(claim.merit for claim in claims)
    return tuple(claim for claim in claims if claim.merit == best)
