"""Taking one person's part out of the daily card."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from engine.actions import SeatId
from engine.daily.state import Daily, DailyCard, Tally

T = TypeVar("T")


def forget(daily: Daily, seat: SeatId) -> Daily:
    """A card that they wrote is theirs too, and goes whole. Others' pawns keep their places."""
    times_guessed = _without(daily.times_guessed, seat)
    return replace(
        daily,
        cards=tuple(_card(card, seat) for card in daily.cards if seat not in card.deal.authors.values()),
        tally=daily.tally and _tally(daily.tally, seat),
        last_tally=None
        if _won(daily.last_tally, seat)
        else daily.last_tally and _tally(daily.last_tally, seat),
        carried=_without(daily.carried, seat),
        last_played=_without(daily.last_played, seat),
        times_guessed={reader: _without(counts, seat) for reader, counts in times_guessed.items()},
    )


def _won(tally: Tally | None, seat: SeatId) -> bool:
    """Without its only winner, a finished week would name the runner-up."""
    return tally is not None and tally.winners == (seat,)


def _without(by_seat: Mapping[SeatId, T], seat: SeatId) -> dict[SeatId, T]:
    return {other: value for other, value in by_seat.items() if other != seat}


def _card(card: DailyCard, seat: SeatId) -> DailyCard:
    return replace(
        card,
        replies=_without(card.replies, seat),
        passed=tuple(other for other in card.passed if other != seat),
        guesses=tuple(guess for guess in card.guesses if seat not in (guess.reader, guess.subject)),
    )


def _tally(tally: Tally, seat: SeatId) -> Tally:
    return replace(
        tally,
        players=tuple(other for other in tally.players if other != seat),
        steps=_without(tally.steps, seat),
        readings=tuple(pair for pair in tally.readings if seat not in (pair.reader, pair.subject)),
    )
