"""A member's moves: answering, passing, explaining and guessing."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Literal, NamedTuple

from engine.actions import Refusal, SeatId, checked_text
from engine.daily.state import CHARACTERS, PHRASES, Daily, DailyCard, Guess, Reply, Tally
from engine.game import Reading, add_readings
from engine.profiler.rules import MAX_EXPLANATION, SCALE

MAX_LINE = MAX_EXPLANATION
MOST_GUESSES = {"caractere": 5, "profiler": 2}
MOST_CARRIED = 4
"""With five, the greater luck of doubled guesses would win the early more weeks than the late."""


class Move(NamedTuple):
    """It names its card, so one that comes late or twice is refused."""

    kind: Literal["answer", "pass", "explain", "guess"]
    number: int
    values: tuple[str, ...] = ()
    subject: SeatId = ""


def apply(daily: Daily, seat: SeatId, move: Move) -> Daily:
    card = next((card for card in daily.open_cards if card.number == move.number), None)
    if card is None:
        raise Refusal("daily.closed")
    if move.kind == "guess":
        return _guess(daily, card, seat, move)
    if move.kind == "explain":
        return daily.with_card(_explain(card, seat, move))
    if not card.awaits_answer(seat):
        raise Refusal("daily.answered" if card.stage == "answering" else "daily.turned")
    if move.kind == "pass":
        return daily.with_card(replace(card, passed=(*card.passed, seat)))
    _check(move, answers_open_to(card, seat), PHRASES if card.deal.game == "profiler" else 1)
    reply = Reply(move.values, card.target_of(seat))
    return _noting_player(daily.with_card(replace(card, replies={**card.replies, seat: reply})), seat)


def _check(move: Move, choices: tuple[str, ...], count: int) -> None:
    if len(move.values) != count or any(value not in choices for value in move.values):
        raise Refusal("not_a_choice")


def answers_open_to(card: DailyCard, seat: SeatId) -> tuple[str, ...]:
    if card.deal.game == "profiler":
        return SCALE
    question = card.deal.cards[0]
    if question.choices:
        return tuple(str(number) for number in range(1, len(question.choices) + 1))
    return tuple(name for name in card.deal.names if question.kind != "duo" or name != seat)


def may_explain(card: DailyCard, seat: SeatId) -> bool:
    return card.stage == "answering" and seat in card.replies and not card.replies[seat].line


def _explain(card: DailyCard, seat: SeatId, move: Move) -> DailyCard:
    if not may_explain(card, seat):
        raise Refusal("daily.answered" if card.stage == "answering" else "daily.turned")
    reply = replace(card.replies[seat], line=checked_text(" ".join(move.values), MAX_LINE))
    return replace(card, replies={**card.replies, seat: reply})


def unfinished(card: DailyCard, reader: SeatId) -> Guess | None:
    """In Profiler, the target that they are part way through working out."""
    return next((guess for guess in card.guesses_by(reader) if not card.is_finished(guess)), None)


def _not_yet_guessed(card: DailyCard, reader: SeatId) -> list[SeatId]:
    done = {reader, *(guess.subject for guess in card.guesses_by(reader))}
    return [seat for seat in card.replies if seat not in done]


def guesses_left(card: DailyCard, reader: SeatId) -> int:
    """One that is unfinished counts."""
    if card.stage == "closed" or card.awaits_answer(reader):
        return 0
    allowed = MOST_GUESSES[card.deal.game] - len(card.guesses_by(reader))
    return min(allowed, len(_not_yet_guessed(card, reader))) + bool(unfinished(card, reader))


def next_subject(daily: Daily, card: DailyCard, reader: SeatId, offered: SeatId = "") -> SeatId | None:
    """Whom they guess next. Someone already `offered` stays, or others' guesses would swap the question."""
    if not guesses_left(card, reader):
        return None
    if begun := unfinished(card, reader):
        return begun.subject
    candidates = _not_yet_guessed(card, reader)
    if offered in candidates:
        return offered
    on_this_card = Counter(guess.subject for guess in card.guesses)
    by_reader = daily.times_guessed.get(reader, {})
    Random(f"{card.number}:{reader}").shuffle(candidates)
    return min(candidates, key=lambda seat: (on_this_card[seat], by_reader.get(seat, 0)))


def guesses_open_to(card: DailyCard, reader: SeatId, subject: SeatId) -> tuple[str, ...]:
    if card.deal.game != "profiler":
        return answers_open_to(card, subject)
    begun = unfinished(card, reader)
    numbers = (str(number) for number in range(1, CHARACTERS + 1))
    return tuple(number for number in numbers if not begun or number not in begun.values)


def carried_to(daily: Daily, card: DailyCard, reader: SeatId) -> int:
    """The squares that ride on their next guess."""
    return sum(daily.carried.get(reader, ())[:1]) if card.deal.game == "caractere" else 0


def carry_over(daily: Daily, closing: DailyCard) -> Daily:
    """Whoever comes last can guess everyone at once, and whoever comes first only on the next day.

    So that missing that day costs no more for coming early, the guesses left unused ride on later ones.
    """
    if closing.deal.game != "caractere":
        return daily
    carried, worth = dict(daily.carried), (closing.deal.cards[0].value,)
    for seat in closing.replies:
        if unused := guesses_left(closing, seat):
            carried[seat] = (*carried.get(seat, ()), *worth * unused)[:MOST_CARRIED]
    return replace(daily, carried=carried)


def waits_for(daily: Daily, seat: SeatId) -> bool:
    return any(card.awaits_answer(seat) or guesses_left(card, seat) for card in daily.open_cards)


def _guess(daily: Daily, card: DailyCard, reader: SeatId, move: Move) -> Daily:
    subject = move.subject
    if next_subject(daily, card, reader, subject) != subject:
        raise Refusal("too_late")
    _check(move, guesses_open_to(card, reader, subject), 1)
    begun = unfinished(card, reader)
    carried = carried_to(daily, card, reader)
    guess = Guess(reader, subject, (*(begun.values if begun else ()), *move.values), carried)
    if carried:
        daily = replace(daily, carried={**daily.carried, reader: daily.carried[reader][1:]})
    card = replace(card, guesses=(*(other for other in card.guesses if other != begun), guess))
    if not begun:
        counts = daily.times_guessed.get(reader, {})
        counts = {**counts, subject: counts.get(subject, 0) + 1}
        daily = replace(daily, times_guessed={**daily.times_guessed, reader: counts})
    tally = daily.tally and _scored(daily.tally, card, guess)
    return _noting_player(replace(daily.with_card(card), tally=tally), reader)


def _scored(tally: Tally, card: DailyCard, guess: Guess) -> Tally:
    points = card.points(guess)
    if card.deal.game == "profiler":
        # A point is played for once it is won or lost, so a visit that is dropped costs the room nothing.
        if points == len(guess.values):
            return replace(tally, points=tally.points + 1, played_for=tally.played_for + 1)
        return replace(tally, played_for=tally.played_for + CHARACTERS - 1 - points)
    moved = {guess.reader: tally.steps.get(guess.reader, 0) + points} if points else {}
    reading = Reading(guess.reader, guess.subject, right=int(card.is_right(guess)), asked=1)
    return replace(tally, steps=tally.steps | moved, readings=add_readings(*tally.readings, reading))


def _noting_player(daily: Daily, seat: SeatId) -> Daily:
    tally = daily.tally and replace(daily.tally, players=tuple(dict.fromkeys((*daily.tally.players, seat))))
    return replace(daily, tally=tally, last_played={**daily.last_played, seat: daily.turned})
