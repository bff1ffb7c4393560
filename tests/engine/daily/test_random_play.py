"""The daily card played at random, with people coming and going: nothing sticks, and no secret shows."""

from random import Random

import pytest

from engine.actions import Refusal
from engine.cards import Deck
from engine.daily import playing
from engine.daily.playing import Move
from engine.daily.view import view
from engine.room import daily, members
from tests.engine.daily.club import Club
from tests.engine.daily.hidden import SECRETS
from tests.engine.packs import VARIED
from tests.engine.random_play import Leak

DECKS = (Deck("varied", {"en": "Varied"}, tuple(VARIED.cards.values()), builtin=True),)


class RandomDays:
    def __init__(self, seed, people=6, view=view):
        self.club, self.chance, self.view = Club(people, "both", decks=DECKS, seed=seed), Random(seed), view

    def run(self, steps=400):
        for _ in range(steps):
            self.step()
            self.check_refusals()
            self.check_secrets()
        return self.club.daily

    def step(self):
        club, chance, luck = self.club, self.chance, self.chance.random()
        seat = chance.choice(club.seats)
        if luck < 0.03:
            club.week += chance.random() < 0.3
            club.pass_days(chance.choice((1, 1, 9)))
        elif luck < 0.04 and seat != club.room.host:
            club.settle(chance.choice((members.erase, members.leave))(club.room, seat))
            club.arrive(f"New {club.room.seats_made}")
        elif club.daily.rests:
            club.turn_now(seat)
        else:
            task = club.sees(seat).task
            assert playing.waits_for(club.daily, seat) == (task is not None)
            if task:
                self.do(seat, task)

    def do(self, seat, task):
        club, chance = self.club, self.chance
        if task.subject:
            club.move(
                seat, "guess", chance.choice(task.choices), subject=task.subject, number=task.card.number
            )
        elif chance.random() < 0.2:
            club.move(seat, "pass")
        else:
            club.move(seat, "answer", *chance.choices(task.choices, k=len(task.card.phrases) or 1))
            if chance.random() < 0.5:
                club.move(seat, "explain", "Because")

    def check_refusals(self):
        club, chance = self.club, self.chance
        seat, subject = chance.choices(club.seats, k=2)
        kind, number = chance.choice(("answer", "guess")), club.daily.turned - chance.randrange(2)
        for move in (
            Move(kind, number, chance.choice(((), ("x",), ("1",) * 3)), subject),
            Move(kind, number + chance.choice((-2, 2)), ("1",), subject),
            Move("guess", number, ("1",), seat),
        ):
            with pytest.raises(Refusal):
                daily.play(club.room, seat, move)

    def check_secrets(self):
        state, secret = self.club.daily, self.chance.choice(SECRETS)
        if not secret.read(state):
            return
        twin, knowers = secret.change(state, self.chance)
        assert secret.read(twin) != secret.read(state), f"the {secret.name} did not change"
        for seat in (None, *(seat for seat in self.club.seats if seat not in knowers)):
            if self.view(state, seat) != self.view(twin, seat):
                raise Leak(f"{secret.name} in view")


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 20))]
)
def test_random_days_never_stick_and_keep_every_secret(seed):
    assert RandomDays(seed, people=(6, 2, 12, 4)[seed % 4]).run().turned > 3


@pytest.mark.parametrize("secret", SECRETS, ids=lambda secret: secret.name)
def test_a_leak_planted_in_the_view_is_caught_for_each_secret(secret):
    with pytest.raises(Leak, match=f"{secret.name} in view"):
        RandomDays(0, view=lambda state, seat: (view(state, seat), secret.read(state))).run()
