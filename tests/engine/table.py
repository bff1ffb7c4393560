"""A game that a test plays by hand, through the same interface as any client."""

import pytest

from engine.actions import YES, Answer, Refusal, Signal
from engine.game import Options
from engine.ring import Ring

NAMES = (
    *("ana", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ivy", "joe"),
    *("kim", "lou", "max", "ned", "oli", "pam", "quin", "ray", "sue", "tom"),
)
"""In seat order: Bob is on Ana's left."""


class Table:
    def __init__(self, game, seats, pack, *, bots=(), first="ana", seed=1, one_table=False, **chosen):
        facts = {name: chosen.pop(name) for name in ("gentle", "practice", "language") if name in chosen}
        options = Options(chosen, one_table, first, players=seats, bots=len(bots), **facts)
        self.game = game
        self.seats = NAMES[:seats]
        self.events = []
        self.state = game.setup(Ring(self.seats, bots), options, pack, seed)

    def view(self, seat=None):
        return self.game.view(self.state, seat)

    @property
    def phase(self):
        return self.view().phase

    @property
    def timer(self):
        return self.game.timer(self.state)

    @property
    def result(self):
        return self.game.result(self.state)

    @property
    def codes(self):
        return [event.code for event in self.events]

    def prompts(self, seat):
        return self.game.prompts(self.state, seat)

    def prompt(self, seat, kind):
        found = [prompt for prompt in self.prompts(seat) if prompt.kind == kind]
        assert found, f"{seat} is not asked to {kind} in {self.phase}"
        return found[0]

    def asked(self, kind):
        return [seat for seat in NAMES if any(prompt.kind == kind for prompt in self.prompts(seat))]

    def silenced(self):
        """None stands for the spectators."""
        return [seat for seat in (*self.seats, None) if not self.game.may_speak(self.state, seat)]

    def apply(self, seat, action):
        self.state, events = self.game.apply(self.state, seat, action)
        self.events += events

    def answer(self, seat, kind, *values):
        return Answer(self.prompt(seat, kind).id, tuple(map(str, values)) or (YES,))

    def do(self, seat, kind, *values):
        self.apply(seat, self.answer(seat, kind, *values))

    def everyone(self, kind, *values):
        for seat in self.asked(kind):
            self.do(seat, kind, *values)

    def refusal(self, seat, action):
        with pytest.raises(Refusal) as refused:
            self.apply(seat, action)
        return refused.value.code

    def refused(self, seat, kind, *values):
        return self.refusal(seat, self.answer(seat, kind, *values))

    def time_out(self):
        self.apply(None, Signal.TIMEOUT)

    def wait(self):
        """Let the beats of a reveal go by, as far as any chance to challenge."""
        while self.timer and self.timer.kind == "beat" and not self.asked("challenge"):
            self.time_out()
