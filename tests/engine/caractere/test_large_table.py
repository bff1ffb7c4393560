import pytest

from engine.actions import Signal
from engine.caractere.game import CARACTERE
from tests.engine.caractere.table import DUO, LAST, MELO, Caractere
from tests.engine.packs import adjective


def test_caractere_seats_two_to_twenty():
    assert (CARACTERE.min_seats, CARACTERE.max_seats) == (2, 20)
    assert Caractere(20).refusal("one more", Signal.JOINED) == "no_seat_free"


@pytest.mark.parametrize(("seats", "names"), [(10, 10), (11, 4), (20, 4)])
def test_above_ten_a_name_is_picked_from_a_shortlist_of_four(seats, names):
    table = Caractere(seats, at={"ana": MELO})
    assert (len(table.question.nameable), table.question.shortlisted) == (names, seats > 10)
    assert table.prompt("ana", "answer").choices == table.prompt("bob", "guess").choices
    assert table.prompt("ana", "answer").choices == table.question.nameable


def test_a_name_off_the_shortlist_is_refused_with_the_reason():
    table = Caractere(12, at={"ana": MELO})
    unlisted = next(seat for seat in table.seats if seat not in table.question.nameable)
    assert table.refused("bob", "guess", unlisted) == "caractere.not_shortlisted"


def test_everyone_can_be_shortlisted_but_on_duo_the_questioned_player():
    lists = [Caractere(12, at={"ana": DUO}, seed=seed).question.nameable for seed in range(25)]
    assert {len(names) for names in lists} == {4}
    assert {seat for names in lists for seat in names} == set(Caractere(12).seats[1:])


@pytest.mark.parametrize("seats", [10, 11])
def test_above_ten_no_adjective_is_asked_for(seats):
    assert Caractere(seats, adjective(), at={"ana": DUO}).question.card.adjective == (seats == 10)


def test_the_last_test_draws_nine_partners_of_whom_five_must_be_guessed():
    table = Caractere(20, at={"ana": LAST})
    partners = table.question.partners
    assert (len(partners), table.question.needs, table.question.partners_drawn) == (9, 5, True)
    assert tuple(table.asked("answer")) == partners
    assert Caractere(20, at={"ana": LAST}, seed=2).question.partners != partners
    table.everyone("answer", 1)
    table.do("ana", "guess_all", *[1] * 5, *[2] * 4)
    table.wait()
    assert table.result.winners == ("ana",)


def test_round_one_terminal_too_only_the_nine_take_part():
    table = Caractere(14, at={"ana": LAST}, one_table=True)
    assert table.prompt("ana", "decliner").choices[:-1] == table.question.partners
    assert len(table.question.partners) == 9


def test_someone_who_comes_back_during_a_last_test_makes_no_tenth_partner():
    table = Caractere(11, at={"bob": LAST})
    table.apply("kim", Signal.AWAY)
    table.pass_turn()
    table.apply("kim", Signal.BACK)
    assert len(table.question.partners) == 9
