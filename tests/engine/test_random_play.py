"""One suite for every registered game: it ends, never sticks, refuses cleanly and keeps its secrets."""

from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from engine.actions import Timer
from engine.games import GAMES
from tests.engine.caractere.hidden import ANSWER, BALLOT
from tests.engine.hidden import SECRETS
from tests.engine.profiler.hidden import TARGET
from tests.engine.random_play import Leak, RandomPlay, cases


def matrix(sizes, quick):
    """The cases with these numbers of seats. The quick suite plays one of each game for each quick size."""
    found = [case for name in GAMES for case in cases(name) if case.seats in sizes]
    sample = {(case.game, case.seats): case for case in found if case.seats in quick}.values()
    return [pytest.param(case, marks=() if case in sample else pytest.mark.slow) for case in found]


@pytest.mark.parametrize("case", matrix(range(2, 9), quick=(3, 5)), ids=str)
# A seed has no simpler neighbour to shrink to.
@settings(derandomize=True, deadline=None, database=None, max_examples=2, phases=[Phase.generate])
@given(seed=st.integers(0, 2**64), bots=st.integers(0, 9), trouble=st.sampled_from([0.05, 0.2, 0]))
def test_random_play_ends_and_keeps_every_secret(case, seed, bots, trouble):
    assert RandomPlay(case, seed, bots=bots, trouble=trouble).run().complete


@pytest.mark.parametrize("case", matrix(range(9, 21), quick=(12,)), ids=str)
def test_random_play_at_a_big_table_ends_and_keeps_every_secret(case):
    assert RandomPlay(case, 0, bots=case.seats % 4 * 3).run().complete


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("every", [8, pytest.param(1, marks=pytest.mark.slow)])
def test_a_last_call_at_any_moment_brings_a_proper_end(name, every):
    for seed, case in enumerate(cases(name)[::every]):
        assert RandomPlay(case, seed, bots=seed % 3, trouble=0.1, last_call=True).run().complete


@pytest.mark.parametrize("name", GAMES)
def test_the_cases_cover_every_number_of_seats_and_every_option(name):
    game = GAMES[name]
    assert {case.seats for case in cases(name)} == set(range(game.min_seats, game.max_seats + 1))
    for option in game.options:
        played = {(case.options[option], case.options.one_table) for case in cases(name)}
        assert played == {(value, one_table) for value in option.values for one_table in (False, True)}


def first_leak(game):
    """The games above include these: Hypothesis starts each case from the simplest example."""
    with pytest.raises(Leak) as leak:
        for case in cases(game.name):
            RandomPlay(case, 0, game=game).run()
    return str(leak.value)


@pytest.mark.parametrize(
    ("name", "secret"),
    [
        pytest.param(
            name, one, id=f"{name}-{one.name}", marks=() if one in (TARGET, ANSWER) else pytest.mark.slow
        )
        for name in GAMES
        for one in SECRETS[name]
    ],
)
def test_a_leak_planted_in_the_view_is_caught_for_each_secret(name, secret):
    game = GAMES[name]
    leaky = replace(game, view=lambda state, seat: (game.view(state, seat), secret.read(state)))
    assert first_leak(replace(leaky, think=lambda view, *rest: game.think(view[0], *rest))) == (
        f"{secret.name} in view"
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "secret"), [("profiler", TARGET), ("caractere", ANSWER), ("caractere", BALLOT)]
)
@pytest.mark.parametrize("channel", ["prompts", "events", "may_speak", "timer"])
def test_a_leak_planted_anywhere_else_is_caught(name, secret, channel):
    game = GAMES[name]

    def told(state):
        return str(secret.read(state) or "")

    def prompts(state, seat):
        return tuple(one._replace(defaults=(told(state),)) for one in game.prompts(state, seat))

    def timer(state):
        return Timer(told(state), "clock", 1) if told(state) else game.timer(state)

    planted = {
        "prompts": {"prompts": prompts},
        "events": {"settle": lambda state: game.settle(state).tell(told(state))},
        "may_speak": {"may_speak": lambda state, seat: sum(map(ord, told(state))) % 2 == 0},
        "timer": {"timer": timer},
    }
    assert first_leak(replace(game, **planted[channel])).endswith(f"in {channel}")


def test_a_game_that_waits_for_nobody_is_caught():
    game = replace(GAMES["profiler"], timer=lambda state: None)
    with pytest.raises(AssertionError, match="stuck"):
        RandomPlay(cases("profiler")[0], 0, game=game).run()
