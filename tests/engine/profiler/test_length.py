"""Three rounds, five or everyone once, the room's last call, and the tracks that keep scores apart."""

import pytest

from engine.actions import Signal
from engine.profiler.scoring import Track
from tests.engine.profiler.table import Profiler


def play_out(table, points=0):
    """Who profiled, in order."""
    while not table.result:
        table.play_round(points)
    return [round.profiler for round in table.view().played]


@pytest.mark.parametrize(
    ("seats", "rounds", "length", "track"),
    [
        (4, "3", 3, "classic-3"),
        (4, "5", 5, "classic"),
        (2, "everyone", 2, "classic-2"),
        (5, "everyone", 5, "classic"),
        (7, "everyone", 7, "classic-7"),
    ],
)
def test_a_score_goes_on_the_track_of_its_number_of_rounds(seats, rounds, length, track):
    table = Profiler(seats, rounds=rounds)
    assert (table.view().rounds, table.view().best_score) == (length, 5 * length)
    assert len(play_out(table, None)) == length
    assert (table.result.track, table.result.score, table.view().rank) == (track, 5 * length, 5)
    assert Track.named(track) == table.view().track


@pytest.mark.parametrize(
    ("track", "ranks"),
    [
        ("classic", (0, 10, 15, 19, 22, 25)),
        ("classic-3", (0, 6, 9, 12, 14, 15)),
        ("classic-20", (0, 40, 60, 76, 88, 100)),
        ("challenge", (0, 1, 2, 3, 4, 5)),
        ("challenge-10", (0, 2, 4, 6, 8, 10)),
    ],
)
def test_ranks_are_scaled_to_the_length(track, ranks):
    assert Track.named(track).ranks == ranks


def test_all_twenty_profile_once_in_seat_order():
    table = Profiler(20, rounds="everyone")
    assert play_out(table) == list(table.seats)


def test_a_latecomer_gets_a_turn_and_someone_who_left_does_not():
    table = Profiler(3, rounds="everyone")
    table.apply("dan", Signal.JOINED)
    assert table.view().rounds == 4
    table.apply("bob", Signal.LEFT)
    assert play_out(table) == ["ana", "cat", "dan"]


def test_someone_who_was_away_at_their_turn_has_it_at_the_end():
    table = Profiler(3, rounds="everyone")
    table.apply("bob", Signal.AWAY)
    table.play_round(0)
    table.apply("bob", Signal.BACK)
    assert play_out(table) == ["ana", "cat", "bob"]


@pytest.mark.parametrize("how", [Signal.TIMEOUT, Signal.LEFT, Signal.AWAY])
def test_the_game_ends_properly_if_the_last_profiler_never_rates(how):
    table = Profiler(3, rounds="everyone")
    for _ in range(2):
        table.play_round(1)
    table.rating().apply("cat", how)
    assert (table.result.complete, table.result.track, table.result.score) == (True, "classic-2", 2)


def test_a_long_challenge_never_deals_more_than_ten():
    table = Profiler(7, variant="challenge", rounds="everyone")
    play_out(table, None)
    assert [len(round.characters) for round in table.view().played] == [6, 7, 8, 9, 10, 10, 10]
    assert (table.result.track, table.result.score) == ("challenge-7", 7)


def test_a_lost_challenge_stays_on_the_track_that_it_set_out_on():
    table = Profiler(variant="challenge", rounds="3")
    table.play_round(0)
    assert (table.result.complete, table.result.track) == (True, "challenge-3")


@pytest.mark.parametrize("rounds", ["5", "everyone"])
def test_at_the_last_call_the_round_under_way_is_the_last_and_the_game_counts(rounds):
    table = Profiler(rounds=rounds)
    table.play_round()
    table.apply(None, Signal.LAST_CALL)
    assert (table.view().last_call, table.view().number, table.view().rounds) == (True, 2, 2)
    table.play_round()
    assert (table.result.complete, table.result.track, table.view().rank) == (True, "classic-2", 4)


def test_a_challenge_that_the_time_limit_ends_after_one_round_has_not_been_beaten():
    table = Profiler(variant="challenge")
    table.apply(None, Signal.LAST_CALL)
    table.play_round()
    assert (table.view().rank, table.view().ranks) == (1, (0, 1))


def test_a_last_call_in_the_last_round_leaves_the_top_rank_within_reach():
    table = Profiler(rounds="3")
    for _ in range(2):
        table.play_round()
    table.apply(None, Signal.LAST_CALL)
    table.play_round()
    assert table.view().rank == 5


def test_a_game_that_was_ended_early_has_no_rank():
    table = Profiler()
    table.play_round()
    table.apply(None, Signal.END)
    assert (table.view().rank, table.view().ranks) == (None, ())
