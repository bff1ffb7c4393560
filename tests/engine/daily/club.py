"""A room with the daily card switched on, in which a day passes whenever the test says."""

from dataclasses import replace

from engine.daily.playing import Move
from engine.daily.schedule import Period, Schedule, Timing
from engine.daily.view import view
from engine.room import daily
from tests.engine.room.driver import ANA, Table

DAY = 24 * 3600


class Club(Table):
    def __init__(self, people=3, game="caractere", *, on=True, **options):
        super().__init__(people, **options)
        self.week = 1
        self.settle(daily.set_schedule(self.room, ANA, Schedule(zone="UTC", game=game), self.timing))
        if on:
            self.turn_now()

    @property
    def timing(self):
        return Timing(self.date, "2027-01-15", Period("week", f"week {self.week}"), self.date + DAY)

    @property
    def world(self):
        return replace(super().world, seed=self.seed + int(self.now))

    @property
    def daily(self):
        return self.room.memory.daily

    @property
    def today(self):
        return self.daily.today

    @property
    def seats(self):
        return [member.id for member in daily.people(self.room)]

    def sees(self, seat, *offered):
        return view(self.daily, seat, *offered)

    def turn_now(self, seat=ANA):
        self.settle(daily.turn_now(self.room, seat, self.daily.turned, self.timing, self.world))

    def pass_days(self, days=1):
        """With one look at the clock, at the end."""
        self.now += days * DAY
        self.settle(daily.catch_up(self.room, self.timing, self.world))

    def move(self, seat, kind, *values, subject="", number=None):
        self.settle(daily.play(self.room, seat, Move(kind, number or self.daily.turned, values, subject)))

    def reply(self, *seats):
        """With the first choice."""
        for seat in seats:
            card = self.today
            names = [name for name in card.deal.names if name != seat]
            self.move(seat, "answer", *(("1", "1") if card.deal.game == "profiler" else names[:1] or ["1"]))

    def guess(self, seat, *, right=True):
        """At whoever is next, and in Profiler to the end. Returns who that was."""
        first = task = self.sees(seat).task
        while task and (task.card.number, task.subject) == (first.card.number, first.subject):
            card = next(card for card in self.daily.cards if card.number == task.card.number)
            reply = card.replies[task.subject]
            truth = str(reply.target or reply.values[0])
            hits = right != bool(reply.target)
            value = truth if hits else next(value for value in task.choices if value != truth)
            self.move(seat, "guess", value, subject=task.subject, number=card.number)
            task = self.sees(seat).task
        return first.subject

    def guess_all(self, seat, *, right=True):
        subjects = []
        while (task := self.sees(seat).task) and task.subject:
            subjects.append(self.guess(seat, right=right))
        return subjects
