"""Names, the size of a room, bots, and people who share one terminal."""

import pytest

from engine.actions import Answer
from engine.room import claims, members
from engine.room.commands import Verb, WriteCard
from tests.engine.room.driver import ANA, BO, CY, Table, refused
from tests.engine.room.play import caractere, finish, profiler, reach


@pytest.mark.parametrize(
    ("name", "code"),
    [
        *(
            (name, "name_empty")
            for name in ("", "  ", "\x1b\x07", "\u200b\u3164", "\U000e0100\u17b4", "\u0301")
        ),
        *((name, "name_taken") for name in ("ana", "ÁNA", " A na ", "An\u0303a", "An\u200ba", "Ａｎａ")),
        *((name, "name_too_long") for name in ("x" * 17, "猫" * 9, "🎲" * 9)),
    ],
)
def test_a_name_must_show_be_free_and_fit(name, code):
    with refused(code):
        Table(1).arrive(name)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("x" * 16, "x" * 16),
        ("猫" * 8, "猫" * 8),
        (" Zoe\u0308\tB\n", "Zoë B"),
        ("\x1b[2J\x9bBo\u202e", "[2JBo"),
    ],
)
def test_a_name_is_kept_without_anything_that_could_drive_a_terminal(typed, kept):
    table = Table(0)
    seat = table.arrive(typed)
    assert table.view(seat).names == {seat: kept}
    assert members.named(table.room, typed).id == seat


@pytest.mark.parametrize(
    ("first", "second"),
    [
        *(("Ana", name) for name in ("\u0410na", "\u0410NA", "Ana\U000e0100", "Ana\u180b", "Ana\u17b4")),
        ("Tom", "\u03a4\u03bfm"),
        ("Zoë", "Zo\u0451"),
        ("Ian", "lan"),
        ("Sam", "\u13daam"),
        ("\u30ab", "\u529b"),
        ("Вера", "Bepa"),
    ],
    ids=ascii,
)
def test_names_that_look_the_same_are_the_same_name(first, second):
    table = Table(0)
    table.arrive(first)
    other = table.arrive("Someone")
    with refused("name_taken"):
        table.arrive(second)
    with refused("name_taken"):
        claims.rename(table.room, other, second)


def test_real_names_in_any_script_get_in_side_by_side():
    names = ["Anna", "Анна", "Άννα", "Ian", "Lan", "Amie", "Arnie", "علي", "عمر", "דנה", "प्रिया", "प्रिय"]
    names += ["李雷", "李明", "かな", "カナ", "민준", "민지", "สมชาย", "សុខា", "ნინო", "Արամ", "Nguyễn"]
    table = Table(0)
    seats = [table.arrive(name) for name in names]
    assert [members.named(table.room, name).id for name in names] == seats


@pytest.mark.parametrize("twin", ["\u0410na", "Ana\U000e0100"], ids=ascii)
def test_an_old_room_with_two_names_that_look_the_same_still_tells_them_apart(twin):
    table = Table(2)
    table.settle(table.room.with_member(BO, name=twin))
    assert [members.named(table.room, name).id for name in ("Ana", "ana", twin)] == [ANA, ANA, BO]
    assert claims.rename(table.room, BO, twin) == table.room
    assert finish(table.start()).state.phase.complete


def test_a_room_holds_forty_people_and_those_who_dropped_can_always_return():
    table = Table(40)
    table.drop(BO)
    with refused("room_full"):
        table.arrive("One more")
    table.wait(60)
    table.arrive("One more")
    table.connect(BO)
    assert table.view().member(BO).online


def test_a_room_forgets_those_who_left_first_once_it_knows_a_hundred():
    table = Table(3)
    table.send(CY, WriteCard("phrases", "Outstays their welcome"))
    table.do(CY, Verb.LEAVE)
    table.do(ANA, Verb.KEEP_OUT, BO)
    for number in range(110):
        table.do(table.arrive(f"Visitor {number}"), Verb.LEAVE)
    assert len(table.room.members) == 100
    assert (table.view().names[BO], table.view().names[CY]) == ("Bo", "")


def bots(table):
    return [one.id for one in table.view().members if one.bot]


def test_bots_can_be_added_up_to_the_last_seat_and_removed():
    table = Table(13)
    for _ in range(7):
        table.do(ANA, Verb.ADD_BOT)
    with refused("no_seat_free"):
        table.do(ANA, Verb.ADD_BOT)
    table.do(ANA, Verb.KEEP_OUT, bots(table)[0])
    assert len(bots(table)) == 6
    table.do(ANA, Verb.ADD_BOT)
    assert len({one.name for one in table.view().members}) == 20
    assert finish(table.start()).state.phase.complete


def test_once_every_bot_is_in_the_room_there_is_no_other():
    table = Table(1)
    for _ in table.world.cast.personalities:
        table.do(ANA, Verb.ADD_BOT)
    with refused("no_bot_free"):
        table.do(ANA, Verb.ADD_BOT)


def test_people_get_seats_before_bots_and_those_bots_can_fill_up_later():
    table = Table(1, game="caractere")
    for _ in range(9):
        table.do(ANA, Verb.ADD_BOT)
    guests = [table.arrive(f"Guest {number}") for number in range(19)]
    assert table.start().state.ring.bots == ()
    for seat in guests:
        table.do(seat, Verb.WATCH)
    table.do(ANA, Verb.FILL)
    assert len(table.state.ring.bots) == 3


def test_filling_up_works_in_a_full_room_whose_seats_are_held_by_away_players():
    table = caractere(people=40)
    table.drop(*table.state.ring.seats[2:])
    table.wait(60)
    for number in range(18):
        table.arrive(f"Watcher {number}")
    table.do(ANA, Verb.FILL)
    assert (len(table.state.ring.available), len(table.state.ring.seats)) == (4, 20)


def test_bots_never_play_by_themselves_or_host():
    table = Table(1)
    for _ in range(2):
        table.do(ANA, Verb.ADD_BOT)
    table.do(ANA, Verb.WATCH)
    with refused("only_bots"):
        table.do(ANA, Verb.START)
    table.do(ANA, Verb.SIT)
    table.start().do(ANA, Verb.WATCH)
    assert table.view().too_few_players
    assert Verb.FILL not in table.may(ANA)
    table.do(ANA, Verb.LEAVE)
    assert table.arrive("Bo") == table.room.host


def test_a_move_outside_a_game_is_too_late():
    with refused("too_late"):
        Table().send(ANA, Answer("1:ready"))


@pytest.mark.parametrize(
    "make", [lambda: profiler("voting", local=True), lambda: caractere("scored", local=True)]
)
def test_round_one_terminal_there_are_no_clocks(make):
    table = make()
    assert table.view().one_table
    assert (table.next_wake, table.view().settings) == (None, ())
    table.wait(3600)
    assert table.may(BO) - {
        Verb.LEAVE,
        Verb.WRITE_CARD,
        Verb.REMOVE_CARD,
        Verb.SET,
        Verb.NAME_ROOM,
        Verb.LEAVE_OUT,
        Verb.PUT_BACK,
    } == {*(Verb.ADD_PLAYER, Verb.ADD_BOT, Verb.REMOVE, Verb.END, Verb.DELETE)}


def test_a_shared_screen_shows_the_spectators_game_with_a_seats_prompts():
    table = profiler("rating", local=True)
    view = table.view(ANA, as_spectator=True)
    assert (view.game.round.target, [prompt.kind for prompt in view.prompts]) == (None, ["rate"])


def test_players_are_added_and_removed_by_name_at_one_terminal_but_never_the_last():
    table = Table(1, local=True)
    with refused("not_allowed"):
        table.do(ANA, Verb.REMOVE, ANA)
    table.do(ANA, Verb.ADD_PLAYER, name="Bo")
    with refused("name_taken"):
        table.do(ANA, Verb.ADD_PLAYER, name="bo")
    table.start().do(ANA, Verb.REMOVE, ANA)
    table.do(BO, Verb.ADD_PLAYER, name="ana")
    assert ANA in reach(table, "dealing").state.ring.present


def test_nobody_joins_a_game_for_one_at_the_same_screen():
    table = Table(1, local=True)
    table.do(ANA, Verb.ADD_BOT)
    assert not table.start().view().one_table
    with refused("not_allowed"):
        table.do(ANA, Verb.ADD_PLAYER, name="Bo")
