"""How well bots play with the built-in cards. Every run is seeded."""

from functools import cache

import pytest

from server.commands.simulate import measure

CHANCE = 12.5
# A random round scores 0 to 5, each as likely, and a game has five.
SPREAD = (5 * 35 / 12) ** 0.5


@cache
def figures(game, skill, games):
    measured = measure(game, None, games, 1, skill)
    assert measured["finished"] == games
    return measured


@pytest.mark.parametrize(("skill", "games"), [("random", 80), ("shuffled", 30)])
def test_random_play_and_bots_with_shuffled_weights_score_at_chance_in_profiler(skill, games):
    assert figures("profiler", skill, games)["mean_score"] == pytest.approx(
        CHANCE, abs=3 * SPREAD / games**0.5
    )


def test_smart_bots_average_between_18_and_23_in_profiler():
    assert 18 <= figures("profiler", "smart", 30)["mean_score"] <= 23


def test_caractere_bots_beat_random_guessers_and_leave_a_person_a_chance():
    smart = figures("caractere", "smart", 25)["right_guesses"]
    assert 0.45 < smart < 0.6
    assert figures("caractere", "random", 10)["right_guesses"] < smart - 0.12
    assert figures("caractere", "shuffled", 10)["right_guesses"] < smart - 0.12


def test_the_same_seed_gives_the_same_games():
    first, again, other = (measure("caractere", 5, 2, seed, "smart") for seed in (1, 1, 2))
    assert first == again
    assert first["right_guesses"] != other["right_guesses"]
