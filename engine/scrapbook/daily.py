"""Moments and results from the daily card."""

from dataclasses import replace

from engine.actions import SeatId
from engine.daily.state import CHARACTERS, DailyCard, Tally
from engine.daily.view import closed_card
from engine.scrapbook.entries import Moment, Result, Said, source_of_card
from engine.scrapbook.live import said, surprise


def moment(card: DailyCard, subject: SeatId) -> Moment:
    """Until the card closes it is sealed, and holds nobody's guess."""
    reply, cards, closed = card.replies[subject], card.deal.cards, card.stage == "closed"
    guesses = [one for one in closed_card(card).guesses if one.subject == subject] if closed else []
    hits = tuple(one.reader for one in guesses if one.right)
    misses = {one.reader: one.guessed[0] for one in guesses if not one.right}
    shown = (cards[reply.target - 1], *cards[CHARACTERS:]) if reply.target else cards
    made = Moment(
        f"{source_of_card(card.number)}{subject}",
        card.deal.game,
        subject,
        shown[0].text,
        happened=card.turned,
        answer=Said() if reply.target else said(cards[0], reply.values[0]),
        icon=shown[0].icon,
        explanation=reply.line,
        hits=hits,
        knew=len(hits),
        guessed=len(guesses),
        authors={one.id: card.deal.authors[one.id] for one in shown if one.id in card.deal.authors},
        surprise=surprise(misses, len(guesses)),
        sealed=not closed,
    )
    if reply.target:
        ratings = zip((phrase.text for phrase in shown[1:]), map(int, reply.values), strict=True)
        return replace(made, ratings=tuple(ratings))
    return replace(made, misses={seat: said(cards[0], guess) for seat, guess in misses.items()})


def known_to(card: DailyCard, reader: SeatId, subject: SeatId) -> bool:
    """Whether this answer has been revealed to them."""
    if subject not in card.replies:
        return False
    guesses = (guess for guess in card.guesses_by(reader) if guess.subject == subject)
    return card.stage == "closed" or any(map(card.is_finished, guesses))


def result(tally: Tally) -> Result:
    return Result(
        tally.period.kind,
        tally.players,
        first_day=tally.period.first_day,
        winners=tally.winners,
        squares=dict(sorted(tally.steps.items(), key=lambda pawn: -pawn[1])),
        score=tally.points,
        best=tally.played_for,
        readings=tally.readings,
    )
