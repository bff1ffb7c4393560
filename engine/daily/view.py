"""What one member may know of the daily card. Each field is filled on purpose."""

from collections import Counter
from typing import NamedTuple

from engine.actions import SeatId
from engine.cards import Card
from engine.daily import playing
from engine.daily.schedule import Period, Schedule
from engine.daily.state import CHARACTERS, Daily, DailyCard, Guess, Rest, Tally
from engine.daily.state import Reply as Reply
from engine.profiler.scoring import RANKS


class CardView(NamedTuple):
    """What anyone may see."""

    number: int
    day: str
    of_day: int
    game: str
    cards: tuple[Card, ...]
    """The question, or the characters."""
    phrases: tuple[Card, ...]
    names: tuple[SeatId, ...]
    takes_answers: bool
    answered: int
    answers_posted: bool


class Outcome(NamedTuple):
    """A guess, and the truth."""

    reader: SeatId
    subject: SeatId
    guessed: tuple[str, ...]
    truth: Reply
    right: bool
    points: int


class Task(NamedTuple):
    """The next thing to do: an answer, or with a `subject` a guess."""

    card: CardView
    choices: tuple[str, ...]
    subject: SeatId = ""
    target: int = 0
    """In Profiler, the viewer's own character, to be rated."""
    ratings: tuple[str, ...] = ()
    struck: tuple[str, ...] = ()
    carried: int = 0
    """The squares of an unused guess, which ride on this one."""


class Sheet(NamedTuple):
    """The viewer's part in a card that is still open."""

    card: CardView
    reply: Reply | None
    passed: bool
    may_explain: bool
    guesses: tuple[Outcome, ...]
    guesses_left: int
    readers: tuple[Outcome, ...]
    """Others' guesses at the viewer."""
    authors: dict[str, SeatId]
    """Who wrote it, once the viewer has made a guess."""


class ClosedCard(NamedTuple):
    card: CardView
    replies: dict[SeatId, Reply]
    guesses: tuple[Outcome, ...]
    most_named: tuple[SeatId, ...]
    """On a MELO card."""
    authors: dict[str, SeatId]


class Standing(NamedTuple):
    period: Period
    steps: tuple[tuple[SeatId, int], ...]
    """The pawns that have moved, the furthest first."""
    winners: tuple[SeatId, ...]
    points: int
    played_for: int
    rank: int
    """Among Profiler's, from 0."""


class DailyView(NamedTuple):
    on: bool
    rests: Rest
    schedule: Schedule
    next_turn: float | None
    turned: int
    streak: int
    today: CardView | None
    standing: Standing | None
    last_standing: Standing | None
    task: Task | None = None
    sheets: tuple[Sheet, ...] = ()
    """Oldest first."""
    closed: tuple[ClosedCard, ...] = ()
    """Latest first."""


def view(daily: Daily, seat: SeatId | None, offered: tuple[int, SeatId] = (0, "")) -> DailyView:
    """With no seat it is for a shared screen. `offered` is the card and subject that they were last asked."""
    today = daily.today
    public = DailyView(
        on=daily.on,
        rests=daily.rests,
        schedule=daily.schedule,
        next_turn=daily.next_turn,
        turned=daily.turned,
        streak=daily.streak + (today is not None and len(today.replies) >= 2),
        today=card_view(today) if today else None,
        standing=standing(daily.tally) if daily.tally else None,
        last_standing=standing(daily.last_tally) if daily.last_tally else None,
    )
    if seat is None:
        return public
    return public._replace(
        task=_task(daily, seat, offered),
        sheets=tuple(_sheet(card, seat) for card in daily.open_cards),
        closed=tuple(
            closed_card(card) for card in daily.cards[::-1] if card.stage == "closed" and card.replies
        ),
    )


def card_view(card: DailyCard) -> CardView:
    deal = card.deal
    return CardView(
        number=card.number,
        day=card.day,
        of_day=card.of_day,
        game=deal.game,
        cards=deal.cards[:CHARACTERS],
        phrases=deal.cards[CHARACTERS:],
        names=deal.names,
        takes_answers=card.stage == "answering",
        answered=len(card.replies),
        answers_posted=card.answers_posted,
    )


def _task(daily: Daily, seat: SeatId, offered: tuple[int, SeatId]) -> Task | None:
    """What is left of the last card comes before today's."""
    for card in daily.open_cards:
        if card.awaits_answer(seat):
            return Task(card_view(card), playing.answers_open_to(card, seat), target=card.target_of(seat))
        if subject := playing.next_subject(
            daily, card, seat, offered[1] if offered[0] == card.number else ""
        ):
            reply, begun = card.replies[subject], playing.unfinished(card, seat)
            return Task(
                card_view(card),
                playing.guesses_open_to(card, seat, subject),
                subject,
                ratings=reply.values if reply.target else (),
                struck=begun.values if begun else (),
                carried=playing.carried_to(daily, card, seat),
            )
    return None


def _outcome(card: DailyCard, guess: Guess) -> Outcome:
    truth = card.replies[guess.subject]
    return Outcome(guess.reader, guess.subject, guess.values, truth, card.is_right(guess), card.points(guess))


def _sheet(card: DailyCard, seat: SeatId) -> Sheet:
    finished = [
        guess for guess in card.guesses if seat in (guess.reader, guess.subject) and card.is_finished(guess)
    ]
    own = tuple(_outcome(card, guess) for guess in finished if guess.reader == seat)
    # Until the next card turns, only those who passed can guess without answering. Naming them would tell.
    readers = (guess for guess in finished if guess.subject == seat and guess.reader not in card.passed)
    return Sheet(
        card=card_view(card),
        reply=card.replies.get(seat),
        passed=seat in card.passed,
        may_explain=playing.may_explain(card, seat),
        guesses=own,
        guesses_left=playing.guesses_left(card, seat),
        readers=tuple(_outcome(card, guess) for guess in readers),
        authors=card.deal.authors if own else {},
    )


def closed_card(card: DailyCard) -> ClosedCard:
    is_melo = card.deal.cards[0].kind == "melo"
    named = Counter(reply.values[0] for reply in card.replies.values() if is_melo)
    return ClosedCard(
        card=card_view(card),
        replies=card.replies,
        guesses=tuple(_outcome(card, guess) for guess in card.guesses if card.is_finished(guess)),
        most_named=tuple(seat for seat, times in named.items() if times == max(named.values())),
        authors=card.deal.authors,
    )


def standing(tally: Tally) -> Standing:
    # Profiler's ranks are scores out of its best, so they are compared as shares.
    earned = sum(tally.points * RANKS[-1] >= lowest * tally.played_for for lowest in RANKS)
    return Standing(
        period=tally.period,
        steps=tuple(sorted(tally.steps.items(), key=lambda pawn: -pawn[1])),
        winners=tally.winners,
        points=tally.points,
        played_for=tally.played_for,
        rank=earned - 1 if tally.played_for else 0,
    )
