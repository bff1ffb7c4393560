"""Prizes for things that happened in a game, shared out so that as many players as possible get one."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.actions import Param, SeatId

MAX_AWARDS = 6
_MAX_EACH = 2


@dataclass(frozen=True, slots=True)
class Award:
    code: str
    seat: SeatId
    params: dict[str, Param] = field(default_factory=dict)
    """What earned it."""


def spread(earned: Iterable[Award], limit: int = MAX_AWARDS) -> tuple[Award, ...]:
    """Give each code once at most, and nobody a second award while it could be someone's first.

    `earned` has an entry for everyone who could truthfully be given a code: the most notable codes
    first, and within a code the most deserving first. The result keeps that order of codes.
    """
    claims: dict[str, list[Award]] = {}
    for award in earned:
        claims.setdefault(award.code, []).append(award)
    firsts: dict[SeatId, Award] = {}
    for code in claims:
        if len(firsts) < limit:
            _place(code, claims, firsts, set())
    given = {award.code: award for award in firsts.values()}
    for code, awards in claims.items():
        holders = [award.seat for award in given.values()]
        second = next((award for award in awards if holders.count(award.seat) < _MAX_EACH), None)
        if second and code not in given and len(given) < limit:
            given[code] = second
    return tuple(given[code] for code in claims if code in given)


def _place(
    code: str, claims: dict[str, list[Award]], firsts: dict[SeatId, Award], tried: set[SeatId]
) -> bool:
    """Find this code a holder who has nothing, if need be by passing their award on."""
    for award in sorted(claims[code], key=lambda award: award.seat in firsts):
        if award.seat in tried:
            continue
        tried.add(award.seat)
        held = firsts.get(award.seat)
        if held is None or _place(held.code, claims, firsts, tried):
            firsts[award.seat] = award
            return True
    return False
