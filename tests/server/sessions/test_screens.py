"""The shared screen."""

import pytest

from engine.actions import Answer
from engine.room.commands import Command, Verb
from server.access.visitor import cookie_key
from server.sessions.screens import MAX_SCREENS
from tests.server.sessions.evening import (
    admit,
    code,
    do,
    gather,
    notice,
    play,
    refused,
    room,
    seat,
    stage,
    start,
    to_the_secret,
    told,
    visit,
)

TELEVISION = cookie_key("television")
MINUTE = 60


def screen(parlour, where, tab="one", key=TELEVISION, **visitor):
    return visit(parlour, code=where, key=key, screen=True, tab=tab, **visitor)


def closed(link):
    return stage(link) == "closed" and notice(link)


def test_it_is_announced_takes_no_place_and_sees_only_the_public_view(parlour):
    ana, *_ = to_the_secret(gather(parlour))
    members = room(ana).members
    shown = screen(parlour, code(ana)).update()
    assert shown.shared_screen and (shown.room.you, shown.room.prompts, shown.room.may) == ("", (), set())
    assert shown.room.game.round.target is None and room(ana).game.round.target
    assert (room(ana).members, ana.update().screens, told(ana)[-1]) == (members, 1, "room.screen_opened")


def test_it_can_ask_for_nothing(parlour):
    ana, _ = start(gather(parlour, 2))
    tv = screen(parlour, code(ana))
    requests = (
        lambda: tv.send(Command(Verb.END)),
        lambda: tv.send(Answer(room(ana).prompts[-1].id), seat(ana)),
        lambda: tv.say("hello", seat(ana)),
        lambda: tv.react("wow"),
        lambda: tv.give_name("Telly"),
        lambda: tv.new_rejoin_code(seat(ana)),
        lambda: tv.answer_knock(1, let_in=True),
        tv.close_screens,
        lambda: tv.export_cards(everyones=True),
        tv.lift_curtain,
    )
    for request in requests:
        with refused("not_allowed"):
            request()


def test_it_keeps_no_clock_running_and_outlasts_everyone_dropping(parlour):
    links = to_the_secret(gather(parlour, keyed=True))
    tv = screen(parlour, code(links[0]))
    before = tv.update()
    for link in links:
        link.close()
    parlour.clock.advance(10 * MINUTE)
    assert (room(tv).game, tv.update().seconds_left) == (before.room.game, before.seconds_left)
    back = visit(parlour, key="key-Ana")
    assert room(tv).member(seat(back)).online and room(tv).host == seat(back)


def test_it_goes_on_showing_the_recap_when_every_player_has_dropped(parlour):
    links = start(gather(parlour, 2))
    tv = screen(parlour, code(links[0]))
    play(parlour, links)
    for link in links:
        link.close()
    assert room(tv).stage == "over"


def test_it_needs_the_password_once_and_no_name(open_hub):
    ana = visit(open_hub(password="sesame"))
    ana.give_password("sesame")
    ana.give_name("Ana")
    ana.new_room("en")
    where = code(ana)
    tv = screen(open_hub(password="sesame"), where)
    assert (stage(tv), room(tv)) == ("password", None)
    tv.give_password("sesame")
    assert tv.update().shared_screen
    assert screen(open_hub(password="sesame"), where, resuming=True).update().shared_screen


def test_its_wrong_codes_count_as_guesses(open_hub):
    parlour = open_hub(max_wrong_guesses=1)
    (ana,) = gather(parlour, 1)
    known = screen(parlour, code(ana))
    assert closed(screen(parlour, "BBBBBB", "two")) == "refusal.wrong_room_code"
    assert closed(screen(parlour, code(ana), "two")) == "refusal.too_many_guesses"
    assert notice(visit(parlour, "Bo", code(ana))) == "refusal.too_many_guesses"
    known.close()
    assert stage(screen(parlour, code(ana), resuming=True)) == "room"


def test_a_locked_room_takes_back_its_own_screen_after_a_restart_but_no_other(open_hub):
    parlour = open_hub()
    (ana,) = gather(parlour, 1)
    where = code(screen(parlour, code(ana)))
    do(ana, Verb.LOCK)
    parlour = open_hub()
    assert stage(screen(parlour, where, resuming=True)) == "room"
    assert closed(screen(parlour, where, tab="two")) == "refusal.room_locked"
    assert closed(screen(parlour, where, key=cookie_key("other"))) == "refusal.room_locked"


def test_someone_kept_out_cannot_watch_as_a_screen(parlour):
    ana, bo = gather(parlour, 2, keyed=True)
    do(ana, Verb.KEEP_OUT, seat(bo))
    with refused("kept_out"):
        bo.show_room(code(ana))


def test_only_the_host_closes_screens_and_one_that_slept_stays_closed(parlour):
    ana, bo = gather(parlour, 2)
    tv, asleep, terminal = screen(parlour, code(ana)), screen(parlour, code(ana), "two"), visit(parlour, "Cy")
    terminal.show_room(code(ana))
    asleep.close()
    with refused("not_allowed"):
        bo.close_screens()
    ana.close_screens()
    assert closed(tv) == closed(screen(parlour, code(ana), "two", resuming=True)) == "refusal.screen_closed"
    assert (stage(terminal), notice(terminal)) == ("home", "refusal.screen_closed")
    assert (bo.update().screens, told(bo)[-1]) == (0, "room.screens_closed")


def test_a_room_has_only_so_many_but_one_that_reconnects_keeps_its_place(parlour):
    (ana,) = gather(parlour, 1)
    first, *_ = [screen(parlour, code(ana), f"tab{number}") for number in range(MAX_SCREENS)]
    assert closed(screen(parlour, code(ana), "another")) == "refusal.too_many_screens"
    lines = told(ana)
    assert stage(screen(parlour, code(ana), "tab0", resuming=True)) == "room"
    assert (closed(first), ana.update().screens, told(ana)) == ("closed.moved", MAX_SCREENS, lines)


@pytest.mark.parametrize("by", ["host", "screen"])
def test_a_hidden_code_is_nowhere_in_what_a_screen_gets_even_after_a_restart(open_hub, by):
    parlour = open_hub()
    parlour.hub.web_address = "https://play.example.org"
    (ana,) = gather(parlour, 1)
    where = code(ana)
    tv = screen(parlour, where)
    assert tv.update().link == f"https://play.example.org/{where}"
    (ana if by == "host" else tv).hide_code(hidden=True)
    assert tv.update().code_hidden and where not in repr(tv.update())
    assert where in ana.update().link
    assert where not in repr(screen(open_hub(), where, resuming=True).update())


def test_only_the_host_shows_a_code_that_someone_else_hid(parlour):
    ana, bo = gather(parlour, 2)
    tv, other = screen(parlour, code(ana)), screen(parlour, code(ana), "two")
    tv.hide_code(hidden=True)
    for link in (bo, other):
        with refused("not_allowed"):
            link.hide_code(hidden=False)
    for link in (tv, ana):
        tv.hide_code(hidden=True)
        link.hide_code(hidden=False)
        assert code(other) == code(ana)


@pytest.mark.parametrize("verb", [Verb.LEAVE, Verb.DELETE])
def test_it_ends_with_its_room(parlour, verb):
    (ana,) = gather(parlour, 1)
    tv = screen(parlour, code(ana))
    do(ana, verb)
    assert (closed(tv), parlour.hub.rooms, parlour.store.count()) == ("notice.room_deleted", {}, 0)


def test_it_is_never_idle_while_anyone_plays_and_lets_go_of_a_room_that_stays_empty(open_hub):
    parlour = open_hub(idle_minutes=30)
    (ana,) = gather(parlour, 1)
    tv = admit(parlour, wants=code(ana), screen=True)
    parlour.clock.advance(89 * MINUTE)
    ana.close()
    parlour.clock.advance(29 * MINUTE)
    assert stage(tv) == "room"
    parlour.clock.advance(MINUTE + 1)
    assert (closed(tv), parlour.hub.rooms) == ("closed.idle", {})


def test_it_does_not_keep_a_room_from_expiring(parlour):
    (ana,) = gather(parlour, 1)
    where = code(ana)
    ana.close()
    parlour.clock.advance((30 * 24 - 1) * 60 * MINUTE)
    tv = screen(parlour, where)
    parlour.hub.expiry.sweep()
    parlour.clock.advance(2 * 60 * MINUTE)
    assert (closed(tv), parlour.store.count()) == ("notice.room_deleted", 0)


def test_it_is_no_twin_of_a_player_with_the_same_key(parlour):
    (ana,) = gather(parlour, 1)
    terminal = visit(parlour, "Bo", key="key")
    terminal.show_room(code(ana))
    assert stage(visit(parlour, code=code(ana), key="key")) == "room" == stage(terminal)
    terminal.go_home()
    assert stage(terminal) == "duplicate"
