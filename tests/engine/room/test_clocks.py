"""Paces, pauses, extending and skipping."""

from random import Random

import pytest

from engine.actions import Answer
from engine.room import clocks
from engine.room.commands import Verb
from tests.engine.room.driver import ANA, BO, CY, DI, ED, Table, refused
from tests.engine.room.play import caractere, finish, profiler, reach

every_pace = pytest.mark.parametrize("pace", ["relaxed", "quick", "none"])


def test_the_pace_is_relaxed_unless_the_host_chooses_quick_or_no_clocks():
    usual, quick, none = profiler(), profiler(pace="quick"), profiler(pace="none")
    assert (usual.left, quick.left, none.view().seconds_left) == (120, 48, None)
    for table, seconds in ((usual, 120), (quick, 48)):
        table.wait(seconds - 1)
        assert table.phase == "dealing"
        table.wait(1)
        assert table.phase == "rating"
    none.wait(86_400)
    assert (none.phase, none.next_wake) == ("dealing", None)


def test_players_can_extend_a_relaxed_clock_three_times():
    table = profiler()
    watcher = table.arrive("Watcher")
    assert Verb.EXTEND not in table.may(watcher)
    for seat in (ANA, BO, BO):
        table.do(seat, Verb.EXTEND)
    assert table.left == 300
    with refused("not_allowed"):
        table.do(CY, Verb.EXTEND)


def test_only_a_running_relaxed_clock_can_be_extended():
    paused = profiler()
    paused.do(ANA, Verb.PAUSE)
    for table in (profiler(pace="quick"), profiler(pace="none"), profiler("verdict"), paused):
        assert Verb.EXTEND not in table.may(BO)


def test_a_pause_stops_the_clock_and_the_moves():
    table = profiler()
    ready = next(one for one in table.view(BO).prompts if one.kind == "ready")
    table.wait(20)
    table.do(ANA, Verb.PAUSE)
    table.wait(1000)
    assert table.view(BO).prompts == ()
    with refused("paused"):
        table.send(BO, Answer(ready.id))
    table.do(ANA, Verb.RESUME)
    assert (table.phase, table.left) == ("dealing", 100)


def test_any_player_can_resume_a_minute_after_the_host_pauses_and_walks_off():
    table = profiler()
    watcher = table.arrive("Watcher")
    table.do(ANA, Verb.PAUSE)
    assert table.next_wake == pytest.approx(60)
    table.wait(59)
    assert Verb.RESUME not in table.may(BO)
    table.wait(1)
    assert Verb.RESUME not in table.may(watcher)
    assert Verb.END not in table.may(BO)
    table.do(BO, Verb.RESUME)
    assert finish(table, idle=[ANA]).state.phase.complete


def test_a_room_with_nobody_connected_is_paused():
    table = profiler()
    table.wait(20)
    table.drop(ANA, BO, CY)
    assert table.next_wake is None
    table.wait(86_400)
    table.connect(BO)
    assert (table.left, table.away) == (100, set())


def test_after_a_restart_the_clock_waits_until_a_player_is_back():
    table = profiler()
    table.wait(20)
    table.answer(BO, "ready")
    visited = table.room.visited
    table.restart(down_for=5000)
    assert (table.next_wake, table.room.visited) == (None, visited)
    table.wait(5000)
    table.connect(CY)
    assert (table.left, table.view(CY).awaited) == (100, (ANA, CY))


@every_pace
def test_the_host_may_skip_after_a_minute_and_it_counts_as_a_timeout(pace):
    table = reach(Table(3, pace=pace).start(first=BO), "rating")
    table.wait(59)
    with refused("not_allowed"):
        table.do(ANA, Verb.SKIP)
    table.wait(1)
    table.do(ANA, Verb.SKIP)
    assert (table.phase, table.state.profiler, table.room.member(BO).missed) == ("dealing", CY, 1)


def held_up_by_the_host():
    table = caractere(pace="none")
    for seat in (BO, CY, DI, ED):
        table.answer(seat, "guess")
    table.wait(60)
    table.do(BO, Verb.SKIP)
    table.do(CY, Verb.SKIP)
    assert table.state.questioned == ANA
    return table


def test_more_than_half_of_the_others_may_skip_and_each_counts_once():
    table = held_up_by_the_host()
    with refused("not_allowed"):
        table.do(BO, Verb.SKIP)
    table.do(DI, Verb.SKIP)
    assert table.state.questioned == BO


def test_half_becomes_a_majority_when_one_of_the_rest_drops():
    table = held_up_by_the_host()
    table.drop(ED)
    assert table.state.questioned == BO
    assert len(table.told("room.skipped")) == 1


def test_a_lone_guesser_who_asked_to_skip_is_not_left_waiting_on_the_other():
    table = profiler("voting", pace="none")
    table.answer(BO, "vote", 1)
    table.answer(CY, "vote", 2)
    table.wait(60)
    table.do(CY, Verb.SKIP)
    table.answer(CY, "call")
    assert table.state.phase.run_off == (1, 2)


def test_spectators_neither_skip_nor_block_a_skip_while_players_can():
    table = profiler("rating", people=2, pace="none")
    watchers = [table.arrive(name) for name in ("One", "Two")]
    table.wait(60)
    assert not any(Verb.SKIP in table.may(seat) for seat in watchers)
    assert Verb.SKIP in table.may(BO)


def test_a_change_of_pace_does_not_put_off_the_right_to_skip():
    table = profiler(pace="none")
    table.answer(BO, "ready")
    table.wait(50)
    table.do(ANA, Verb.SET, name="pace", value="relaxed")
    assert table.left == 120
    table.wait(10)
    assert Verb.SKIP in table.may(BO)


@every_pace
def test_a_change_of_vote_cancels_the_countdown_without_restarting_the_clock(pace):
    table = profiler("voting", pace=pace)
    whole = table.view().seconds_left
    table.wait(10)
    table.answer(BO, "vote", 1)
    table.answer(CY, "vote", 1)
    assert (table.view().timer, table.left) == ("countdown", 2)
    table.wait(1)
    table.answer(CY, "vote", 2)
    assert table.left == (whole and whole - 11)
    table.answer(CY, "vote", 1)
    table.wait(1.9)
    assert table.phase == "voting"
    table.wait(0.1)
    assert table.phase == "verdict"


def test_with_no_vote_cast_the_vote_reopens_and_a_second_time_marks_the_guessers_away():
    table = profiler("voting")
    table.wait(180)
    assert (table.phase, table.left, table.away) == ("voting", 180, set())
    table.wait(180)
    assert (table.away, table.state.phase.round.strikes, table.view().too_few_players) == ({BO, CY}, (), True)


@every_pace
def test_waiting_gives_fifteen_seconds_to_challenge_and_letting_it_go_is_no_miss(pace):
    table = caractere("scored", pace=pace)
    table.answer(BO, "wait")
    assert Verb.EXTEND not in table.may(BO)
    table.wait(14.9)
    assert table.view().awaited == (BO,)
    table.wait(0.1)
    assert (table.state.questioned, table.room.member(BO).missed) == (BO, 0)


def test_the_timeout_that_ends_the_game_may_also_send_someone_away():
    table = profiler("voting", variant="challenge")
    table.answer(BO, "vote", table.state.phase.round.target)
    reach(table, "debrief", idle=[CY])
    table.wait(120)
    assert (table.view().stage, table.away) == ("over", {CY})


@pytest.mark.parametrize("early", [0, 1e-6])
def test_every_wake_up_changes_something_however_the_seconds_round(early):
    chance = Random(1)
    for _ in range(20):
        table = profiler(pace="quick")
        for verb in (Verb.PAUSE, Verb.RESUME):
            table.wait(chance.random())
            table.do(ANA, verb)
        table.drop(CY)
        for _ in range(6):
            if table.next_wake is None:
                break
            before = table.room.match, table.away, table.may(ANA), table.may(BO)
            table.now += table.next_wake - early
            table.settle(clocks.tick(table.room, table.now))
            assert (table.room.match, table.away, table.may(ANA), table.may(BO)) != before


def test_a_voter_who_did_not_ask_to_close_the_vote_is_not_blamed_when_time_runs_out():
    table = profiler("voting")
    table.answer(BO, "vote", 1)
    table.answer(CY, "vote", 2)
    table.answer(BO, "call")
    table.wait(table.view().seconds_left)
    assert table.told("profiler.run_off")
    assert (table.told("room.timed_out"), table.room.member(CY).missed) == ([], 0)
