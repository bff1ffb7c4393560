"""What the lobby tells the host and lets them set up, and games that run against the time."""

import pytest

from engine.actions import Answer
from engine.games import GAMES
from engine.room import rights
from engine.room.commands import Verb
from tests.engine.room.driver import ANA, BO, CY, Table, deck, refused
from tests.engine.room.play import finish, profiler, reach


def settings(table):
    return {option.name: value for option, value in table.view().settings}


def test_every_command_has_its_record():
    assert set(rights.RULES) == set(Verb)


def test_the_host_alone_may_delete_the_room_even_while_silent():
    table = profiler("voting")
    rights.check(table.room, ANA, Verb.DELETE, table.now)
    with refused("not_allowed"):
        rights.check(table.room, BO, Verb.DELETE, table.now)


def test_the_lobby_and_the_recap_say_who_would_find_no_seat():
    table = Table(22)
    assert (table.view().max_seats, table.view().left_out) == (20, ("s21", "s22"))
    table.do(BO, Verb.WATCH)
    table.start().do(ANA, Verb.END)
    assert table.view().left_out == ("s22",)


def test_the_estimate_grows_with_the_table_and_the_length_but_not_past_the_time_limit():
    tables = (Table(3, rounds="3"), Table(3), Table(7), Table(7, rounds="everyone"))
    assert [table.view().minutes for table in tables] == [11, 18, 26, 37]
    assert Table(7, stop_after="15").view().minutes == 15
    assert Table(3, rounds="3", stop_after="30").view().minutes == 11


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("style", ["work", "quick"])
def test_a_style_sets_the_rest_until_one_is_changed_and_friends_puts_them_back(game, style):
    table = Table(4, game=game, pace="none")
    printed = settings(table)
    assert table.view().style == "friends"
    table.do(ANA, Verb.SET, name="tone", value="pointed")
    assert table.view().style == ""
    table.do(ANA, Verb.SET, name="style", value=style)
    expected = {"tone": "safe", "company": "just_met", "pace": "none", **GAMES[game].styles[style]}
    assert expected.items() <= settings(table).items() and table.view().style == style
    table.do(ANA, Verb.SET, name="style", value="friends")
    assert settings(table) == printed


def test_the_host_sets_the_language_of_adjectives():
    table = Table()
    table.do(ANA, Verb.SET_LANGUAGE, value="de")
    assert table.view(None).language == table.room.options.language == "de"
    for value in ("", "German", "de\n"):
        with refused("not_a_choice"):
            table.do(ANA, Verb.SET_LANGUAGE, value=value)


def test_the_host_sees_who_is_kept_out_and_can_undo_it():
    table = Table()
    table.do(ANA, Verb.KEEP_OUT, BO)
    assert [table.view(seat).kept_out for seat in (ANA, CY, None)] == [(BO,), (), ()]
    with refused("not_allowed"):
        table.do(CY, Verb.LET_IN, BO)
    with refused("no_such_player"):
        table.do(ANA, Verb.LET_IN, CY)
    table.do(ANA, Verb.LET_IN, BO)
    table.connect(BO)
    assert table.view().member(BO).online


@pytest.mark.parametrize("friend_waits", [True, False])
def test_a_host_who_goes_off_to_send_the_invitation_keeps_their_seat_for_five_minutes(friend_waits):
    table = Table(1)
    table.drop(ANA)
    table.wait(0 if friend_waits else 200)
    table.arrive("Bo")
    table.wait(299)
    assert (table.room.host, table.view(BO).controller) == (ANA, BO) and not table.away
    table.wait(1)
    assert (table.room.host, table.away) == (ANA, {ANA})


@pytest.mark.parametrize("local", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_called_after_its_minutes_and_ends_with_a_result(game, local):
    table = Table(4, game=game, local=local, pace="none", stop_after="10").start()
    table.wait(599)
    assert not table.view().last_call
    table.wait(1)
    assert table.view().last_call
    assert finish(table).view().history[game].games == 1
    assert len(table.told(f"room.last_call.{game}")) == 1
    table.do(ANA, Verb.REMATCH)
    table.wait(599)
    assert not table.view().last_call


def test_pauses_and_restarts_do_not_count_towards_the_minutes():
    table = profiler(pace="none", stop_after="10")
    table.wait(300)
    table.do(ANA, Verb.PAUSE)
    table.wait(3600)
    table.do(ANA, Verb.RESUME)
    table.restart(down_for=3600)
    for seat in (ANA, BO, CY):
        table.connect(seat)
    table.wait(299)
    assert not table.view().last_call
    table.wait(1)
    assert len(finish(table).state.played) == 1


def test_twenty_rounds_have_cards_enough_to_see_none_twice():
    table = Table(20, decks=(deck(characters=400),), rounds="everyone", variant="challenge").start()
    assert sum(card.kind == "characters" for card in table.state.pack.cards.values()) >= 190 + 20 * 4


def test_an_answer_from_one_game_is_too_late_in_the_next():
    table = profiler("rating")
    (old,) = table.view().prompts
    table.do(BO, Verb.END)
    table.do(ANA, Verb.CLOSE)
    reach(table.start(), "rating")
    with refused("too_late"):
        table.send(ANA, Answer(old.id, ("0", "0")))


@pytest.mark.parametrize("game", GAMES)
def test_every_prompt_id_names_its_game_and_nothing_of_its_seed(game):
    table = Table(4, game=game, seed=987654321).start()
    states = [state for _, state in finish(table).log if state]
    ids = {prompt.id for state in states for seat in (ANA, BO) for prompt in GAMES[game].prompts(state, seat)}
    assert {prompt.split(":")[0] for prompt in ids} == {"BCDFGH1"}
