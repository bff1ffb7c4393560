"""Profiler, played by hand. Ana profiles first."""

from engine.profiler.game import PROFILER
from tests.engine.packs import pack
from tests.engine.table import Table


class Profiler(Table):
    def __init__(self, seats=4, *top, **options):
        super().__init__(PROFILER, seats, pack(*top), **options)

    @property
    def round(self):
        return self.view().round

    @property
    def profiler(self):
        return self.round.profiler

    @property
    def cards(self):
        return [one.card.id for one in self.round.characters]

    @property
    def players(self):
        """Whom each table card stands for."""
        return {one.card.id: one.player for one in self.round.characters if one.card.player}

    @property
    def target(self):
        return self.view(self.profiler).round.target

    @property
    def decoys(self):
        return [one.number for one in self.round.characters if not one.out and one.number != self.target]

    def rating(self):
        self.everyone("ready")
        if self.view().unsettled:
            self.everyone("ready")
        if self.view().stand_ins:
            self.everyone("ready")
        return self

    def voting(self):
        self.rating().do(self.profiler, "rate", 4, -3)
        return self

    def votes(self, **numbers):
        for seat, number in numbers.items():
            self.do(seat, "vote", number)

    def strike(self, number):
        self.everyone("vote", number)
        if self.phase == "voting":
            self.time_out()
        self.wait()

    def play_round(self, points=None):
        """Win the round, or lose it after this many points."""
        self.voting()
        for number in self.decoys[:points]:
            self.strike(number)
        if self.phase == "voting":
            self.strike(self.target)
        self.everyone("continue")
