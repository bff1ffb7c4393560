"""Short early strikes, suspense for the last two, and one press between rounds."""

from tests.engine.packs import cards, table_card
from tests.engine.profiler.table import Profiler


def second_deal(*top, **options):
    table = Profiler(4, *top, **options)
    table.play_round(0)
    return table


def needed(table):
    return [seat for seat in table.seats if any(prompt.needed for prompt in table.prompts(seat))]


def test_the_suspense_is_kept_for_the_last_two_strikes():
    table, waits = Profiler().voting(), []
    for number in table.decoys:
        table.everyone("vote", number)
        countdown = table.timer.seconds
        table.time_out()
        waits.append((countdown, table.timer.seconds))
        table.wait()
    assert waits == [(2, 0.8)] * 3 + [(3, 2.5)] * 2


def test_a_round_that_the_table_has_asked_for_starts_without_a_second_press():
    table = second_deal()
    assert (table.phase, needed(table), table.timer[1:]) == ("dealing", [], ("countdown", 7))
    table.time_out()
    assert table.phase == "rating"


def test_a_replacement_gives_everyone_the_time_to_look_again():
    table = second_deal()
    first = table.timer
    table.do("cat", "replace", table.cards[0])
    assert (needed(table), table.timer.seconds, table.timer.id != first.id) == ([], 7, True)


def test_whoever_asks_the_table_to_wait_gets_the_whole_clock():
    table = second_deal()
    table.do("cat", "wait")
    assert (needed(table), table.timer[1:]) == (["cat"], ("clock", 120))
    table.do("cat", "ready")
    assert (needed(table), table.timer[1:]) == ([], ("countdown", 3))


def test_a_deal_with_a_fact_card_to_name_waits_for_everyone():
    table = second_deal(*cards("characters", 6), table_card("fact"))
    assert needed(table) == list(table.seats)
