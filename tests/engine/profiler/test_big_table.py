"""Above eight players, a few stragglers can't hold the others up."""

import pytest

from engine.actions import Signal
from tests.engine.profiler.table import Profiler


def debrief(seats):
    table = Profiler(seats).voting()
    table.strike(table.target)
    return table


@pytest.mark.parametrize(("seats", "enough"), [(8, 7), (9, 6), (10, 7), (15, 11), (20, 15)])
def test_three_quarters_agreeing_starts_the_countdown_above_eight(seats, enough):
    table = Profiler(seats).voting()
    assert table.view().vote.enough == enough
    for seat in table.seats[1 : enough + 1]:
        assert table.timer.kind == "clock"
        table.do(seat, "vote", 2)
    assert (table.timer.kind, table.view().vote.picked) == ("countdown", 2)


def test_the_countdown_outlasts_a_dissenter_but_not_a_change_of_mind():
    table = Profiler(9).voting()
    table.votes(**dict.fromkeys(table.seats[1:7], 2))
    countdown = table.timer
    table.do("ivy", "vote", 3)
    assert table.timer == countdown
    table.do("bob", "vote", 3)
    assert table.timer.kind == "clock"


@pytest.mark.parametrize(
    ("make", "kind", "then"), [(Profiler, "ready", "rating"), (debrief, "continue", "dealing")]
)
@pytest.mark.parametrize(("seats", "enough"), [(9, 7), (20, 15)])
def test_once_three_quarters_are_ready_the_rest_have_fifteen_seconds(make, kind, then, seats, enough):
    table = make(seats)
    for seat in table.seats[:enough]:
        assert not table.view().closing
        table.do(seat, kind)
    assert (table.timer.kind, table.timer.seconds, table.view().closing) == ("countdown", 15, True)
    table.time_out()
    assert table.phase == then


def test_a_table_of_eight_still_waits_for_everyone():
    table = Profiler(8)
    for seat in table.seats[:7]:
        table.do(seat, "ready")
    assert table.timer.kind == "clock"


def test_a_table_that_shrinks_to_eight_waits_for_everyone_again():
    table = Profiler(9)
    for seat in table.seats[:7]:
        table.do(seat, "ready")
    table.apply("ivy", Signal.AWAY)
    assert table.timer.kind == "clock"


@pytest.mark.parametrize("one_table", [False, True])
def test_a_big_table_has_six_replacements_between_them(one_table):
    table = Profiler(20, one_table=one_table)
    for left in range(6, 0, -1):
        assert table.view().table_swaps_left == left
        table.do(table.asked("replace")[0], "replace", table.cards[0])
    assert table.asked("replace") == []


def test_a_replacement_leaves_a_big_table_ready_but_gives_it_time_to_look():
    table = Profiler(9)
    for seat in table.seats[:8]:
        table.do(seat, "ready")
    before = table.timer
    table.do("ivy", "replace", table.cards[0])
    assert table.asked("ready") == ["ivy"]
    table.do("ivy", "ready")
    assert (table.phase, table.timer.kind) == ("dealing", "countdown")
    assert table.timer.id != before.id
