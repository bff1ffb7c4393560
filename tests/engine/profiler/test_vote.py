from engine.actions import Answer, Signal
from tests.engine.profiler.table import Profiler


def picked(table):
    assert table.phase == "verdict"
    return table.view().vote.picked


def test_votes_are_open_named_and_changeable():
    table = Profiler().voting()
    table.votes(bob=1, cat=2)
    table.votes(bob=3)
    assert table.view().vote.votes == table.view("dan").vote.votes == {"bob": 3, "cat": 2}


def test_votes_sent_at_the_same_moment_are_all_accepted():
    table = Profiler().voting()
    for seat, answer in [(seat, table.answer(seat, "vote", 2)) for seat in ("bob", "cat", "dan")]:
        table.apply(seat, answer)
    assert len(table.view().vote.votes) == 3


def test_unanimity_closes_the_vote_after_a_short_countdown():
    table = Profiler().voting()
    table.votes(bob=2, cat=2)
    assert table.timer.kind == "clock"
    table.votes(dan=2)
    assert (table.phase, table.timer.kind) == ("voting", "countdown")
    table.time_out()
    assert picked(table) == 2


def test_any_change_cancels_the_countdown_and_the_clock_carries_on():
    table = Profiler().voting()
    clock = table.timer
    table.everyone("vote", 2)
    table.votes(cat=3)
    assert table.timer == clock


def test_a_lone_guessers_change_of_mind_restarts_the_countdown():
    table = Profiler(2).voting()
    table.votes(bob=1)
    first = table.timer
    table.votes(bob=2)
    assert table.timer.id != first.id


def test_when_time_runs_out_the_most_votes_win():
    table = Profiler().voting()
    table.votes(bob=1, cat=4, dan=4)
    table.time_out()
    assert picked(table) == 4


def test_the_vote_closes_when_most_guessers_call_for_it_and_half_is_not_most():
    table = Profiler(5).voting()
    table.votes(bob=1, cat=4, dan=4)
    table.do("bob", "call")
    table.do("cat", "call")
    assert table.phase == "voting"
    table.do("eve", "call")
    assert picked(table) == 4


def test_a_tie_gets_a_run_off_between_the_tied_characters():
    table = Profiler(6).voting()
    table.votes(bob=5, cat=2, dan=5, eve=2, fay=1)
    table.time_out()
    assert table.prompt("fay", "vote").choices == ("2", "5")
    assert table.view().vote.votes == {}


def test_a_second_tie_goes_to_the_tied_choice_of_the_guesser_nearest_the_profilers_left():
    table = Profiler(6, first="cat").voting()
    table.votes(ana=1, bob=2, dan=3)
    table.time_out()
    table.votes(ana=1, bob=1, fay=2, eve=2, dan=3)
    table.time_out()
    assert (picked(table), table.view().vote.decided_by) == (2, "eve")
    assert table.codes[-1] == "profiler.tie_broken"


def test_a_voter_who_does_not_ask_to_close_is_excused():
    table = Profiler().voting()
    table.votes(bob=1, cat=2, dan=2)
    table.do("bob", "call")
    assert table.asked("call") == ["cat", "dan"]
    assert all(one.excused for seat in table.seats for one in table.prompts(seat) if one.needed)


def test_with_no_vote_cast_nothing_is_eliminated_and_the_vote_reopens():
    table = Profiler().voting()
    clock = table.timer
    table.time_out()
    assert (table.phase, table.round.struck) == ("voting", ())
    assert table.timer.id != clock.id
    assert all(table.prompt(seat, "vote").needed for seat in ("bob", "cat", "dan"))


def test_bots_never_outvote_a_person():
    table = Profiler(5, bots=("bob", "cat", "dan")).voting()
    table.votes(bob=1, cat=1, dan=1)
    assert table.asked("call") == []
    table.time_out()
    assert table.phase == "voting"
    table.votes(bob=1, cat=1, dan=1, eve=6)
    table.time_out()
    assert picked(table) == 6


def test_bots_break_no_tie_between_people():
    table = Profiler(4, bots=("bob",)).voting()
    for _ in range(2):
        table.votes(bob=2, cat=1, dan=2)
        table.time_out()
    assert picked(table) == 1


def test_bots_decide_when_no_person_is_guessing():
    table = Profiler(4, bots=("bob", "cat", "dan")).voting()
    table.votes(bob=1, cat=3, dan=3)
    table.time_out()
    assert picked(table) == 3


def test_an_away_guesser_is_left_out_of_the_vote():
    table = Profiler().voting()
    table.votes(bob=1, cat=2, dan=2)
    table.apply("bob", Signal.AWAY)
    assert table.timer.kind == "countdown"
    table.time_out()
    assert table.view().vote.votes == {"cat": 2, "dan": 2}


def test_a_vote_for_no_standing_character_is_refused():
    table = Profiler().voting()
    out = table.decoys[0]
    table.strike(out)
    assert {table.refused("bob", "vote", value) for value in (out, 0, 7, "x", "")} == {"not_a_choice"}


def test_a_vote_meant_for_the_last_elimination_is_refused():
    table = Profiler().voting()
    stale = table.answer("bob", "vote", table.decoys[1])
    table.strike(table.decoys[0])
    assert table.refusal("bob", stale) == "too_late"


def test_neither_the_profiler_nor_a_spectator_can_vote():
    table = Profiler().voting()
    vote = Answer(table.prompt("bob", "vote").id, ("1",))
    assert [table.refusal(seat, vote) for seat in ("ana", "joe", None)] == [*["too_late"] * 2, "not_playing"]
