from collections import Counter

import pytest

from decks.personalities import load_cast
from engine.actions import YES, Signal, Who
from engine.caractere.game import CARACTERE
from engine.game import Options
from engine.simulation import play_out
from tests.engine.caractere.table import Caractere
from tests.engine.packs import VARIED

EGO_ONLY = " ".join(["E"] * 30 + ["LAST"])


def awards(table):
    table.apply(None, Signal.END)
    return {award.code: (award.seat, award.params) for award in table.view().recap.awards}


def go_round(table, times, *knowing):
    """Those who are knowing guess each other, and every other guess is wrong."""
    for _ in range(times * len(table.seats)):
        known = table.questioned in knowing
        table.ask(1, **{seat: 1 if known and seat in knowing else 2 for seat in table.state.detectors})
        table.let_it_go()
    return table


def test_a_game_in_which_nothing_happened_has_no_awards():
    assert awards(Caractere()) == {}


def test_an_award_carries_the_facts_that_earned_it():
    table = Caractere(board=EGO_ONLY)
    table.do("dan", "decline", "jok")
    table.ask(1, bob=2, cat=3).do("cat", "challenge", YES)
    table.ballot(bob="cat")
    assert awards(table) == {
        "surprise": ("ana", {"count": 2}),
        "silver_tongue": ("cat", {"count": 1}),
        "no_comment": ("dan", {"count": 1}),
    }


def test_two_who_guess_each_other_are_soulmates_and_two_who_never_do_are_strangers():
    given = awards(go_round(Caractere(board=EGO_ONLY), 2, "ana", "bob"))
    assert given["soulmates"] in [
        (seat, {"whom": Who(other), "right": 4, "asked": 4})
        for seat, other in (("ana", "bob"), ("bob", "ana"))
    ]
    assert {given["mind_reader"][0], given["open_book"][0]} <= {"ana", "bob"}
    assert given["enigma"][0] in ("cat", "dan")
    assert (given["enigma"][1], given["strangers"][1]["right"]) == ({"right": 0, "asked": 6}, 0)
    assert {seat for seat, _ in given.values()} == {"ana", "bob", "cat", "dan"}


def test_a_miss_ends_a_streak():
    table = Caractere(6, board=EGO_ONLY)
    for guess in (1, 1, 1, 2, 1):
        table.ask(1, fay=guess).let_it_go()
    assert awards(table)["streak"] == ("fay", {"count": 3})


def test_a_person_gets_an_award_before_a_bot_who_earned_it_too():
    table = Caractere(bots=("bob",))
    table.do("bob", "decline", "jok")
    table.do("cat", "decline", "jok")
    assert awards(table)["no_comment"][0] == "cat"


def test_someone_who_has_left_gets_nothing():
    table = Caractere(5)
    table.do("cat", "decline", "jok")
    table.apply("cat", Signal.LEFT)
    assert awards(table) == {}


@pytest.mark.parametrize("players", [2, 3, 4, 6, 12])
def test_after_a_whole_game_the_awards_are_spread_round_the_table(players):
    *_, (state, *_) = play_out(CARACTERE, players, Options(), VARIED, load_cast(), "people", 1)
    held = Counter(award.seat for award in CARACTERE.view(state, None).recap.awards)
    assert len(held) == min(players, 6)
    assert max(held.values()) <= 2
