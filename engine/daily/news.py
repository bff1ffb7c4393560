"""What a turn has brought about, for the post to the group's chat and for the scrapbook."""

from typing import NamedTuple

from engine.daily.state import Daily, Tally
from engine.daily.view import CardView, ClosedCard, card_view, closed_card


class News(NamedTuple):
    turned: CardView | None
    """None if the daily card has gone to rest or been switched off, and then nothing is posted."""
    closed: tuple[ClosedCard, ...]
    """With every answer. A post may hold those only if the card's `answers_posted` says so."""
    ended: Tally | None
    """A week or month that is over."""
    streak: int


def news(before: Daily, after: Daily) -> News | None:
    if after.turned == before.turned and (after.next_turn is None) == (before.next_turn is None):
        return None
    were_open = {card.number for card in before.open_cards}
    closed = (card for card in after.cards if card.stage == "closed" and card.number in were_open)
    return News(
        turned=card_view(after.today) if after.today else None,
        closed=tuple(map(closed_card, closed)),
        ended=after.last_tally if after.last_tally is not before.last_tally else None,
        streak=after.streak,
    )
