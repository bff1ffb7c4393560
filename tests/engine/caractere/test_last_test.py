import pytest

from engine.actions import NOBODY, Signal
from tests.engine.caractere.table import LAST, Caractere
from tests.engine.packs import ego


def candidate(seats=4, *top, **options):
    return Caractere(seats, *top, **{"at": {"ana": LAST}, **options})


def sit_test(table, right):
    """Every partner answers 1, and Ana gets the first few of them."""
    table.everyone("answer", 1)
    partners = len(table.prompt("ana", "guess_all").parts)
    table.do("ana", "guess_all", *[1] * right, *[2] * (partners - right))
    table.wait()
    return table


def contest(table, partner, **votes):
    table.do("ana", "contest", partner)
    table.ballot(**votes)
    table.wait()


def test_a_player_on_the_last_test_waits_for_their_turn():
    table = Caractere(at={"cat": LAST - 1}).ask(1, cat=1)
    assert (table.questioned, table.question.last_test) == ("bob", False)
    table.pass_turn()
    assert (table.questioned, table.question.last_test) == ("cat", True)


def test_every_partner_answers_an_ego_card_in_secret_and_the_candidate_guesses_each():
    table = candidate()
    assert (table.question.card.kind, table.asked("answer")) == ("ego", ["bob", "cat", "dan"])
    table.each("answer", dan=3, bob=1, cat=2)
    assert table.view("ana").question.answers == {}
    assert table.prompt("ana", "guess_all").parts == ("bob", "cat", "dan")


def test_the_answers_are_revealed_one_partner_at_a_time():
    table = candidate()
    table.each("answer", bob=1, cat=2, dan=3)
    table.do("ana", "guess_all", 1, 1, 3)
    for shown, hits in ((["bob"], 1), (["bob", "cat"], 1), (["bob", "cat", "dan"], 2)):
        table.time_out()
        now = table.question
        assert (list(now.answers), list(now.guesses), len(now.hits), now.needs) == (shown, shown, hits, 2)


@pytest.mark.parametrize(("partners", "needs"), [(3, 2), (4, 2), (5, 3), (6, 3), (7, 4), (8, 4), (9, 5)])
def test_at_least_half_right_rounded_up_wins_the_game(partners, needs):
    assert sit_test(candidate(partners + 1), needs).result.winners == ("ana",)
    assert sit_test(candidate(partners + 1), needs - 1).result is None


def test_a_candidate_who_fails_goes_back_three_whatever_the_cards_value_and_play_goes_on():
    table = sit_test(candidate(4, ego("triple", value=3)), 1)
    table.do("ana", "contest", NOBODY)
    table.wait()
    assert (table.squares, table.questioned) == ({"ana": LAST - 3}, "bob")


def test_the_first_player_to_pass_wins():
    table = sit_test(candidate(at={"ana": LAST, "bob": LAST}), 2)
    assert (table.result.winners, table.result.complete, table.asked("answer")) == (("ana",), True, [])


def test_a_partner_may_decline_and_then_does_not_count_but_the_candidate_cannot():
    table = candidate(6, at={"ana": LAST, "cat": 5}, jokless=["cat"])
    assert "ana" not in table.asked("decline")
    table.each("decline", bob="jok", cat="back")
    assert (table.question.partners, table.question.needs) == (("dan", "eve", "fay"), 2)
    assert (table.joks("bob"), table.squares["cat"]) == (("melo", "duo"), 2)
    table.everyone("answer", 1)
    assert table.asked("decline") == []
    assert sit_test(table, 2).result.winners == ("ana",)


def test_with_fewer_than_two_answers_one_more_card_is_drawn_and_then_the_test_waits_without_penalty():
    table = candidate()
    table.do("bob", "answer", 1)
    table.everyone("decline", "jok")
    assert (table.question.card.id, table.asked("answer")) == ("ego2", ["bob", "cat", "dan"])
    table.do("bob", "answer", 1)
    table.time_out()
    assert (table.questioned, table.squares) == ("bob", {"ana": LAST})
    table.pass_to("ana")
    assert table.question.last_test


def test_a_partner_who_runs_out_of_time_does_not_count():
    table = candidate()
    table.each("answer", bob=1, dan=1)
    table.time_out()
    assert (table.prompt("ana", "guess_all").parts, table.question.needs) == (("bob", "dan"), 1)


@pytest.mark.parametrize("signal", [Signal.TIMEOUT, Signal.AWAY])
def test_no_guess_is_invented_for_a_missing_candidate_who_keeps_their_square(signal):
    table = candidate(5)
    table.everyone("answer", 1)
    table.apply("ana", signal)
    assert (table.questioned, table.squares) == ("bob", {"ana": LAST})


def test_the_test_avoids_cards_that_name_a_neighbour_or_that_a_bot_cannot_read():
    top = ego("lend {left} your car?"), ego("unrated", readable=False)
    assert candidate(4, *top).question.card.id == "unrated"
    assert candidate(4, *top, bots=("dan",)).question.card.id == "ego1"


def test_the_candidate_may_challenge_only_missed_answers_one_at_a_time_and_each_once():
    table = sit_test(candidate(), 1)
    assert table.prompt("ana", "contest").choices == ("cat", "dan", NOBODY)
    table.do("ana", "contest", "dan")
    assert (table.asked("contest"), table.silenced()) == ([], ["bob", "cat", None])
    table.ballot(bob="dan", cat="dan")
    table.wait()
    assert table.prompt("ana", "contest").choices == ("cat", NOBODY)


@pytest.mark.parametrize("bob", ["ana", "dan"], ids=["wins", "ties"])
def test_the_miss_counts_as_right_if_the_candidate_wins_or_ties(bob):
    table = sit_test(candidate(), 1)
    contest(table, "dan", bob=bob, cat="ana")
    assert table.result.winners == ("ana",)


def test_several_misses_can_be_won_back():
    table = sit_test(candidate(), 0)
    contest(table, "bob", cat="ana")
    assert table.result is None
    contest(table, "cat", dan="ana")
    assert table.result.winners == ("ana",)


def test_a_partner_who_wins_the_vote_moves_on_two():
    table = sit_test(candidate(), 1)
    contest(table, "dan", bob="dan", cat="dan")
    assert table.squares == {"ana": LAST, "dan": 2}


def test_with_no_vote_cast_the_miss_stands_and_nobody_moves():
    table = sit_test(candidate(), 1)
    contest(table, "dan")
    assert (table.question.hits, table.squares) == (("bob",), {"ana": LAST})


def test_challenges_stop_once_passing_is_no_longer_possible():
    table = sit_test(candidate(), 0)
    contest(table, "bob")
    contest(table, "cat")
    assert (table.questioned, table.squares) == ("bob", {"ana": LAST - 3})


def test_round_one_terminal_partners_decline_then_the_candidate_guesses_masked_then_they_answer_aloud():
    table = candidate(one_table=True)
    (voice,) = table.asked("decliner")
    table.do(voice, "decliner", "cat")
    table.do(voice, "decliner", NOBODY)
    prompt = table.prompt("ana", "guess_all")
    assert (prompt.secret, prompt.parts, table.asked("answer")) == (True, ("bob", "dan"), [])
    table.do("ana", "guess_all", 1, 2)
    for seat in ("bob", "dan"):
        assert [(one.kind, one.secret) for one in table.prompts(seat)] == [("answer", False)]
        table.do(seat, "answer", 1)
        assert (table.question.answers[seat], table.question.guesses) == ("1", {})
    table.wait()
    assert table.result.winners == ("ana",)
