from collections import Counter

import pytest

from decks.library import load_library
from engine.actions import Signal
from engine.caractere.board import COLOURS
from tests.engine.caractere.table import DUO, LAST, MELO, Caractere
from tests.engine.packs import card, ego


def test_the_top_card_of_the_matching_pile_is_shown_to_all_with_its_value():
    table = Caractere(4, card("duo", "other pile"), card("melo", "top", value=2), at={"ana": MELO})
    shown = [table.view(seat).question.card for seat in (*table.seats, None)]
    assert {(one.id, one.value) for one in shown} == {("top", 2)}


def test_most_built_in_cards_are_worth_one_a_quarter_two_and_a_few_three():
    values = Counter(c.value for deck in load_library(None).decks for c in deck.cards if c.kind in COLOURS)
    assert [values[value] / values.total() for value in (1, 2, 3)] == pytest.approx(
        [0.71, 0.25, 0.04], abs=0.03
    )


def test_a_card_knows_the_questioned_players_neighbours():
    question = Caractere(5, first="cat").question
    assert (question.left, question.right) == ("dan", "bob")


@pytest.mark.parametrize("count", [3, 4])
def test_ego_is_answered_with_one_of_its_numbered_choices(count):
    table = Caractere(4, ego("top", count))
    assert table.prompt("ana", "answer").choices == tuple("1234"[:count])
    assert table.refused("ana", "answer", count + 1) == "not_a_choice"


def test_melo_is_answered_with_any_player_the_questioned_player_included():
    table = Caractere(at={"ana": MELO})
    assert table.prompt("ana", "answer").choices == table.prompt("bob", "guess").choices == table.seats


def test_duo_is_answered_with_any_player_but_the_questioned_player():
    table = Caractere(at={"ana": DUO})
    assert table.prompt("ana", "answer").choices == ("bob", "cat", "dan")
    assert table.refused("ana", "answer", "ana") == "caractere.not_yourself"
    assert table.refused("bob", "guess", "ana") == "caractere.not_themselves"


def test_on_duo_a_detector_may_guess_their_own_name():
    assert Caractere(at={"ana": DUO}).ask("bob", bob="bob").squares["bob"] == 1


def test_together_all_guess_in_secret_and_the_guesses_show_just_before_the_answer():
    table = Caractere()
    table.each("guess", dan=3, bob=1)
    table.do("ana", "answer", 1)
    assert (table.question.guesses, table.question.answers) == ({}, {})
    assert set(table.question.locked) == {"ana", "bob", "dan"}
    table.do("cat", "guess", 2)
    assert (table.question.guesses, table.question.answers) == ({"bob": "1", "cat": "2", "dan": "3"}, {})
    table.time_out()
    assert (table.question.answers, table.squares) == ({"ana": "1"}, {})


def test_in_turn_detectors_guess_openly_from_the_left_once_the_answer_is_locked():
    table = Caractere(first="cat", guessing="in_turn")
    assert table.asked("guess") == []
    table.do("cat", "answer", 1)
    for seat in ("dan", "ana", "bob"):
        assert table.asked("guess") == [seat]
        table.do(seat, "guess", 2)
        assert (table.question.guesses[seat], table.question.answers) == ("2", {})


@pytest.mark.parametrize("signal", [Signal.TIMEOUT, Signal.AWAY, Signal.LEFT])
def test_in_turn_the_next_detector_gets_a_full_clock_when_one_fails_to_guess(signal):
    table = Caractere(5, guessing="in_turn")
    table.do("ana", "answer", 1)
    clock = table.timer
    table.apply("bob", signal)
    assert table.asked("guess") == ["cat"]
    assert table.timer.id != clock.id


def test_together_is_the_default_apart_and_in_turn_round_one_terminal():
    assert (Caractere().view().in_turn, Caractere(one_table=True).view().in_turn) == (False, True)


def test_the_questioned_player_cannot_chat_from_the_draw_to_the_reveal():
    table = Caractere()
    assert table.silenced() == ["ana"]
    table.do("ana", "answer", 1)
    table.everyone("guess", 1)
    assert (table.question.answers, table.silenced()) == ({}, ["ana"])
    table.time_out()
    assert (table.question.answers, table.silenced()) == ({"ana": "1"}, [])


@pytest.mark.parametrize("value", [1, 2, 3])
def test_every_right_detector_moves_on_by_the_cards_value_and_the_others_stay(value):
    table = Caractere(4, ego("top", value=value)).ask(2, bob=2, cat=1, dan=2)
    assert table.squares == {"bob": value, "dan": value}


def test_a_pawn_waiting_on_the_last_test_still_guesses():
    table = Caractere(at={"dan": LAST}).ask(1, bob=2, dan=1)
    assert (table.question.hits, table.squares, table.result) == (("dan",), {"dan": LAST}, None)


@pytest.mark.parametrize("guessing", ["together", "in_turn"])
def test_a_locked_answer_or_guess_cannot_be_sent_again(guessing):
    table = Caractere(guessing=guessing)
    for seat, kind in (("ana", "answer"), ("bob", "guess")):
        again = table.answer(seat, kind, 2)
        table.do(seat, kind, 1)
        assert table.refusal(seat, again) == "too_late"


def test_a_guess_meant_for_an_earlier_question_is_refused():
    table = Caractere()
    stale = table.answer("cat", "guess", 1)
    table.pass_turn()
    assert table.refusal("cat", stale) == "too_late"


def test_an_answer_is_never_revealed_by_ending_the_game():
    table = Caractere()
    table.do("ana", "answer", 1)
    table.apply(None, Signal.END)
    assert (table.question, table.result.complete, table.result.winners) == (None, False, ())


@pytest.mark.parametrize(("bots", "drawn"), [(("ana",), "ego1"), (("bob",), "unrated")])
def test_a_bot_is_never_questioned_with_a_card_without_traits(bots, drawn):
    assert Caractere(4, ego("unrated", readable=False), bots=bots).question.card.id == drawn


def test_round_one_terminal_a_question_needs_one_hand_over_and_has_no_clock():
    table = Caractere(one_table=True)
    assert (table.prompt("ana", "answer").secret, table.timer) == (True, None)
    table.do("ana", "answer", 1)
    for seat in ("bob", "cat", "dan"):
        assert (table.prompt(seat, "guess").secret, table.timer) == (False, None)
        table.do(seat, "guess", 1)
