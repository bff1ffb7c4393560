import pytest

from engine.actions import NO, NOBODY, YES, Signal
from tests.engine.caractere.table import Caractere


def missed(seats=4, **options):
    """Bob and Cat miss Ana's answer, and Dan gets it."""
    return Caractere(seats, **options).ask(1, bob=2, cat=3, dan=1)


def challenged(seats=4, **options):
    table = missed(seats, **options)
    table.do("bob", "challenge", YES)
    return table


def test_only_a_detector_who_guessed_wrong_may_challenge():
    assert missed(5).asked("challenge") == ["bob", "cat"]


def test_only_the_first_to_challenge_becomes_the_challenger():
    table = missed()
    second = table.answer("bob", "challenge", YES)
    table.do("cat", "challenge", YES)
    assert table.refusal("bob", second) == "too_late"
    assert table.view().challenge.challenger == "cat"


def test_the_chance_to_challenge_ends_when_all_who_could_have_passed():
    table = missed()
    table.do("bob", "challenge", NO)
    assert table.asked("challenge") == ["cat"]
    table.do("cat", "challenge", NO)
    assert table.questioned == "bob"


def test_the_chance_to_challenge_is_the_reveals_own_pause_and_needs_no_answer():
    table = missed()
    assert table.timer[1:] == ("beat", 4.5)
    assert not any(prompt.needed for seat in table.seats for prompt in table.prompts(seat))
    table.time_out()
    assert table.questioned == "bob"


def test_whoever_asks_the_table_to_wait_gets_fifteen_seconds_and_nobody_else_need_answer():
    table = missed()
    table.do("cat", "wait")
    assert (table.timer[1:], table.asked("wait")) == (("countdown", 15), ["bob"])
    assert [table.prompt(seat, "challenge").needed for seat in ("bob", "cat")] == [False, True]
    table.do("cat", "challenge", NO)
    assert (table.timer.kind, table.asked("challenge")) == ("beat", ["bob"])
    table.time_out()
    assert table.questioned == "bob"


def test_nobody_but_the_two_sides_may_speak_in_the_debate():
    assert challenged().silenced() == ["cat", "dan", None]


def test_everyone_else_votes_when_both_sides_are_done():
    table = challenged(5)
    table.do("bob", "rest")
    assert table.asked("ballot") == []
    table.do("ana", "rest")
    assert (table.asked("ballot"), table.silenced()) == (["cat", "dan", "eve"], [])


@pytest.mark.parametrize(
    ("votes", "winner"),
    [
        ({"cat": "ana", "dan": "ana", "eve": "bob"}, "ana"),
        ({"cat": "ana"}, "ana"),
        ({"cat": "bob", "dan": "ana", "eve": "bob"}, "bob"),
        ({"cat": "ana", "dan": "bob"}, "bob"),
    ],
)
def test_the_defence_moves_on_two_with_more_votes_and_otherwise_the_challenger_does(votes, winner):
    table = challenged(5)
    table.ballot(**votes)
    assert table.view().challenge.winner == winner
    assert table.squares == {winner: 2, "dan": 1}


def test_with_no_vote_cast_nobody_moves():
    table = challenged()
    table.ballot()
    assert (table.view().challenge.winner, table.squares) == (None, {"dan": 1})


def test_the_ballot_is_secret_and_only_its_winner_is_shown():
    narrow, sweeping = challenged(5), challenged(5)
    narrow.ballot(cat="bob", dan="ana", eve="ana")
    sweeping.ballot(cat="ana", dan="ana", eve="ana")
    assert (narrow.view(), narrow.events) == (sweeping.view(), sweeping.events)


def test_a_question_has_one_challenge_and_then_the_turn_passes():
    table = challenged()
    table.ballot(cat="bob", dan="bob")
    table.wait()
    assert (table.questioned, table.phase) == ("bob", "asking")


def test_play_never_waits_for_a_bot_to_challenge_and_bots_vote_only_where_no_person_can():
    assert missed(bots=("cat",)).asked("challenge") == ["bob"]
    for bots, voters in ((("cat", "dan"), ["eve"]), (("cat", "dan", "eve"), ["cat", "dan", "eve"])):
        table = challenged(5, bots=bots)
        table.everyone("rest")
        assert table.asked("ballot") == voters


def test_a_debate_that_runs_out_of_time_goes_to_the_vote():
    table = challenged()
    table.time_out()
    assert table.asked("ballot") == ["cat", "dan"]


def test_the_debate_waits_for_a_defender_only_until_they_are_away():
    table = challenged(5)
    table.do("bob", "rest")
    assert table.prompt("ana", "rest").needed
    table.apply("ana", Signal.AWAY)
    assert table.phase == "ballot"


def test_round_one_terminal_the_challenger_is_entered_by_name_and_the_ballot_is_a_show_of_hands():
    table = missed(one_table=True)
    (voice,) = table.asked("challenger")
    assert (table.prompt(voice, "challenger").choices, table.timer) == (("bob", "cat", NOBODY), None)
    table.do(voice, "challenger", "cat")
    table.everyone("rest")
    (voice,) = table.asked("hands")
    table.do(voice, "hands", "cat")
    assert table.squares == {"cat": 2, "dan": 1}


def test_round_one_terminal_nobody_need_challenge():
    table = missed(one_table=True)
    table.everyone("challenger", NOBODY)
    assert table.questioned == "bob"


def test_a_ballot_is_secret_on_a_shared_device():
    table = challenged()
    table.everyone("rest")
    assert table.prompt("cat", "ballot").secret
