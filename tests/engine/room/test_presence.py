"""Drops, going away, late arrivals, spectators and too few players."""

from dataclasses import replace

import pytest

from engine.caractere.state import Pawn
from engine.room.commands import Verb, WriteCard
from tests.engine.room.driver import ANA, BO, CY, DI, ED, Table, refused
from tests.engine.room.play import caractere, finish, profiler, quarrelsome, reach, until


def test_a_dropped_player_keeps_their_seat_secrets_and_locked_answer():
    table = caractere()
    table.answer(ANA, "answer", 2)
    table.drop(ANA)
    table.wait(30)
    table.connect(ANA)
    assert table.view(ANA).game.question.answers == {ANA: "2"}
    assert table.view().member(ANA).role == "player"


@pytest.mark.parametrize("pace", ["relaxed", "quick", "none"])
def test_play_waits_a_minute_for_a_dropped_player_and_only_from_when_it_needs_them(pace):
    table = profiler("rating", pace=pace)
    table.drop(CY)
    table.wait(65)
    table.answer(ANA, "rate", 0, 0)
    table.wait(59)
    assert table.away == set()
    table.wait(1)
    assert (table.away, table.view().awaited) == ({CY}, (BO,))
    table.connect(CY)
    assert table.view().awaited == (BO, CY)


def test_a_pause_does_not_use_up_a_dropped_players_minute():
    table = profiler()
    table.drop(CY)
    table.do(ANA, Verb.PAUSE)
    table.wait(600)
    table.do(ANA, Verb.RESUME)
    table.wait(59)
    assert table.away == set()


def test_two_missed_prompts_make_a_player_away_without_penalty_until_they_return():
    table = caractere()
    pawn = table.state.pawns[ED]
    until(table, lambda table: table.state.questions == 2, idle=[ED])
    assert table.away == set()
    until(table, lambda table: table.phase == "showing", idle=[ED])
    assert (table.away, table.state.pawns[ED]) == ({ED}, pawn)
    reach(table, "asking")
    assert table.view(ED).prompts == ()
    table.do(ED, Verb.RETURN)
    assert ED in table.view().awaited


def test_answering_wipes_out_a_missed_prompt():
    table = reach(profiler(), "voting", idle=[CY])
    reach(table, "cleared")
    until(table, lambda table: table.phase == "verdict", idle=[CY])
    assert (len(table.told("room.timed_out")), table.away) == (2, set())


def test_away_pawns_neither_lead_nor_are_last():
    table = Table(5, game="caractere", boards={"standard": "E E E DER E E E LAST"}).start()
    table.drop(ED)
    table.wait(60)
    pawns = {**dict.fromkeys(table.state.pawns, Pawn(3)), ED: Pawn(0)}
    table.settle(
        replace(table.room, match=replace(table.room.match, state=replace(table.state, pawns=pawns)))
    )
    table.wait(30)
    # Only the away pawn is behind Bo, who therefore goes two back instead of joining it.
    assert (table.phase, table.state.pawns[BO].square) == ("opening", 1)


def test_a_profiler_gone_before_locking_has_the_round_redealt_to_the_next_player():
    table = profiler("rating")
    dealt = table.state.phase.round.characters
    table.drop(ANA)
    table.wait(60)
    assert (table.phase, table.state.profiler, table.view(BO).game.number) == ("dealing", BO, 1)
    assert set(dealt).isdisjoint(table.state.phase.characters)


def test_a_round_is_finished_without_a_profiler_who_has_locked():
    table = profiler("voting")
    table.do(ANA, Verb.LEAVE)
    reach(table, "debrief")
    assert (table.state.phase.round.profiler, table.state.score) == (ANA, 1)


def test_a_gone_players_locked_answer_is_revealed_and_the_debate_waits_a_minute_for_them():
    table = reach(Table(5, game="caractere", pace="none").start(first=ED), "showing", quarrelsome)
    table.drop(ED)
    reach(table, "debate", quarrelsome)
    assert table.view().game.question.answers == {ED: "1"}
    table.answer(ANA, "rest")
    table.wait(59)
    assert table.phase == "debate"
    table.wait(1)
    assert table.phase == "ballot"


def test_a_questioned_player_gone_without_answering_is_skipped_and_no_answer_is_invented():
    table = caractere()
    table.answer(BO, "guess")
    table.drop(ANA)
    table.wait(60)
    assert (table.state.questioned, table.state.tally.readings) == (BO, ())
    assert set(table.state.pawns.values()) == {Pawn()}


def test_a_late_arrival_watches_and_may_take_a_seat_at_the_next_round():
    table = profiler("voting")
    late = table.arrive("Late")
    assert table.view().member(late).role == "spectator"
    table.do(late, Verb.SIT)
    assert (table.view().member(late).role, table.view(late).prompts) == ("next", ())
    reach(table, "dealing")
    assert table.view().member(late).role == "player"


def test_a_late_pawn_starts_level_with_the_last_and_a_returning_one_where_it_was():
    table = caractere()
    until(table, lambda table: table.state.questions == 4)
    table.answer(CY, "decline")
    reach(table, "scored")
    old = table.state.pawns[CY]
    assert old.joks != Pawn().joks
    table.do(CY, Verb.LEAVE)
    late = table.arrive("Late")
    table.connect(CY)
    for seat in (CY, late):
        table.do(seat, Verb.SIT)
    last = min(table.state.pawns[seat].square for seat in (ANA, BO, DI, ED))
    table.wake()
    assert (table.state.pawns[late], table.state.pawns[CY]) == (Pawn(last), old)
    assert last > 0


def test_nobody_takes_a_seat_past_the_games_last():
    table = profiler(people=21)
    assert (table.view().member("s21").role, table.view().seat_free) == ("spectator", False)
    with refused("no_seat_free"):
        table.do("s21", Verb.SIT)


def test_a_fourth_watches_a_cooperative_game_and_joins_the_race_that_follows():
    table = Table(3, game="caractere").start()
    fourth = table.arrive("Di")
    assert (table.view().max_seats, table.view().seat_free) == (3, False)
    with refused("no_seat_free"):
        table.do(fourth, Verb.SIT)
    finish(table).do(ANA, Verb.REMATCH)
    assert (table.view().min_seats, table.view().member(fourth).role) == (4, "player")


def test_a_spectator_sees_no_secret_and_has_no_move():
    table = profiler("voting")
    view = table.view(table.arrive("Watcher"))
    assert (view.game.round.target, view.prompts, view.may_speak) == (None, (), True)
    assert table.view(ANA).game.round.target is not None


def test_spectators_keep_the_silence_of_a_debate():
    table = caractere("debate")
    table.arrive("Watcher")
    assert [one.id for one in table.room.members if table.view(one.id).may_speak] == [ANA, BO]


def test_a_profiler_who_gives_up_their_seat_is_still_silent():
    table = profiler("voting")
    table.do(ANA, Verb.WATCH)
    assert not table.view(ANA).may_speak
    with refused("not_allowed"):
        table.send(ANA, WriteCard("phrases", "A nudge"))
    assert reach(table, "debrief").view(ANA).may_speak


def test_a_spectator_who_dropped_long_ago_is_not_dealt_into_the_rematch():
    table = profiler(pace="none")
    table.drop(table.arrive("Watcher"))
    table.wait(60)
    finish(table).do(ANA, Verb.REMATCH)
    assert table.state.ring.seats == (ANA, BO, CY)


def test_on_a_new_evening_nobody_from_the_last_is_waited_for():
    table = Table(3)
    table.do(CY, Verb.LEAVE)
    table.drop(ANA, BO)
    table.wait(86_400)
    for seat in (BO, CY):
        evening = table.fork()
        evening.connect(seat)
        assert ([one.id for one in evening.room.next_players], evening.room.host) == ([seat], ANA)


def test_with_too_few_present_play_pauses_until_an_away_player_returns():
    table = caractere(people=4)
    table.drop(DI)
    table.wait(600)
    assert (table.view().too_few_players, table.view().prompts, table.left) == (True, (), 30)
    table.connect(DI)
    assert (table.view().too_few_players, table.left) == (False, 30)


def test_with_too_few_and_an_idle_host_any_player_may_choose_after_a_minute():
    table = caractere(people=4)
    table.do(DI, Verb.LEAVE)
    assert not {Verb.FILL, Verb.END} & table.may(BO)
    table.wait(60)
    assert {Verb.FILL, Verb.END} <= table.may(BO)
    table.do(BO, Verb.FILL)
    assert (table.view().too_few_players, len(table.state.ring.bots)) == (False, 1)


def test_ending_early_shows_the_current_standings():
    table = profiler("cleared", people=2)
    table.do(BO, Verb.LEAVE)
    table.do(ANA, Verb.END)
    assert (table.view().stage, table.view().game.score, table.view().game.complete) == ("over", 1, False)


def test_a_spectator_can_take_an_away_players_seat_when_a_full_game_is_short_of_people():
    table = Table(3, game="caractere").start()
    late = table.arrive("Late")
    assert not table.view(late).seat_free
    table.drop(ANA, BO, CY)
    table.wait(3600)
    assert table.view(late).too_few_players and table.view(late).seat_free
    assert Verb.FILL not in table.may(late)
    table.do(late, Verb.SIT)
    table.do(late, Verb.FILL)
    assert late in table.state.ring.present and not table.view(late).too_few_players
