"""The host's controls, who has them, and how the role passes on."""

import pytest

from engine.actions import Who
from engine.room.commands import Verb, WriteCard
from tests.engine.room.driver import ANA, BO, CY, Table, refused
from tests.engine.room.play import caractere, finish, profiler, reach

ANYONE = {
    *(Verb.SIT, Verb.WATCH, Verb.LEAVE, Verb.RETURN, Verb.EXTEND, Verb.ADD_PLAYER),
    *(Verb.WRITE_CARD, Verb.EDIT_CARD, Verb.REMOVE_CARD, Verb.LEAVE_OUT, Verb.PUT_BACK),
}
ALWAYS = {
    Verb.NAME_ROOM,
    Verb.SET,
    Verb.REMOVE,
    Verb.KEEP_OUT,
    Verb.ADD_BOT,
    Verb.LOCK,
    Verb.HAND_OVER,
    Verb.DELETE,
}


@pytest.mark.parametrize(
    ("make", "controls"),
    [
        (Table, {Verb.START, Verb.TOGGLE_DECK, Verb.MOVE_UP, Verb.FIRST, Verb.SET_LANGUAGE}),
        (profiler, {Verb.PAUSE, Verb.END}),
        (lambda: profiler("over"), {Verb.REMATCH, Verb.CLOSE}),
    ],
    ids=["lobby", "playing", "over"],
)
def test_the_host_has_the_controls_of_the_moment_and_nobody_else_has_any(make, controls):
    table = make()
    watcher = table.arrive("Watcher")
    assert table.may(ANA) - ANYONE == ALWAYS | controls
    for verb in set(Verb) - ANYONE:
        for seat in (BO, watcher) if verb in ALWAYS | controls else (ANA, BO, watcher):
            with refused("not_allowed"):
                table.do(seat, verb, CY)


def test_settings_are_checked_and_only_the_pace_changes_during_a_game():
    table = Table(4)
    for name, value in (("pace", "frantic"), ("colour", "red"), ("board", "long")):
        with refused("not_a_choice"):
            table.do(ANA, Verb.SET, name=name, value=value)
    table.do(ANA, Verb.SET, name="game", value="caractere")
    table.do(ANA, Verb.SET, name="guessing", value="in_turn")
    assert table.start().state.in_turn
    assert [option.name for option, _ in table.view().settings] == ["pace"]
    with refused("not_a_choice"):
        table.do(ANA, Verb.SET, name="game", value="profiler")


def test_the_host_sets_the_seat_order_and_the_first_player():
    table = Table(3)
    table.do(ANA, Verb.MOVE_UP, CY)
    table.start(first=BO)
    assert (table.state.ring.order, table.state.profiler) == ((ANA, CY, BO), BO)


def test_a_spectator_can_be_neither_moved_nor_first():
    table = Table(3)
    table.do(CY, Verb.WATCH)
    for verb in (Verb.MOVE_UP, Verb.FIRST):
        with refused("no_such_player"):
            table.do(ANA, verb, CY)


def test_otherwise_the_first_player_is_drawn_at_random():
    assert {Table(3, seed=seed).start(first="").state.profiler for seed in range(20)} == {ANA, BO, CY}


def test_a_game_does_not_start_with_too_few_players():
    table = Table(2, game="caractere")
    table.do(BO, Verb.WATCH)
    with refused("too_few_players"):
        table.start()
    table.do(BO, Verb.SIT)
    assert table.start().view().stage == "playing"


def test_the_rotation_carries_on_into_a_rematch():
    table = profiler("over")
    table.do(ANA, Verb.REMATCH)
    assert table.state.profiler == CY
    finish(table).do(ANA, Verb.CLOSE)
    assert table.view().first == BO


def test_the_rotation_passes_over_someone_who_has_left():
    table = profiler("over", people=8)
    table.do("s6", Verb.LEAVE)
    for table.seed in range(5):
        rematch = table.fork()
        rematch.do(ANA, Verb.REMATCH)
        assert rematch.state.profiler == "s7"


def test_a_spectator_who_sits_down_late_has_one_place_in_the_game_and_in_the_room():
    table = Table(3)
    table.do(BO, Verb.WATCH)
    table.start().do(BO, Verb.SIT)
    assert reach(table, "voting").view().controller == CY
    finish(table).do(ANA, Verb.REMATCH)
    assert table.state.ring.order == (ANA, CY, BO)


@pytest.mark.parametrize("phase", ["rating", "voting", "verdict", "cleared"])
def test_a_silent_profilers_controls_pass_left_until_the_round_ends(phase):
    table = profiler(phase)
    hosts_own = {Verb.DELETE, Verb.REMOVE, Verb.KEEP_OUT, Verb.LOCK, Verb.HAND_OVER}
    assert table.may(ANA) == {
        Verb.WATCH,
        Verb.LEAVE,
        Verb.REMOVE_CARD,
        Verb.LEAVE_OUT,
        Verb.PUT_BACK,
        *hosts_own,
    }
    assert not table.view(ANA).may_speak
    assert Verb.PAUSE in table.may(BO) - table.may(CY)
    assert reach(table, "debrief").view().controller == ANA


def test_a_stand_in_can_neither_remove_the_host_nor_give_the_role_away():
    table = profiler("voting")
    assert Verb.HAND_OVER not in table.may(BO)
    for verb, whom in ((Verb.REMOVE, ANA), (Verb.KEEP_OUT, ANA), (Verb.HAND_OVER, CY)):
        with refused("not_allowed"):
            table.do(BO, verb, whom)


@pytest.mark.parametrize("verb", [Verb.SKIP, Verb.RESUME])
def test_a_silent_profiler_touches_the_clock_only_if_nobody_else_could(verb):
    for people, may in ((3, False), (2, True)):
        table = profiler("voting", people=people, pace="none")
        if people == 3:
            table.answer(CY, "vote")
        if verb is Verb.RESUME:
            table.do(BO, Verb.PAUSE)
        table.wait(60)
        assert (verb in table.may(ANA)) == may
        assert may or verb in table.may(CY)


def test_a_removed_player_gives_up_the_seat_and_may_come_back_to_watch():
    table = profiler()
    table.do(ANA, Verb.REMOVE, CY)
    assert table.state.ring.seats == (ANA, BO)
    with refused("not_allowed"):
        table.do(CY, Verb.SIT)
    table.connect(CY)
    assert table.view().member(CY).role == "spectator"


def test_someone_kept_out_cannot_come_back():
    table = Table(3)
    table.do(ANA, Verb.KEEP_OUT, CY)
    with refused("kept_out"):
        table.connect(CY)
    with refused("name_taken"):
        table.arrive("Cy")


def test_a_locked_room_lets_in_only_those_who_dropped():
    table = Table(3)
    table.do(ANA, Verb.LOCK)
    table.drop(BO)
    table.do(CY, Verb.LEAVE)
    table.connect(BO)
    with refused("room_locked"):
        table.arrive("Di")
    with refused("room_locked"):
        table.connect(CY)
    table.do(ANA, Verb.ADD_BOT)
    table.do(ANA, Verb.UNLOCK)
    assert table.view(table.arrive("Di")).stage == "lobby"


def test_a_room_unlocks_when_its_last_person_leaves():
    table = Table(1)
    table.do(ANA, Verb.LOCK)
    table.do(ANA, Verb.LEAVE)
    table.connect(ANA)
    assert not table.view().locked


def test_the_host_hands_over_only_to_another_person_who_is_here():
    table = Table(3)
    table.do(ANA, Verb.ADD_BOT)
    table.drop(BO)
    for whom in (ANA, BO, table.room.members[-1].id):
        with refused("not_allowed"):
            table.do(ANA, Verb.HAND_OVER, whom)
    table.do(ANA, Verb.HAND_OVER, CY)
    assert Verb.START in table.may(CY) - table.may(ANA)


def test_the_role_passes_left_to_a_player_when_the_host_leaves():
    table = Table(3)
    table.do(BO, Verb.WATCH)
    table.do(ANA, Verb.LEAVE)
    assert table.room.host == CY


def test_a_host_who_drops_or_goes_away_only_lends_the_controls():
    table = caractere()
    table.drop(ANA)
    table.wait(4)
    assert table.view(BO).controller == ANA
    table.wait(1)
    assert (table.view(BO).host, table.view(BO).controller) == (ANA, BO)
    table.wait(60)
    table.connect(ANA)
    assert (table.view().host, table.view().controller) == (ANA, ANA)


@pytest.mark.parametrize("gone_for", [5, 3600])
def test_borrowed_controls_open_nobodys_cards_and_put_nobody_out(gone_for):
    table = Table(3)
    table.send(CY, WriteCard("melo", "Who hums?"))
    (written,) = table.room.memory.own_cards
    table.drop(ANA)
    table.wait(gone_for)
    assert (table.view(BO).controller, table.view(BO).own_cards) == (BO, ())
    with refused("not_a_choice"):
        table.do(BO, Verb.REMOVE_CARD, name=written.card.id)
    for verb in (Verb.REMOVE, Verb.KEEP_OUT, Verb.LOCK, Verb.NAME_ROOM, Verb.DELETE, Verb.TAKE_OVER):
        with refused("not_allowed"):
            table.do(BO, verb, CY, "Mine")


def test_whoever_uses_borrowed_controls_is_named():
    table = Table(3)
    table.do(ANA, Verb.ADD_BOT)
    table.drop(ANA)
    table.wait(5)
    for verb, what in ((Verb.SET, "settings"), (Verb.ADD_BOT, "seats"), (Verb.START, "started")):
        table.do(BO, verb, name="pace", value="quick")
        assert table.told(f"room.stand_in.{what}") == [{"who": Who(BO)}]


def test_a_member_may_take_the_room_over_once_the_host_has_been_gone_for_30_days():
    table = Table(3)
    table.drop(ANA, BO, CY)
    for days, may in ((29, False), (1, True)):
        table.restart(down_for=days * 86_400)
        table.connect(CY)
        assert (Verb.TAKE_OVER in table.may(CY)) == may
    table.do(CY, Verb.TAKE_OVER)
    assert table.room.host == CY


def test_a_host_who_pauses_and_then_drops_keeps_the_round_and_the_role():
    table = profiler("dealing")
    table.do(ANA, Verb.PAUSE)
    before = table.state
    table.drop(ANA)
    table.wait(3600)
    assert (table.state, table.room.host, table.away) == (before, ANA, set())


def test_someone_who_is_let_back_gets_into_a_locked_room_once():
    table = Table(3)
    table.do(ANA, Verb.KEEP_OUT, CY)
    table.do(ANA, Verb.LOCK)
    table.do(ANA, Verb.LET_IN, CY)
    table.connect(CY)
    table.do(CY, Verb.LEAVE)
    with refused("room_locked"):
        table.connect(CY)


def test_the_first_seat_cannot_move_up():
    with refused("not_allowed"):
        Table(3).do(ANA, Verb.MOVE_UP, ANA)


@pytest.mark.parametrize(("make", "verb"), [(Table, Verb.START), (lambda: profiler("over"), Verb.REMATCH)])
def test_between_games_any_player_may_go_on_once_the_host_has_done_nothing_for_five_minutes(make, verb):
    table = make()
    table.wait(200)
    table.do(ANA, Verb.LOCK)
    table.wait(299)
    assert verb not in table.may(BO)
    table.wake()
    table.do(BO, verb)
    assert table.view().stage == "playing"


def test_time_spent_waiting_alone_does_not_count_against_the_host():
    table = Table(1)
    table.wait(3600)
    assert Verb.START not in table.may(table.arrive("Bo"))
