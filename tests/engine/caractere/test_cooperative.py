import pytest

from engine.actions import Signal
from engine.caractere.game import CARACTERE
from engine.cards import CROWD, FRIENDS, Card, Choice
from engine.game import Options
from tests.engine.caractere.table import Caractere
from tests.engine.packs import adjective, card, ego


def write(table, seat, right=True):
    """Everyone answers with the first choice."""
    prompt = table.prompt(seat, "sheet")
    first, second = prompt.choices[:2]
    table.do(seat, "sheet", first, *[first if right else second] * (len(prompt.parts) - 1))


def play(table, questions=1, right=True):
    for _ in range(questions):
        while writers := table.asked("sheet"):
            write(table, writers[0], right)
        table.wait()
    return table


@pytest.mark.parametrize(("seats", "bots", "together"), [(2, (), True), (3, (), True), (4, ("dan",), False)])
def test_two_or_three_play_together_and_a_bot_that_makes_four_makes_a_race(seats, bots, together):
    table = Caractere(seats, bots=bots)
    assert (table.view().team is not None, table.phase == "team_asking") == (together, together)
    assert CARACTERE.limits(table.state) == ((2, 3) if together else (4, 20))


def test_each_answers_and_guesses_the_others_on_one_secret_sheet():
    table = Caractere(3)
    prompt = table.prompt("bob", "sheet")
    assert (prompt.parts, prompt.secret) == (("bob", "ana", "cat"), True)
    table.do("bob", "sheet", 1, 2, 3)
    assert table.view("bob").team.sheet == {"bob": "1", "ana": "2", "cat": "3"}
    assert (table.view("ana").team.sheet, table.question.locked) == ({}, ("bob",))


def test_the_answers_are_revealed_a_player_at_a_time_and_each_right_guess_scores_one():
    table = Caractere(2, ego("worth three", value=3))
    table.do("ana", "sheet", 1, 2)
    table.do("bob", "sheet", 2, 3)
    seen = []
    while table.phase != "team_asking":
        question, team = table.question, table.view().team
        seen.append((table.questioned, question.guesses, question.answers, team.score, team.possible))
        table.time_out()
    assert seen == [
        ("ana", {"bob": "3"}, {}, 0, 20),
        ("ana", {"bob": "3"}, {"ana": "1"}, 0, 20),
        ("bob", {"ana": "2"}, {}, 0, 20),
        ("bob", {"ana": "2"}, {"bob": "2"}, 1, 20),
    ]


@pytest.mark.parametrize(
    ("seats", "bots", "track", "score"),
    [(2, (), "team_2_0", 20), (2, ("bob",), "team_1_1", 20), (3, ("cat",), "team_2_1", 60)],
)
def test_ten_questions_give_one_score_on_the_track_of_that_lineup(seats, bots, track, score):
    table = play(Caractere(seats, bots=bots), 9)
    assert (table.result, table.view().team.number) == (None, 10)
    result = play(table).result
    assert (result.complete, result.track, result.score, result.winners) == (True, track, score, ())
    assert (table.view().recap.ending, table.view().recap.places) == ("questions", ())


@pytest.mark.parametrize(("right", "rank"), [(0, 0), (3, 0), (4, 1), (5, 2), (7, 3), (9, 4), (10, 5)])
def test_the_rank_follows_the_share_of_right_guesses(right, rank):
    table = play(play(Caractere(2), right), 10 - right, right=False)
    assert (table.view().recap.rank, table.view().team.ladder) == (rank, (0, 7, 10, 13, 16, 20))


def test_only_cards_that_make_sense_for_so_few_come_up():
    neighbourly = Card("neighbourly", "ego", {"en": "?"}, choices=(Choice({"en": "Ask {left}"}),) * 3)
    senseless = [ego("crowded", tags=(CROWD,)), card("melo", "mob", tags=(CROWD,)), neighbourly]
    table = play(Caractere(2, adjective(), *senseless), 10)
    kinds = [table.state.pack.cards[drawn].kind for drawn in table.state.drawn]
    assert kinds == ["ego", "ego", "melo"] * 3 + ["ego"]
    assert not {unfit.id for unfit in senseless} & set(table.state.drawn)
    assert [CARACTERE.suits(unfit, Options(players=3)) for unfit in senseless] == [False] * 3
    assert all(CARACTERE.suits(unfit, Options(players=4)) for unfit in senseless)
    assert set(CARACTERE.needs(Options(players=3))) == {"ego", "melo"}


def test_a_team_with_a_bot_meets_no_card_about_a_shared_past():
    past = ego("past", tags=(FRIENDS,))
    assert Caractere(2, past).question.card == past
    assert Caractere(2, past, bots=("bob",)).question.card != past


def test_a_jok_of_any_colour_swaps_the_card_for_everyone():
    table = Caractere(2)
    write(table, "ana")
    for _ in range(3):
        table.do("bob", "decline", "jok")
    assert (table.question.card.id, table.view().team.number) == ("ego4", 1)
    assert (table.asked("sheet"), table.asked("decline")) == (["ana", "bob"], ["ana"])


@pytest.mark.parametrize("seats", [2, 3])
def test_round_one_terminal_the_last_writes_openly_and_keeps_the_keyboard(seats):
    table, turns = Caractere(seats, one_table=True), []
    for _ in range(2 * seats):
        (seat,) = table.asked("sheet")
        turns.append((seat, table.prompt(seat, "sheet").secret))
        write(table, seat)
        table.wait()
    assert [secret for _, secret in turns] == ([True] * (seats - 1) + [False]) * 2
    assert turns[seats - 1][0] == turns[seats][0]


def test_a_card_with_one_sheet_is_replaced_and_never_revealed():
    table = Caractere(2)
    write(table, "ana")
    table.time_out()
    assert (table.phase, table.view().team.number, table.question.card.id) == ("team_asking", 1, "ego2")
    assert table.view("ana").team.sheet == {}


def test_a_pair_waits_for_a_partner_who_is_away_and_keeps_its_track():
    table = play(Caractere(2), 4)
    write(table, "ana")
    table.apply("bob", Signal.AWAY)
    assert table.phase == "interval"
    table.apply("bob", Signal.BACK)
    assert play(table, 6).result.score == 20


def test_two_of_three_play_on_and_guesses_at_the_absent_one_cost_nothing():
    table = Caractere(3)
    table.apply("cat", Signal.AWAY)
    play(table, 10)
    assert (table.view().team.score, table.view().team.possible, table.view().recap.rank) == (20, 20, 5)
    assert (table.result.complete, table.result.score) == (True, None)


def test_a_third_comes_in_at_the_next_question_and_a_fourth_finds_no_seat():
    table = Caractere(2)
    table.apply("cat", Signal.JOINED)
    assert table.asked("sheet") == ["ana", "bob"]
    assert table.refusal("dan", Signal.JOINED) == "no_seat_free"
    assert play(table).asked("sheet") == ["ana", "bob", "cat"]
    assert (play(table, 9).view().team.track, table.result.score) == (None, None)


def test_at_last_call_one_more_question_is_announced_and_the_score_is_ranked_but_not_kept():
    table = play(Caractere(2), 2)
    table.apply(None, Signal.LAST_CALL)
    play(table)
    team = table.view().team
    assert (table.codes[-1], team.number, team.length, team.possible) == ("caractere.last_question", 4, 4, 8)
    recap = play(table).view().recap
    assert (recap.ending, recap.rank, table.result.complete, table.result.score) == ("time", 4, True, None)


def test_a_game_that_is_stopped_has_no_rank_and_reveals_no_sheet():
    table = play(Caractere(2))
    write(table, "ana")
    table.apply(None, Signal.END)
    assert (table.result.complete, table.view().recap.rank, table.view("ana").team.sheet) == (False, None, {})
