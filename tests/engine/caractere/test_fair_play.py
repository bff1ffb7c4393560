import pytest

from engine.actions import NOBODY, YES
from tests.engine.caractere.table import LAST, Caractere


def fair(seats=4, **options):
    return Caractere(seats, fair_play=YES, **options)


def challenges(table, seat):
    return next(pawn.challenges for pawn in table.view().pawns if pawn.seat == seat)


def challenge(table, winner):
    """Dan misses whoever is questioned, and the other two vote alike."""
    right, wrong = table.prompt(table.questioned, "answer").choices[:2]
    table.ask(right, dan=wrong).do("dan", "challenge", YES)
    table.everyone("rest")
    table.everyone("ballot", winner)
    table.wait()


def test_the_printed_rules_are_the_default():
    table = Caractere().ask(1, bob=1, cat=1, dan=2)
    assert (table.view().fair_play, "ana" in table.squares, challenges(table, "dan")) == (False, False, None)


@pytest.mark.parametrize(
    ("seats", "right", "squares"),
    [(4, 0, 0), (4, 1, 1), (4, 2, 2), (4, 3, 3), (10, 2, 0), (10, 3, 1), (10, 8, 2), (20, 19, 3)],
)
def test_the_questioned_player_gains_a_square_for_each_third_of_the_guesses_that_are_right(
    seats, right, squares
):
    table = fair(seats)
    table.ask(1, **{seat: 1 if at < right else 2 for at, seat in enumerate(table.seats[1:])})
    assert table.squares.get("ana", 0) == squares


def test_a_lone_guess_is_worth_one_square_to_the_questioned_player():
    assert fair().ask(1, bob=1).squares == {"ana": 1, "bob": 1}


def test_a_tied_vote_goes_to_the_defence():
    table = fair(at={"bob": 5}).ask(1, bob=2)
    table.do("bob", "challenge", YES)
    table.ballot(cat="ana", dan="bob")
    assert (table.view().steps, table.squares) == ({"ana": 2}, {"ana": 2, "bob": 5})


def test_a_challenge_is_used_up_only_by_losing_it_and_each_has_two():
    table = fair()
    challenge(table, "dan")
    assert challenges(table, "dan") == 2
    challenge(table, "bob")
    challenge(table, "cat")
    assert challenges(table, "dan") == 0
    table.pass_to("ana")
    assert table.ask(1, bob=2, dan=2).asked("challenge") == ["bob"]


def test_a_challenge_on_which_nobody_votes_costs_nothing():
    table = fair(at={"bob": 5}).ask(1, bob=2)
    table.do("bob", "challenge", YES)
    table.ballot()
    assert (challenges(table, "bob"), table.squares) == (2, {"bob": 5})


def miss_everyone(table):
    table.everyone("answer", 1)
    table.do(table.questioned, "guess_all", *[2] * len(table.question.partners))
    table.wait()


def test_challenges_in_the_last_test_come_out_of_the_same_two():
    table = fair(10, at={"ana": LAST})
    miss_everyone(table)
    for partner in ("bob", "cat"):
        table.do("ana", "contest", partner)
        table.everyone("rest")
        table.everyone("ballot", partner)
        assert table.squares["ana"] == LAST
        table.time_out()
    assert table.phase == "last_failed"


@pytest.mark.parametrize(("option", "bars"), [("yes", [3, 2, 1, 1]), ("no", [3, 3, 3, 3])])
def test_each_failed_last_test_lowers_that_candidates_bar_by_one_down_to_one(option, bars):
    table, needed = Caractere(6, at={"ana": LAST}, fair_play=option), []
    for _ in bars:
        needed.append(table.question.needs)
        miss_everyone(table)
        table.do("ana", "contest", NOBODY)
        assert (table.phase, table.question.needs) == ("last_failed", needed[-1])
        table.place(ana=LAST)
        table.wait()
        table.pass_to("ana")
    assert needed == bars


def test_it_takes_three_failures_of_others_to_lower_a_candidates_bar():
    table, bars = fair(6, at=dict.fromkeys(("ana", "bob", "cat", "dan"), LAST)), []
    for _ in range(4):
        bars.append(table.question.needs)
        miss_everyone(table)
        table.do(table.questioned, "contest", NOBODY)
        table.wait()
    assert bars == [3, 3, 3, 2]
