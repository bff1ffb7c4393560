"""How well bots play with the built-in cards, and what the model of people shows. Every run is seeded."""

from collections import deque
from functools import cache
from statistics import fmean, median

import pytest

from decks.personalities import load_cast
from engine.caractere.game import CARACTERE
from engine.game import Options
from engine.simulation import play_out
from server.base.errors import CommandError
from server.cli.commands.simulate import measure
from tests.engine.packs import adjective, card, ego, pack

CHANCE = 12.5
# A random round scores 0 to 5, each as likely, and a game has five.
SPREAD = (5 * 35 / 12) ** 0.5


@cache
def figures(game, skill, games):
    measured = measure(game, None, games, 1, skill)
    assert measured["finished"] == games
    return measured


@pytest.mark.slow
@pytest.mark.parametrize(("skill", "games"), [("random", 80), ("shuffled", 30)])
def test_random_play_and_bots_with_shuffled_weights_score_at_chance_in_profiler(skill, games):
    assert figures("profiler", skill, games)["mean_score"] == pytest.approx(
        CHANCE, abs=3 * SPREAD / games**0.5
    )


@pytest.mark.slow
def test_smart_bots_average_between_18_and_23_in_profiler():
    assert 18 <= figures("profiler", "smart", 30)["mean_score"] <= 23


@pytest.mark.slow
def test_caractere_bots_beat_random_guessers_and_leave_a_person_a_chance():
    smart = figures("caractere", "smart", 15)["right_guesses"]
    assert 0.45 < smart < 0.6
    assert figures("caractere", "random", 10)["right_guesses"] < smart - 0.12
    assert figures("caractere", "shuffled", 4)["right_guesses"] < smart - 0.12


def test_in_a_few_games_smart_bots_already_do_better_than_chance():
    assert figures("profiler", "smart", 3)["mean_score"] > CHANCE
    smart, blind = (figures("caractere", skill, 1)["right_guesses"] for skill in ("smart", "random"))
    assert smart > blind


def test_the_same_seed_gives_the_same_games():
    first, again, other = (
        measure("caractere", 4, 1, seed, "smart", options=["board=short"]) for seed in (1, 1, 2)
    )
    assert first == again
    assert first["right_guesses"] != other["right_guesses"]


@pytest.mark.parametrize("name", ["profiler", "caractere"])
@pytest.mark.parametrize("players", [2, 3, pytest.param(20, marks=pytest.mark.slow)])
def test_both_games_are_simulated_at_the_smallest_and_largest_tables(name, players):
    assert measure(name, players, 1, 1, "smart")["finished"] == 1


@pytest.mark.slow
def test_a_team_of_bots_outscores_the_control():
    smart, shuffled = (measure("caractere", 3, 5, 1, skill)["mean_score"] for skill in ("smart", "shuffled"))
    assert smart > shuffled + 6


def test_options_and_a_spoiler_are_played_and_reported():
    plain = measure("caractere", 4, 5, 1, "people")
    spoilt = measure("caractere", 4, 5, 1, "people", options=["board=short"], spoiler="challenges")
    assert spoilt["median_questions"] < plain["median_questions"] / 2
    assert set(spoilt) - set(plain) == {"options", "spoiler", "spoiler_wins"}


@pytest.mark.parametrize(
    ("name", "players", "skill", "more", "complaint"),
    [
        ("caractere", 21, "smart", {}, "2 to 20 players"),
        ("caractere", 4, "smart", {"options": ["board=round"]}, r"board=short\|standard\|long"),
        ("profiler", 4, "people", {}, "caractere only"),
        ("caractere", 4, "smart", {"spoiler": "answers"}, "--bots people"),
        ("caractere", 3, "people", {"spoiler": "answers"}, "four players"),
    ],
)
def test_what_cannot_be_simulated_is_refused_with_the_reason(name, players, skill, more, complaint):
    with pytest.raises(CommandError, match=complaint):
        measure(name, players, 1, 1, skill, **more)


# About the built-in mix of values and adjectives, but fixed, so that these tests don't move with the cards.
TYPICAL = pack(
    *(ego(f"double ego{n}", 4, value=2) for n in range(3)),
    *(card(kind, f"double {kind}{n}", value=2) for kind in ("melo", "duo") for n in range(3)),
    *(adjective(f"adjective{n}") for n in range(2)),
)


def played(games, players, spoiler=None, **chosen):
    runs = (
        play_out(CARACTERE, players, Options(chosen), TYPICAL, load_cast(), "people", seed, spoiler)
        for seed in range(games)
    )
    return [deque(run, 1)[0][0] for run in runs]


def spoilers_share(games, spoiler, **chosen):
    return fmean(state.phase.winner == "s1" for state in played(games, 4, spoiler, **chosen))


@pytest.mark.slow
def test_fair_play_takes_most_of_the_wins_from_someone_who_challenges_every_miss():
    assert spoilers_share(30, "challenges", fair_play="yes") < spoilers_share(30, "challenges") / 2


# It takes this many games to tell 25% from 30%.
@pytest.mark.slow
@pytest.mark.parametrize("spoiler", ["answers", "challenges"])
def test_a_spoiler_wins_over_30_percent_by_the_printed_rules_and_not_with_fair_play(spoiler):
    assert spoilers_share(700, spoiler, fair_play="yes") <= 0.3 < spoilers_share(700, spoiler)


@pytest.mark.slow
def test_fair_play_shortens_the_run_of_last_tests_that_random_partners_bring_about():
    def failures(**chosen):
        states = played(5, 10, "last_test", board="short", **chosen)
        return sum(sum(state.tally.failed_tests.values()) for state in states)

    assert failures(fair_play="yes") < failures() / 2


@pytest.mark.slow
def test_a_standard_game_of_twenty_takes_under_40_questions():
    assert median(state.questions for state in played(7, 20)) < 40
