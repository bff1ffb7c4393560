import pytest

from engine.actions import YES, Signal
from tests.engine.caractere.table import DUO, MELO, Caractere

GOING = pytest.mark.parametrize("going", [Signal.AWAY, Signal.LEFT])


@GOING
def test_the_locked_answer_of_a_questioned_player_who_goes_is_revealed_and_can_be_challenged(going):
    table = Caractere(5)
    table.do("ana", "answer", 1)
    table.apply("ana", going)
    table.each("guess", bob=2, cat=1, dan=2, eve=2)
    table.wait()
    assert table.question.answers == {"ana": "1"}
    table.do("bob", "challenge", YES)
    table.ballot(dan="bob")
    assert table.squares == {"bob": 2, "cat": 1}


@GOING
def test_the_turn_is_skipped_and_no_answer_invented_when_the_questioned_player_goes_first(going):
    table = Caractere(5)
    table.everyone("guess", 1)
    table.apply("ana", going)
    assert (table.questioned, table.squares, table.question.locked) == ("bob", {}, ())


@GOING
@pytest.mark.parametrize("square", [MELO, DUO])
def test_a_locked_answer_can_still_be_guessed_when_the_player_that_it_names_goes(going, square):
    table = Caractere(5, at={"ana": square})
    table.do("ana", "answer", "cat")
    before = table.prompt("bob", "guess")
    table.apply("cat", going)
    assert table.prompt("bob", "guess") == before
    table.everyone("guess", "cat")
    table.wait()
    assert table.squares["bob"] == 1


def test_an_away_detector_keeps_their_locked_guess():
    table = Caractere(5)
    table.do("cat", "guess", 1)
    table.apply("cat", Signal.AWAY)
    assert table.ask(1).squares == {"cat": 1}


def test_an_away_player_is_left_out_of_turns_with_no_penalty_until_they_return():
    table = Caractere(5, at={"bob": 4})
    table.apply("bob", Signal.AWAY)
    table.pass_turn()
    assert (table.questioned, table.prompts("bob")) == ("cat", ())
    table.apply("bob", Signal.BACK)
    assert "bob" in table.asked("guess")
    assert (table.squares, len(table.joks("bob"))) == ({"bob": 4}, 3)


def test_a_late_arrival_watches_and_then_starts_level_with_the_last_pawn_with_three_joks():
    table = Caractere(5, at={"ana": 6, "bob": 4, "cat": 9, "dan": 5, "eve": 1})
    table.apply("eve", Signal.AWAY)
    table.apply("fay", Signal.JOINED)
    assert (table.prompts("fay"), table.view("fay")) == ((), table.view())
    table.pass_turn()
    assert (table.squares["fay"], len(table.joks("fay"))) == (4, 3)
    assert "fay" in table.asked("guess")


def test_someone_returning_to_the_same_game_gets_their_old_square_and_joks():
    table = Caractere(5, at={"dan": 8}, jokless=["dan"])
    table.apply("dan", Signal.LEFT)
    table.pass_turn()
    assert table.squares == {}
    table.apply("dan", Signal.JOINED)
    table.pass_turn()
    assert (table.squares, table.joks("dan")) == ({"dan": 8}, ())


def test_no_turn_starts_until_four_are_present():
    table = Caractere()
    table.apply("ana", Signal.LEFT)
    assert (table.phase, table.timer) == ("interval", None)
    table.apply("eve", Signal.BOT_JOINED)
    assert (table.questioned, table.asked("guess")) == ("bob", ["cat", "dan", "eve"])
