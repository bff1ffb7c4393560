"""Whether the hour at which someone comes decides who wins."""

from collections import Counter
from random import Random

import pytest

from engine.cards import Card, Choice
from engine.daily import playing, turning
from engine.daily.playing import Move
from engine.daily.schedule import Period, Timing
from engine.daily.state import Daily, Deal

DAY = 86_400


def weeks(count, people, missed, seed=1):
    """Each week's tally. People come in the order of their seats, and a third of guesses are right."""
    chance, daily = Random(seed), Daily(on=True, next_turn=0)

    def deal(_):
        choices = tuple(Choice({"en": text}) for text in "abc")
        return Deal((Card("id", "ego", {"en": "?"}, choices=choices, value=chance.randint(1, 3)),))

    for day in range(5 * count):
        timing = Timing(7 * day * DAY, str(day), Period("week", str(day // 5)), 0)
        daily = turning.catch_up(daily, timing, deal, day)
        for seat in (f"s{number}" for number in range(people) if chance.random() >= missed):
            for number in (card.number for card in daily.open_cards):
                if daily.today.number == number:
                    daily = playing.apply(daily, seat, Move("answer", number, (chance.choice("123"),)))
                while subject := playing.next_subject(daily, daily.cards[number - daily.turned - 1], seat):
                    daily = playing.apply(
                        daily, seat, Move("guess", number, (chance.choice("123"),), subject)
                    )
        if day % 5 == 4:
            yield daily.tally


def by_thirds(tallies, people):
    """The shares of all wins, and of all squares, for those who come first, in the middle and last."""
    wins, squares = Counter(), Counter()
    for tally in tallies:
        for seat, steps in tally.steps.items():
            third = 3 * int(seat[1:]) // people
            squares[third] += steps
            wins[third] += (seat in tally.winners) / len(tally.winners)
    return [[counts[third] / counts.total() for third in range(3)] for counts in (wins, squares)]


@pytest.mark.slow
def test_those_who_come_first_do_as_well_as_those_who_come_last():
    wins, squares = by_thirds(weeks(300, people=9, missed=1 / 3), people=9)
    assert squares == pytest.approx([1 / 3] * 3, abs=0.015)
    assert wins == pytest.approx([1 / 3] * 3, abs=0.07)
