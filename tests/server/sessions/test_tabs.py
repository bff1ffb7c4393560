"""What a browser needs of the hub: tabs that come back, and the counts that all doors share."""

import pytest

from engine.room.commands import Verb
from server.access.gate import TurnedAway
from server.access.visitor import Visitor, cookie_key
from server.sessions.session import Session
from tests.server.sessions.evening import (
    admit,
    code,
    do,
    gather,
    notice,
    play,
    rejoin_code,
    room,
    saved,
    seat,
    stage,
    start,
    told,
    visit,
)

COOKIE = cookie_key("crumbs")
MINUTE = 60


def tab(parlour, name=None, where="", which="one", **visitor):
    return visit(parlour, name, where, COOKIE, tab=which, **visitor)


def test_no_cookie_gives_the_key_of_a_terminal():
    fingerprint = "SHA256:" + "A" * 43
    assert not cookie_key(fingerprint).startswith("SHA256:") and fingerprint not in cookie_key(fingerprint)


def test_the_same_tab_resumes_over_its_half_open_socket_and_is_never_seen_to_drop(parlour):
    (ana,) = gather(parlour, 1)
    old = tab(parlour, "Bo", code(ana))
    before, seen = old.update().held, []
    ana.listen(lambda: seen.append(room(ana).member(before[0].seat).online))
    new = tab(parlour, where=code(ana), resuming=True)
    assert (new.update().held, notice(old)) == (before, "closed.moved")
    assert all(seen) and told(ana)[-1] == "room.joined"


def test_a_second_tab_is_asked_and_as_someone_else_keeps_its_own_seat_through_a_restart(open_hub):
    parlour = open_hub()
    first = tab(parlour, "Ana")
    first.new_room("en")
    where, second = code(first), tab(parlour, where=code(first), which="two")
    assert (stage(second), stage(first)) == ("duplicate", "room")
    second.resolve_duplicate(move_here=False)
    second.give_name("Bo")
    seats = [seat(second), seat(first)]
    parlour = open_hub()
    assert [seat(tab(parlour, None, where, which, resuming=True)) for which in ("two", "one")] == seats


def test_a_tab_that_reconnects_at_home_stays_there(parlour):
    old = tab(parlour, "Ana")
    old.new_room("en")
    old.go_home()
    assert [stage(tab(parlour, resuming=resuming)) for resuming in (True, False)] == ["home", "room"]


def test_a_reload_keeps_the_recap_which_the_sweep_closes_if_nobody_returns(parlour):
    parlour.hub.expiry.sweep()
    phone = tab(parlour, "Ana")
    phone.new_room("en")
    where = code(phone)
    play(parlour, start([phone], bots=2))
    phone.close()
    phone = tab(parlour, where=where)
    assert room(phone).stage == "over"
    phone.close()
    parlour.clock.advance(120 * MINUTE)
    assert saved(parlour, where).match is None


def test_a_tab_that_has_reconnected_can_still_become_a_shared_screen(parlour):
    (ana,) = gather(parlour, 1)
    laptop = tab(parlour, "Bo", resuming=True)
    laptop.show_room(code(ana))
    assert laptop.update().shared_screen


def test_a_tab_that_comes_back_from_a_full_address_leaves_nothing_uncounted(open_hub):
    parlour = open_hub(max_per_address=1)
    admit(parlour)
    old = Session.admit(parlour.hub, Visitor("192.0.2.2", COOKIE, tab="one"))
    with pytest.raises(TurnedAway):
        admit(parlour, key=COOKIE, tab="one")
    assert stage(old) == "closed"


def test_a_tab_that_slept_through_its_removal_does_not_walk_back_in(parlour):
    (ana,) = gather(parlour, 1)
    phone = tab(parlour, "Bo", code(ana))
    his = seat(phone)
    phone.close()
    do(ana, Verb.REMOVE, his)
    woken = tab(parlour, where=code(ana), resuming=True)
    assert (stage(woken), notice(woken), room(ana).member(his)) == ("home", "notice.removed", None)


def test_a_seat_moves_from_terminal_to_phone_and_back_and_a_waking_phone_leaves_it_there(parlour):
    (terminal,) = gather(parlour, 1, keyed=True)
    where, hers = code(terminal), seat(terminal)
    phone = tab(parlour, where=rejoin_code(terminal))
    assert (seat(phone), phone.update().name, notice(terminal)) == (hers, "Ana", "closed.moved")
    terminal = visit(parlour, rejoin_code(phone), key="another key")
    assert (seat(terminal), notice(phone)) == (hers, "closed.moved")
    assert notice(tab(parlour, where=where, resuming=True)) == "closed.moved" and stage(terminal) == "room"


def test_a_rejoin_code_in_a_link_waits_for_the_password_and_is_not_shown(open_hub):
    (ana,) = gather(open_hub(), 1)
    where, secret = code(ana), rejoin_code(ana)
    phone = tab(open_hub(password="sesame"), where=secret)
    assert (stage(phone), phone.update().wants) == ("password", where)
    phone.give_password("sesame")
    phone.accept_link("mine")
    assert code(phone) == where


@pytest.mark.parametrize(
    ("limit", "why"), [("max_connections", "closed.server_full"), ("max_per_address", "closed.address_full")]
)
def test_a_place_is_held_until_its_session_closes_or_its_tab_comes_back(open_hub, limit, why):
    parlour = open_hub(**{limit: 2})
    terminal, _ = admit(parlour), admit(parlour, key=COOKIE, tab="one")
    admit(parlour, key=COOKIE, tab="one")
    with pytest.raises(TurnedAway) as turned_away:
        admit(parlour, key=COOKIE, tab="two")
    assert turned_away.value.code == why
    terminal.close()
    terminal.close()
    admit(parlour)
    with pytest.raises(TurnedAway):
        admit(parlour)


def test_only_someone_outside_a_room_who_does_nothing_is_idle(open_hub):
    parlour = open_hub(idle_minutes=10)
    idle, busy, playing = links = [admit(parlour) for _ in range(3)]
    playing.give_name("Ana")
    playing.new_room("en")
    parlour.clock.advance(9 * MINUTE)
    busy.touch()
    parlour.clock.advance(9 * MINUTE)
    assert [stage(link) for link in links] == ["closed", "name", "room"] and notice(idle) == "closed.idle"


def test_someone_is_turned_away_in_the_language_that_they_last_chose(parlour):
    visit(parlour, "Ana", key="key").prefer("language", "fr")
    visitors = (Visitor(key="key"), Visitor(key="other", language="fr"), Visitor())
    assert [parlour.hub.language_of(visitor) for visitor in visitors] == ["fr", "fr", "en"]
