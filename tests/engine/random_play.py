"""Plays any game at random, with people coming and going, and checks every step."""

from dataclasses import dataclass, replace
from itertools import cycle, islice, product
from random import Random

import pytest

from decks.personalities import load_cast
from engine.actions import Answer, Refusal, Signal
from engine.bots import random_answer
from engine.game import Options
from engine.games import GAMES
from engine.ring import Ring
from tests.engine.hidden import SECRETS
from tests.engine.packs import VARIED

MAX_STEPS = 10_000
PRESENCE = (Signal.AWAY, Signal.AWAY, Signal.BACK, Signal.LEFT, Signal.JOINED, Signal.BOT_JOINED)


class Leak(AssertionError):
    pass


@dataclass(frozen=True)
class Case:
    game: str
    seats: int
    options: Options

    def __str__(self):
        where = "one_table" if self.options.one_table else "apart"
        return "-".join((self.game, str(self.seats), *self.options.chosen.values(), where))


def cases(name):
    """Every number of seats and every combination of options, apart and round one terminal.

    Small tables come first, and the longest games fall to them.
    """
    game = GAMES[name]
    names = [option.name for option in game.options]
    combinations = [
        Options(dict(zip(names, values, strict=True)), one_table)
        for *values, one_table in product(*(option.values for option in game.options), (False, True))
    ]
    combinations.sort(key=lambda options: -game.minutes(replace(options, players=game.max_seats)))
    counts = list(range(game.min_seats, game.max_seats + 1))
    counts = sorted(islice(cycle(counts), max(len(counts), len(combinations))))
    return [
        Case(name, seats, replace(options, players=seats))
        for seats, options in zip(counts, cycle(combinations))
    ]


def think(game, state, seat):
    cast = load_cast()
    bots = dict(zip(state.ring.bots, cycle(cast.personalities)))
    mind = cast.mind(seat, bots, "en", 1)
    return game.think(game.view(state, seat), game.prompts(state, seat), mind)


class RandomPlay:
    def __init__(self, case, seed, *, bots=0, trouble=0.05, last_call=False, game=None):
        self.game = game or GAMES[case.game]
        self.chance = Random(f"{case}:{seed}")
        self.trouble = trouble
        self.last_call = last_call
        seats = tuple(f"s{number}" for number in range(case.seats))
        ring = Ring(seats, tuple(self.chance.sample(seats, min(bots, case.seats - 1))))
        self.state = self.game.setup(ring, case.options, VARIED, seed)
        self.secrets = SECRETS[case.game]
        self.earlier = []
        # A big table makes many more moves in each phase, so a smaller share of them will do.
        self.sampling = min(1, 6 / case.seats)

    def run(self):
        for _ in range(MAX_STEPS):
            if result := self.game.result(self.state):
                return result
            self.step()
        raise AssertionError("the game does not end")

    def step(self):
        game, state = self.game, self.state
        asked = [(seat, prompt) for seat in state.ring.order for prompt in game.prompts(state, seat)]
        assert {seat for seat, _ in asked} <= set(state.ring.present)
        seat, action = self.choose(asked)
        if self.chance.random() < 0.05:
            self.check_refusals(asked)
        self.state, events = game.apply(state, seat, action)
        assert not self.state.events
        if isinstance(action, Answer):
            self.earlier.append((seat, action))
        for secret in self.secrets:
            # Seed and piles are secret all the time, so a sample of the steps will do.
            if self.chance.random() < self.sampling * (
                0.05 if secret.name in ("seed", "pile order") else 0.15
            ):
                self.check_secret(secret, state, seat, action, events)
            self.check_locking(secret, state, seat, action, events, asked)

    def choose(self, asked):
        ring, chance = self.state.ring, self.chance
        timer = self.game.timer(self.state)
        needed = [(seat, prompt) for seat, prompt in asked if prompt.needed]
        fewest, _ = self.game.limits(self.state)
        if len(ring.available) < fewest:
            if chance.random() < 0.2:
                return self.come_or_go()
            away = [seat for seat in ring.away if seat in ring.seats]
            return (away[0], Signal.BACK) if away else self.arrival(Signal.JOINED)
        assert needed or timer, f"stuck in {self.state.phase}"
        if self.last_call and chance.random() < 0.02:
            return None, Signal.LAST_CALL
        if chance.random() < self.trouble:
            return (None, Signal.TIMEOUT) if timer and chance.random() < 0.5 else self.come_or_go()
        pool = asked if chance.random() < 0.3 else needed
        if not pool:
            return (None, Signal.TIMEOUT) if timer else self.answer(*needed[0])
        return self.answer(*chance.choice(pool))

    def answer(self, seat, prompt):
        if seat in self.state.ring.bots and prompt.needed:
            if move := think(self.game, self.state, seat):
                return seat, move.answer
            assert prompt.kind == "call", f"a bot holds up {prompt.kind}"
        if self.chance.random() < 0.4:
            # People often agree, which also keeps a race short.
            prompt = prompt._replace(choices=prompt.choices[:1])
        return seat, random_answer(prompt, self.chance)

    def come_or_go(self):
        ring, signal = self.state.ring, self.chance.choice(PRESENCE)
        if signal not in (Signal.JOINED, Signal.BOT_JOINED):
            return self.chance.choice(
                ring.away if signal is Signal.BACK and ring.away else ring.order
            ), signal
        _, most = self.game.limits(self.state)
        return self.arrival(signal) if len(ring.seats) < most else (ring.seats[0], Signal.BACK)

    def arrival(self, signal):
        ring = self.state.ring
        returning = [seat for seat in ring.gone if (seat in ring.bots) == (signal is Signal.BOT_JOINED)]
        return self.chance.choice([*returning, f"s{len(ring.order)}"]), signal

    def check_refusals(self, asked):
        state = self.state
        attempts = [(self.chance.choice(state.ring.order), Answer("no such prompt"))]
        open_now = {(seat, prompt.id) for seat, prompt in asked}
        attempts += [(seat, old) for seat, old in self.earlier[-3:] if (seat, old.prompt) not in open_now]
        if asked:
            seat, prompt = self.chance.choice(asked)
            good = random_answer(prompt, self.chance)
            bad = ((), good.values * 2, (" ",) * len(prompt.parts), ("x" * 999,) * len(prompt.parts))
            attempts += [(None, good), ("stranger", good), *((seat, Answer(prompt.id, one)) for one in bad)]
        # As text, since a frozen state still holds dictionaries that could be changed in place.
        before = repr(replace(state, pack=None))
        for seat, attempt in attempts:
            with pytest.raises(Refusal):
                self.game.apply(state, seat, attempt)
        assert repr(replace(state, pack=None)) == before

    def sight(self, state, seat):
        """All that reaches one terminal."""
        game = self.game
        prompts = game.prompts(state, seat) if seat else ()
        return {
            "view": game.view(state, seat),
            "prompts": prompts,
            "may_speak": game.may_speak(state, seat),
            "may_steer": seat and game.may_steer(state, seat),
            "timer": game.timer(state),
            "bot's move": prompts and seat in state.ring.bots and think(self.game, state, seat),
        }

    def compare(self, secret, one, other, knowers, events=((), ())):
        if events[0] != events[1]:
            raise Leak(f"{secret.name} in events")
        outsiders = [seat for seat in one.ring.order if seat not in knowers]
        for seat in (None, *self.chance.sample(outsiders, min(2, len(outsiders)))):
            seen, imagined = self.sight(one, seat), self.sight(other, seat)
            for channel in seen:
                if seen[channel] != imagined[channel]:
                    raise Leak(f"{secret.name} in {channel}")

    def check_secret(self, secret, before, seat, action, events):
        if not secret.read(before):
            return
        twin, knowers = secret.change(before, self.chance)
        assert secret.read(twin) != secret.read(before), f"the {secret.name} did not change"
        self.compare(secret, before, twin, knowers)
        if secret.kept(before, self.state):
            after, twin_events = self.game.apply(twin, seat, action)
            self.compare(secret, self.state, after, knowers, (events, twin_events))

    def check_locking(self, secret, before, seat, action, events, asked):
        """The move that writes a secret must look the same whatever it writes."""
        if not isinstance(action, Answer) or not secret.locked_by or not secret.read(self.state):
            return
        prompt = next(one for asked_of, one in asked if asked_of == seat and one.id == action.prompt)
        if prompt.kind in secret.locked_by and self.chance.random() < 0.3:
            twin, twin_events = self.game.apply(before, seat, random_answer(prompt, self.chance))
            self.compare(secret, self.state, twin, {seat}, (events, twin_events))
