import pytest

from decks.personalities import load_cast
from engine.actions import YES, Signal
from engine.caractere.game import CARACTERE
from engine.game import Options
from engine.simulation import play_out
from tests.engine.caractere.table import Caractere
from tests.engine.packs import VARIED

EGO_ONLY = " ".join(["E"] * 30 + ["LAST"])


def awards(table):
    table.apply(None, Signal.END)
    return {
        award.code: (" ".join(award.seats), award.claims[0].params) for award in table.view().recap.awards
    }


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
    }


def test_two_who_guess_each_other_share_an_award_and_so_do_all_who_tie():
    given = awards(go_round(Caractere(board=EGO_ONLY), 2, "ana", "bob"))
    assert given["soulmates"] == ("ana bob", {"right": 4, "asked": 4})
    assert given["mind_reader"] == ("ana bob", {"right": 2, "asked": 6})


def test_two_answers_that_surprised_equally_share_the_award():
    table = Caractere(board=EGO_ONLY)
    for _ in range(2):
        table.ask(1, **dict.fromkeys(table.state.detectors, 2)).let_it_go()
    assert awards(table) == {"surprise": ("ana bob", {"count": 3})}


def test_a_miss_ends_a_streak():
    table = Caractere(6, board=EGO_ONLY)
    for guess in (1, 1, 1, 2, 1):
        table.ask(1, fay=guess).let_it_go()
    assert awards(table)["streak"] == ("fay", {"count": 3})


def test_two_who_never_guess_each_other_are_strangers_but_not_at_work():
    def strangers(**options):
        table = Caractere(board=EGO_ONLY, **options)
        for _ in range(8):
            other = {"ana": "bob", "bob": "ana"}.get(table.questioned)
            table.ask(1, **{seat: 2 if seat == other else 1 for seat in table.state.detectors}).let_it_go()
        return awards(table).get("strangers")

    assert (strangers(), strangers(work_rules="yes")) == (("ana bob", {"asked": 4}), None)


def test_someone_who_has_left_gets_nothing():
    table = Caractere(5).ask(1, bob=2, cat=2)
    table.apply("ana", Signal.LEFT)
    assert awards(table) == {}


@pytest.mark.parametrize("players", [2, 4, 12])
def test_a_whole_game_ends_with_a_few_awards(players):
    *_, (state, *_) = play_out(CARACTERE, players, Options(), VARIED, load_cast(), "people", 1)
    assert 1 <= len(CARACTERE.view(state, None).recap.awards) <= 4
