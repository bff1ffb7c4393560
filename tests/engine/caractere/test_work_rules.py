"""Our variant for colleagues: questions about yourself only, free passing, and no challenges."""

import pytest

from engine.caractere.board import BOARDS
from engine.caractere.game import CARACTERE
from engine.game import Options
from tests.engine.caractere.table import DUO, LAST, Caractere
from tests.engine.packs import adjective, card, ego

WORK = CARACTERE.styles["work"]


@pytest.mark.parametrize("board", BOARDS.values())
def test_every_square_asks_about_yourself_and_none_gives_a_jok(board):
    view = Caractere(board=board, **WORK).view()
    assert {square.colour for square in view.board} == {"ego"}
    assert "jok" not in {square.effect for square in view.board}
    assert not any(pawn.joks for pawn in view.pawns)


def test_no_card_about_anyone_else_is_in_the_piles():
    cards = ego("mine"), ego("What would you give {left}?"), card("melo", "who"), adjective()
    assert [one.id for one in cards if CARACTERE.suits(one, Options(WORK, players=4))] == ["mine"]
    assert list(CARACTERE.needs(Options(WORK, players=4))) == ["ego"]


def test_a_team_is_never_asked_to_name_anyone_and_swaps_for_free():
    table = Caractere(2, **WORK)
    for _ in range(4):
        table.do("ana", "decline", "free")
    while not table.result:
        assert table.question.card.kind == "ego"
        table.everyone("sheet", 1, 1)
        table.wait()


def test_passing_costs_nothing_and_a_second_pass_ends_the_turn():
    table = Caractere(at={"ana": DUO, "bob": 4}, jokless=("ana", "bob"), **WORK)
    first = table.question.card
    table.do("ana", "decline", "free")
    assert (table.questioned, table.question.card != first) == ("ana", True)
    table.do("bob", "decline", "free")
    table.do("ana", "decline", "free")
    assert (table.questioned, table.squares) == ("bob", {"ana": DUO, "bob": 4})


def test_nobody_may_challenge_in_a_turn_or_in_the_last_test():
    table = Caractere(bots=("dan",), **WORK).ask(1, bob=2, dan=2)
    assert table.questioned == "bob"
    table = Caractere(at={"ana": LAST}, **WORK)
    table.everyone("answer", 1)
    table.do("ana", "guess_all", 1, 2, 2)
    table.wait()
    assert "caractere.failed" in table.codes
