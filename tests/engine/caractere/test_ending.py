"""The time limit, the places, the practice and the estimate of minutes."""

import pytest

from engine.actions import NOBODY, Signal
from engine.caractere.game import CARACTERE
from engine.game import Options
from tests.engine.caractere.table import LAST, Caractere
from tests.engine.packs import adjective, ego, pack
from tests.engine.table import Table

BOTS = ("bob", "cat", "dan")


def in_last_turn(**options):
    table = Caractere(**options)
    table.apply(None, Signal.LAST_CALL)
    table.pass_turn()
    return table


def places(table):
    return [(place.seat, place.place) for place in table.view().recap.places]


def test_after_last_call_one_more_turn_is_announced_and_the_furthest_pawn_wins():
    table = in_last_turn(at={"dan": 4, "ana": 2})
    assert (table.codes[-1], table.view().last_turn, table.result) == ("caractere.last_turn", True, None)
    table.ask(1, cat=1)
    assert (table.result.complete, table.result.winners, table.view().recap.ending) == (
        True,
        ("dan",),
        "time",
    )
    assert places(table) == [("dan", 1), ("ana", 2), ("cat", 3), ("bob", 4)]


def test_level_pawns_are_parted_by_right_guesses_and_otherwise_share_the_win():
    table = in_last_turn(at={"ana": 4, "cat": 3, "dan": 3}).ask(1, cat=1, dan=1)
    assert (table.result.winners, table.events[-1].params["count"]) == (("cat", "dan"), 2)
    assert places(table) == [("cat", 1), ("dan", 1), ("ana", 3), ("bob", 4)]


def test_a_last_test_passed_in_the_last_turn_beats_every_other_pawn():
    table = Caractere(at={"bob": LAST, "cat": LAST})
    table.apply(None, Signal.LAST_CALL)
    table.ask(1, cat=1)
    table.everyone("answer", 1)
    table.do("bob", "guess_all", 1, 1, 2)
    table.wait()
    assert (table.view().recap.ending, places(table)[:2]) == ("last_test", [("bob", 1), ("cat", 2)])


def test_a_last_turn_ends_the_game_even_if_its_player_goes_and_too_few_are_left():
    table = in_last_turn(at={"dan": 4})
    table.do("cat", "guess", 1)
    table.apply("bob", Signal.LEFT)
    assert (table.result.winners, table.question) == (("dan",), None)


def test_a_game_that_is_stopped_has_places_but_no_winner():
    table = Caractere(at={"dan": 4})
    table.apply(None, Signal.END)
    assert (table.view().recap.ending, table.result.winners, places(table)[0]) == ("stopped", (), ("dan", 1))


def practise(*top):
    """Ana guesses and is guessed right every time. Returns whose turn each was, and at what stage."""
    table, turns = Table(CARACTERE, 4, pack(*top), bots=BOTS, practice=True), []
    while not table.view().question.last_test:
        view = table.view()
        turns.append((view.questioned, view.practice, view.question.card.id))
        answer = table.prompt(view.questioned, "answer").choices[0]
        table.do(view.questioned, "answer", answer)
        table.everyone("guess", answer)
        table.wait()
    table.everyone("answer", 1)
    return table, turns


def test_a_practice_is_three_guesses_one_answer_and_the_last_test_on_simple_cards():
    table, turns = practise(ego("double", value=2), adjective())
    assert turns == [
        *(("bob", "guessing", "ego1"), ("cat", "guessing", "melo1"), ("dan", "guessing", "duo1")),
        ("ana", "answering", "ego2"),
    ]
    table.do("ana", "guess_all", 1, 1, 1)
    table.wait()
    assert table.result.winners == ("ana",)


def test_a_practice_ends_after_a_failed_last_test_too():
    table, _ = practise()
    table.do("ana", "guess_all", 2, 2, 2)
    table.wait()
    table.do("ana", "contest", NOBODY)
    table.wait()
    assert (table.result.complete, table.result.winners, table.view().recap.ending) == (True, (), "practice")


def minutes(players, one_table=False, **chosen):
    return CARACTERE.minutes(Options(chosen, one_table, players=players))


def test_the_estimate_follows_the_board_the_table_and_the_rules():
    assert minutes(2) < minutes(3) < minutes(3, one_table=True) < minutes(4)
    assert minutes(4, board="short") < minutes(4) < minutes(4, board="long")
    assert minutes(4, fair_play="yes") < minutes(4) < minutes(10) < minutes(10, guessing="in_turn")


@pytest.mark.parametrize("players", [4, 10, 20])
def test_a_standard_race_is_put_at_about_half_an_hour(players):
    assert 25 <= minutes(players) <= 35
