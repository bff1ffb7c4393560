"""A card's life: it turns, takes no more answers, closes, and is erased."""

from collections.abc import Callable
from dataclasses import replace

from engine.actions import Refusal
from engine.daily.playing import carry_over
from engine.daily.schedule import Timing
from engine.daily.state import KEPT_SECONDS, Daily, DailyCard, Deal, Rest, Tally

RESTS_AFTER = 5
MOST_TURNED_BY_HAND = 20
"""The host can turn no card while the room holds this many."""
_MOST_KEPT = 30
# A turn comes some seconds after its hour. Without this, the room would be loaded again for the erasure.
_ERASE_EARLY = 600

Dealer = Callable[[str], Deal]
"""Given a game's name. It refuses if the room has too few cards."""


def turn_by_hand(daily: Daily, timing: Timing, dealer: Dealer, seed: int) -> Daily:
    """Switching on, waking, or turning the next card early."""
    if len(daily.cards) >= MOST_TURNED_BY_HAND:
        raise Refusal("daily.too_many_cards", limit=MOST_TURNED_BY_HAND)
    return _turn(replace(_aged(daily, timing.date), on=True, rests="", unanswered=0), timing, dealer, seed)


def catch_up(daily: Daily, timing: Timing, dealer: Dealer, seed: int) -> Daily:
    """Whatever is due. There is one turn, however many were missed."""
    last_erased = timing.date + _ERASE_EARLY - KEPT_SECONDS
    kept = tuple(card for card in daily.cards if card.closed is None or card.closed > last_erased)
    daily = replace(daily, cards=kept)
    if daily.next_turn is None or timing.date < daily.next_turn:
        return daily
    daily = _aged(daily, timing.date)
    if daily.unanswered >= RESTS_AFTER:
        return _stopped(daily, timing.date, "unanswered")
    try:
        return _turn(daily, timing, dealer, seed)
    except Refusal:
        return _stopped(daily, timing.date, "no_cards")


def switch_off(daily: Daily, date: float) -> Daily:
    return replace(_stopped(_aged(daily, date), date, ""), on=False)


def _aged(daily: Daily, date: float) -> Daily:
    """Today's card takes no more answers, and the one before it closes."""
    for card in daily.open_cards:
        if card.stage == "guessing":
            daily = carry_over(daily, card)
    if today := daily.today:
        answers = len(today.replies)
        daily = replace(
            daily,
            unanswered=0 if answers else daily.unanswered + 1,
            streak=daily.streak + 1 if answers >= 2 else 0,
        )
    cards = (
        replace(card, stage="guessing", passed=()) if card is today else _closed(card, date)
        for card in daily.cards
    )
    return replace(daily, cards=tuple(cards))


def _closed(card: DailyCard, date: float) -> DailyCard:
    return card if card.stage == "closed" else replace(card, stage="closed", closed=date)


def _stopped(daily: Daily, date: float, why: Rest) -> Daily:
    cards = tuple(_closed(card, date) for card in daily.cards)
    return replace(_period_ended(daily), cards=cards, rests=why, next_turn=None, carried={})


def _period_ended(daily: Daily) -> Daily:
    tally = daily.tally
    played = tally is not None and bool(tally.readings or tally.played_for)
    return replace(daily, tally=None, last_tally=tally if played else daily.last_tally)


def _turn(daily: Daily, timing: Timing, dealer: Dealer, seed: int) -> Daily:
    game = daily.schedule.game
    if game == "both":
        game = "profiler" if daily.last_game == "caractere" else "caractere"
    card = DailyCard(daily.turned + 1, timing.day, timing.date, seed, dealer(game), daily.post_answers)
    if daily.cards and daily.cards[-1].day == card.day:
        card = replace(card, of_day=daily.cards[-1].of_day + 1)
    if daily.tally is None or daily.tally.period != timing.period:
        daily = replace(_period_ended(daily), tally=Tally(timing.period))
    cards = (*daily.cards, card)[-_MOST_KEPT:]
    return replace(daily, cards=cards, turned=card.number, last_game=game, next_turn=timing.next_turn)
