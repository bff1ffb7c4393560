"""A year for nine people in three zones, through the real hub, store and scheduler."""

from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from engine.daily.schedule import Schedule
from engine.room.commands import Verb
from server.store.database import SERVER_DATABASE
from tests.server.daily.days import daily, do_task, instant, seat, seen, stored, wake_at
from tests.server.sessions.evening import code, do, visit

# The card turns at 9:00 in Paris. By then it is afternoon in Tokyo, and California is still asleep.
HABITS = {"early": ("Asia/Tokyo", 18), "middle": ("Europe/Paris", 13), "late": ("America/Los_Angeles", 10)}
START = date(2027, 1, 4)
DOWNTIME = range(150, 157)
LEAVES, ERASES = (60, 200, 300), (100, 250)


class Year:
    def __init__(self, parlour, seed, game):
        self.parlour, self.chance = parlour, Random(seed)
        self.habits, self.members = {}, {}
        self.cards, self.weeks, self.sizes = {}, {}, []
        wake_at(parlour, instant(f"{START} 08:00", "Europe/Paris") - 3 * 24 * 3600)
        host = visit(parlour, "Host", key="Host")
        host.new_room("en")
        do(host, Verb.SET, name="style", value="work")
        daily(host).switch_on(Schedule(zone="Europe/Paris", game=game))
        self.code = code(host)
        self.note(host, "Host", "middle")
        for habit in ("early", "late", "middle", "early", "late", "middle", "early", "late"):
            self.join(habit)

    def note(self, link, key, habit):
        self.habits[seat(link)], self.members[key] = habit, habit
        link.close()

    def join(self, habit):
        name = f"Friend {len(self.habits)}"
        self.note(visit(self.parlour, name, self.code, key=name), name, habit)

    def replace_someone(self, *, erasing):
        key = self.chance.choice(list(self.members)[1:])
        link = visit(self.parlour, code=self.code, key=key)
        if erasing:
            link.go_home()
            link.erase_profile()
        else:
            do(link, Verb.LEAVE)
            link.close()
        self.join(self.members.pop(key))

    def run(self):
        for number in range(365):
            if number not in DOWNTIME:
                self.day(START + timedelta(days=number))
            if number in (*LEAVES, *ERASES):
                self.replace_someone(erasing=number in ERASES)
        return self

    def day(self, day):
        wake_at(self.parlour, instant(f"{day} 09:00", "Europe/Paris"))
        state = stored(self.parlour, self.code)
        if day.weekday() < 5:
            assert state.today.day == str(day)
            self.cards[state.turned] = state.today.deal.cards
            for when, key in sorted(self.visits(day)):
                wake_at(self.parlour, when)
                self.visit(key)
        if tally := state.last_tally:
            self.weeks.setdefault(tally.period, tally)
        assert not self.parlour.hub.rooms
        assert len(state.cards) <= 8
        store = self.parlour.store
        store.scrub()
        # The scrapbook keeps each week's result on purpose, under a limit of its own.
        ((kept,),) = store.rows("SELECT coalesce(sum((length(result) / 4096 + 1) * 4096), 0) FROM results")
        self.sizes.append((self.parlour.folder / SERVER_DATABASE).stat().st_size - kept)

    def visits(self, day):
        for key, habit in self.members.items():
            zone, hour = HABITS[habit]
            if self.chance.random() >= 1 / 3:
                yield instant(f"{day} {hour}:00", zone) + self.chance.uniform(0, 3600), key

    def visit(self, key):
        link = visit(self.parlour, code=self.code, key=key)
        moves = 0
        while do_task(link, lambda task: self.chance.choice(task.choices)):
            moves += 1
            assert moves <= 21
        assert seen(link).sheets[-1].reply
        link.close()

    def wins(self):
        wins = Counter(dict.fromkeys(HABITS, 0))
        for tally in self.weeks.values():
            for winner in tally.winners:
                wins[self.habits[winner]] += 1 / len(tally.winners)
        return wins


@pytest.mark.slow
@pytest.mark.parametrize("game", ["caractere", "both"])
def test_in_a_year_nothing_sticks_or_repeats_anyone_can_win_and_storage_is_bounded(open_parlour, game):
    parlour = open_parlour()
    parlour.store._db.execute("PRAGMA synchronous = OFF")
    year = Year(parlour, 1, game).run()
    questions = [cards[0].id for cards in year.cards.values() if len(cards) == 1]
    assert len(year.cards) == 261 - 5
    assert len(set(questions)) == len(questions) >= len(year.cards) // 2
    assert len(year.weeks) == 52
    wins = year.wins()
    # A year is too short to tell more. tests/engine/daily/test_fairness.py plays six.
    assert min(wins.values()) >= 10
    assert year.parlour.store.rows("SELECT count(*) FROM results")[0][0] <= len(year.weeks)
    assert max(year.sizes[180:]) <= 1.15 * max(year.sizes[:180])
    print(f"{game}: wins {dict(wins)}, {year.sizes[30]} bytes after a month and {year.sizes[-1]} at the end")
