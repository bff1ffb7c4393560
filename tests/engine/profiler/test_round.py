import pytest

from engine.actions import Signal
from engine.profiler.game import PROFILER
from tests.engine.profiler.table import Profiler


def test_a_game_is_for_two_to_twenty_seats():
    assert (PROFILER.min_seats, PROFILER.max_seats) == (2, 20)
    assert Profiler(20).refusal("una", Signal.JOINED) == "no_seat_free"


@pytest.mark.parametrize(("points", "score"), [((5,) * 5, 25), ((0,) * 5, 0), ((5, 0, 2, 4, 1), 12)])
def test_a_game_is_five_rounds_with_one_team_score(points, score):
    table = Profiler()
    for earned in points:
        assert table.result is None
        table.play_round(earned)
    assert (table.result.score, table.result.complete, table.view().best_score) == (score, True, 25)
    assert table.refusal(None, Signal.TIMEOUT) == "game_over"


def test_the_profiler_gets_two_phrases_with_no_choice_and_no_redraw():
    table = Profiler().rating()
    assert [(one.kind, one.parts) for one in table.prompts("ana")] == [("rate", ("phrase1", "phrase2"))]


@pytest.mark.parametrize("values", [(-5, 5), (0, 0), (3, 3)])
def test_everyone_sees_the_phrases_at_the_draw_and_the_values_once_both_are_locked(values):
    table = Profiler()
    assert table.round.phrases == ()
    assert (len(table.rating().round.phrases), table.round.values) == (2, ())
    table.do("ana", "rate", *values)
    assert table.round.values == values


@pytest.mark.parametrize("values", [(6, 0), (0, -6), (1.5, 0), (1,), (1, 2, 3), ("", "")])
def test_values_are_two_whole_numbers_from_minus_five_to_five(values):
    assert Profiler().rating().refused("ana", "rate", *values) == "not_a_choice"


def test_the_profiler_is_silent_and_leaves_the_clock_alone_from_the_draw_to_the_end_of_the_round():
    table = Profiler()
    silenced = {}

    def note():
        silenced[table.phase] = table.silenced()
        assert [one for one in table.seats if not PROFILER.may_steer(table.state, one)] == table.silenced()

    note()
    table.rating()
    note()
    table.voting()
    for number in (table.decoys[0], table.target):
        table.everyone("vote", number)
        for _ in range(3):
            note()
            table.time_out()
    during = {phase: ["ana"] for phase in ("rating", "voting", "verdict", "cleared")}
    assert silenced == {"dealing": [], **during, "debrief": []}


def test_the_profilers_explanation_stays_private_until_the_debrief_reveals_it_with_the_target():
    table = Profiler().voting()
    target = table.target
    table.do("ana", "explain", "  she never\nsings ")
    assert table.view("bob").round.explanation == ""
    table.strike(target)
    assert (table.round.explanation, table.round.target) == ("she never sings", target)


def test_an_empty_or_over_long_explanation_is_refused():
    table = Profiler().voting()
    assert [table.refused("ana", "explain", text) for text in (" ", "x" * 151)] == ["empty", "too_long"]


def test_eliminating_another_character_scores_one_and_its_card_stays_marked_as_out():
    table = Profiler().voting()
    number = table.decoys[0]
    table.strike(number)
    assert (table.phase, table.view().score, len(table.cards)) == ("voting", 1, 6)
    assert [one.number for one in table.round.characters if one.out] == [number]


def test_five_eliminations_leave_only_the_target_and_win_the_round():
    table = Profiler().voting()
    for number in table.decoys:
        table.strike(number)
    assert (table.phase, table.round.won, table.view().score) == ("debrief", True, 5)


def test_eliminating_the_target_ends_the_round_at_once_and_earned_points_stay():
    table = Profiler().voting()
    table.strike(table.decoys[0])
    table.strike(table.target)
    assert (table.phase, table.round.lost, table.view().score) == ("debrief", True, 1)


def test_the_pause_before_the_verdict_is_the_same_whether_it_is_good_or_bad():
    good, bad = Profiler().voting(), Profiler().voting()
    for table, number in ((good, good.decoys[0]), (bad, bad.target)):
        table.everyone("vote", number)
        table.time_out()
    assert good.timer.kind == "beat"
    assert (good.timer, good.view().score, good.events) == (bad.timer, bad.view().score, bad.events)


def test_the_debrief_waits_for_every_player():
    table = Profiler().voting()
    table.strike(table.target)
    for seat in table.seats:
        assert table.phase == "debrief"
        table.do(seat, "continue")
    assert table.view().number == 2


def test_the_player_on_the_left_profiles_next_and_the_rotation_carries_on_into_a_rematch():
    table = Profiler(3)
    for _ in range(5):
        table.play_round(0)
    assert [one.profiler for one in table.view().played] == ["ana", "bob", "cat", "ana", "bob"]
    assert table.result.next_first == "cat"


def test_a_profiler_whose_round_was_never_played_starts_the_rematch():
    table = Profiler()
    table.play_round()
    table.apply(None, Signal.END)
    assert table.result.next_first == "bob"


@pytest.mark.parametrize("variant", ["classic", "challenge"])
def test_used_characters_and_phrases_are_discarded(variant):
    table = Profiler(variant=variant)
    for _ in range(5):
        table.play_round()
    played = table.view().played
    used = [card.id for one in played for card in (*one.phrases, *(c.card for c in one.characters))]
    assert len(used) == len(set(used)) >= 40


def test_the_score_falls_in_one_of_six_bands():
    view = Profiler().view()
    view = view._replace(ranks=view.track.ranks)
    bands = [range(10), range(10, 15), range(15, 19), range(19, 22), range(22, 25), [25]]
    ranks = [{view._replace(score=score).rank for score in band} for band in bands]
    assert ranks == [{0}, {1}, {2}, {3}, {4}, {5}]


def test_ending_early_keeps_the_points_already_earned():
    table = Profiler().voting()
    table.strike(table.decoys[0])
    table.apply(None, Signal.END)
    assert (table.result.score, table.result.complete) == (1, False)


def test_the_challenge_variant_deals_six_to_ten_characters_and_winning_the_fifth_round_wins():
    table = Profiler(variant="challenge")
    for _ in range(5):
        table.play_round()
    assert [len(one.characters) for one in table.view().played] == [6, 7, 8, 9, 10]
    assert (table.result.score, table.view().best_score) == (5, 5)


def test_the_challenge_variant_gives_no_points_and_ends_at_the_first_lost_round():
    table = Profiler(variant="challenge")
    table.play_round()
    table.play_round(5)
    assert (table.result.score, table.result.complete, table.result.track) == (1, True, "challenge")
