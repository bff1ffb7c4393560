import pytest

from engine.actions import Signal
from tests.engine.packs import table_card
from tests.engine.profiler.table import Profiler

GOING = pytest.mark.parametrize("going", [Signal.AWAY, Signal.LEFT])


@GOING
def test_a_profiler_gone_before_locking_the_phrases_has_the_round_redealt_to_the_next_player(going):
    table = Profiler().rating()
    old = table.cards
    table.apply("ana", going)
    assert (table.phase, table.profiler, table.view().number) == ("dealing", "bob", 1)
    assert set(old).isdisjoint(table.cards)


def test_no_values_are_invented_for_a_profiler_who_runs_out_of_time():
    table = Profiler().rating()
    table.time_out()
    assert (table.phase, table.profiler, table.view().number) == ("dealing", "bob", 1)


@GOING
def test_the_round_is_finished_when_the_profiler_goes_after_locking_the_phrases(going):
    table = Profiler().voting()
    decoys = table.decoys
    table.apply("ana", going)
    for number in decoys:
        table.strike(number)
    table.everyone("continue")
    assert (table.view().score, table.profiler) == (5, "bob")


def test_an_away_player_is_left_out_of_turns_until_they_return():
    table = Profiler()
    table.apply("bob", Signal.AWAY)
    table.play_round()
    assert table.profiler == "cat"
    table.apply("bob", Signal.BACK)
    assert "bob" in table.asked("ready")


def test_a_late_arrival_watches_and_takes_a_seat_at_the_next_round():
    table = Profiler().voting()
    table.apply("eve", Signal.JOINED)
    assert (table.prompts("eve"), table.view("eve")) == ((), table.view())
    table.strike(table.target)
    table.everyone("continue")
    assert "eve" in table.asked("ready")


def test_a_late_arrival_guesses_at_once_when_nobody_else_is_left_to():
    table = Profiler(2).voting()
    table.apply("bob", Signal.LEFT)
    table.apply("eve", Signal.JOINED)
    assert table.asked("vote") == ["eve"]


def test_no_round_is_dealt_until_two_are_present():
    table = Profiler(2)
    table.apply("ana", Signal.AWAY)
    assert (table.phase, table.timer) == ("interval", None)
    table.apply("ana", Signal.BACK)
    assert table.phase == "dealing"


def test_round_one_terminal_there_is_one_hand_over_a_round_and_no_clock():
    table = Profiler(one_table=True)
    secret, timers = [], set()
    while table.view().number == 1:
        asked = [(seat, one) for seat in table.seats for one in table.prompts(seat) if one.needed]
        secret += [(seat, one.kind) for seat, one in asked if one.secret]
        timers.add(table.timer and table.timer.kind)
        if not asked:
            table.time_out()
            continue
        ((seat, prompt),) = asked
        values = table.decoys[:1] if prompt.kind == "vote" else prompt.choices[:1] * len(prompt.parts)
        table.do(seat, prompt.kind, *values)
    assert (secret, timers, table.view().score) == ([("ana", "rate")], {None, "beat"}, 5)


def test_round_one_terminal_one_entry_records_each_decision_of_the_group():
    table = Profiler(4, table_card("fact"), one_table=True)
    (voice,) = table.asked("name")
    table.do(voice, "name", "cat")
    assert table.voting().players == {"fact": "cat"}
    (voice,) = table.asked("vote")
    table.do(voice, "vote", 3)
    assert (table.phase, table.view().vote.picked) == ("verdict", 3)


def test_round_one_terminal_the_group_shares_two_replacements_a_player():
    table = Profiler(3, one_table=True)
    for _ in range(6):
        table.do("ana", "replace", table.cards[0])
    assert table.asked("replace") == []
