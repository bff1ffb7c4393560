import pytest

from engine.actions import Signal, Who
from engine.caractere.board import BOARDS, parse
from engine.caractere.game import CARACTERE
from engine.caractere.options import BOARD
from tests.engine.caractere.table import LAST, Caractere
from tests.engine.packs import ego, pack
from tests.engine.table import NAMES, Table

#          0 1  2 3  4  5 6     7   8 9  10 11 12 13
SPECIAL = "E -2 D E* +2 M PREMS DER D -2 M  D  E  LAST"


def after_square(square, **others):
    """Ana's square and kind of question, once the square that she starts her turn on has acted."""
    table = Caractere(board=SPECIAL, at={"ana": square, **others})
    return table.squares.get("ana", 0), table.question.card.kind


def test_the_built_in_boards_are_the_short_the_standard_and_the_long():
    assert BOARD.values == ("short", "standard", "long")
    assert all(parse(layout) for layout in BOARDS.values())


@pytest.mark.parametrize(("board", "squares"), [("short", 10), ("standard", 19), ("long", 32)])
def test_the_board_is_an_option(board, squares):
    assert len(Table(CARACTERE, 4, pack(), board=board).view().board) == squares


def test_a_special_squares_kind_is_ego_melo_or_duo_by_its_position():
    assert [square.colour for square in parse("E +2 -2 DER PREMS D* E M LAST")[1:6]] == [
        *("melo", "duo", "ego", "melo"),
        "duo",
    ]


@pytest.mark.parametrize(
    "layout",
    ["", "E LAST", "M E D E LAST", "E M D E M", "E X M D E LAST", "E LAST M D E LAST", "E +2* M D E LAST"],
)
def test_a_malformed_board_is_refused(layout):
    with pytest.raises(ValueError, match="square"):
        parse(layout)


@pytest.mark.parametrize("end", ["-2 M D", "M +2 D", "M D PREMS", "DER M D"])
def test_the_last_three_squares_hold_no_moves(end):
    with pytest.raises(ValueError, match="three squares"):
        parse(f"E M {end} LAST")


def test_four_to_ten_players_start_on_an_ego_square_with_a_jok_of_each_colour():
    table = Caractere(10)
    assert [(pawn.seat, pawn.square, set(pawn.joks), len(pawn.joks)) for pawn in table.view().pawns] == [
        (seat, 0, {"ego", "melo", "duo"}, 3) for seat in NAMES[:10]
    ]
    assert table.question.card.kind == "ego"


def test_turns_pass_to_the_left_and_the_others_are_detectors():
    table = Caractere(first="cat")
    for seat in ("cat", "dan", "ana", "bob", "cat"):
        assert table.asked("answer") == [seat]
        assert table.asked("guess") == [other for other in table.seats if other != seat]
        table.pass_turn()


@pytest.mark.parametrize(("square", "kind"), [(12, "ego"), (5, "melo"), (2, "duo")])
def test_a_plain_square_asks_a_question_of_its_kind(square, kind):
    assert after_square(square) == (square, kind)


def test_a_square_acts_at_the_start_of_its_occupants_turn_and_not_on_landing():
    table = Caractere(board=SPECIAL, at={"cat": 3}).ask(1, cat=1)
    assert (table.questioned, table.squares) == ("bob", {"cat": 4})
    table.pass_turn()
    assert table.squares == {"cat": 6}


def test_a_pawn_that_leaves_a_square_before_its_turn_is_not_affected_by_it():
    table = Caractere(board=SPECIAL, at={"cat": 8}).ask(1, cat=1).ask(1, cat=1)
    assert (table.questioned, table.squares) == ("cat", {"cat": 10})


def test_a_jok_square_gives_one_more_jok_of_a_random_colour_and_then_its_question():
    tables = [Caractere(board=SPECIAL, at={"ana": 3}, jokless=["ana"], seed=seed) for seed in range(20)]
    assert {table.joks("ana") for table in tables} == {("ego",), ("melo",), ("duo",)}
    assert {table.question.card.kind for table in tables} == {"ego"}


def test_the_pile_of_joks_never_runs_out():
    table = Caractere(board=SPECIAL, at={"ana": 3})
    for _ in range(11):
        table.pass_to("ana")
    assert len(table.joks("ana")) == 15


def test_plus_and_minus_two_move_the_pawn_and_the_square_reached_gives_only_its_kind():
    assert after_square(4, bob=11) == (6, "ego")
    assert after_square(9) == (7, "melo")


def test_a_jok_square_reached_by_another_squares_move_gives_no_jok():
    assert len(Caractere(board=SPECIAL, at={"ana": 6, "bob": 3}).joks("ana")) == 3
    table = Caractere(board=SPECIAL, at={"ana": 7, "bob": 3, "cat": 5, "dan": 5})
    assert (table.squares["ana"], len(table.joks("ana"))) == (3, 3)


def test_prems_joins_the_leading_pawn_and_answers_there():
    assert after_square(6, bob=8, cat=10) == (10, "melo")


@pytest.mark.parametrize("bob", [0, 6])
def test_prems_moves_two_on_when_nobody_is_ahead(bob):
    assert after_square(6, bob=bob) == (8, "duo")


def test_prems_stops_one_square_short_of_a_leader_on_the_last_test():
    assert after_square(6, bob=13) == (12, "ego")


def test_der_joins_the_last_pawn_and_answers_there():
    assert after_square(7, bob=2, cat=5, dan=11) == (2, "duo")


@pytest.mark.parametrize("bob", [7, 10])
def test_der_moves_two_back_when_nobody_is_behind(bob):
    assert after_square(7, bob=bob, cat=8, dan=8) == (5, "melo")


def test_no_pawn_goes_back_past_the_start():
    assert after_square(1) == (0, "ego")


def test_a_pawn_stops_on_the_last_test_when_it_would_pass_it():
    table = Caractere(4, ego("triple", value=3), at={"cat": LAST - 1}).ask(1, cat=1)
    assert table.squares == {"cat": LAST}


@pytest.mark.parametrize(("square", "dan", "reached"), [(6, 12, 10), (7, 0, 5)], ids=["prems", "der"])
def test_away_pawns_neither_lead_nor_are_last(square, dan, reached):
    table = Caractere(5, board=SPECIAL, at={"ana": 5, "bob": square, "cat": 10, "dan": dan, "eve": 5})
    table.apply("dan", Signal.AWAY)
    table.pass_turn()
    assert table.squares["bob"] == reached


def test_the_view_gives_the_move_that_a_pawn_near_the_end_really_makes():
    table = Caractere(4, ego("triple", value=3), at={"bob": LAST, "cat": LAST - 1})
    table.do("ana", "answer", 1)
    table.everyone("guess", 1)
    for phase in ("truth", "scored"):
        table.time_out()
        assert (table.phase, table.view().steps) == (phase, {"bob": 0, "cat": 1, "dan": 3})
    moved = [(event.params["who"], event.params["squares"]) for event in table.events[-2:]]
    assert moved == [((Who("dan"),), 3), ((Who("cat"),), 1)]


def test_going_back_from_near_the_start_is_announced_as_the_squares_really_lost():
    table = Caractere(at={"bob": 1}, jokless=("bob",))
    table.do("bob", "decline", "back")
    assert table.events[-1].params == {"who": Who("bob"), "count": 1}
