"""Two or more people at one device in a remote room. Jo is a guest at Bo's."""

import pytest

from engine.room import devices, members
from engine.room.commands import Verb
from tests.engine.room.driver import ANA, BO, CY, Table, refused
from tests.engine.room.play import finish, profiler, reach

JO, KIM = "s4", "s5"


def couple(**settings):
    table = Table(3, **settings)
    table.settle(members.recognise(table.room, BO, "laptop"))
    table.add_guest(BO, "Jo")
    return table


def online(table):
    return {member.id for member in table.room.members if member.online}


def test_anyone_can_add_a_guest_who_has_a_seat_and_secrets_of_their_own():
    table = reach(couple().start(first=JO), "rating")
    assert (table.view().member(JO).device, devices.seats(table.room, JO)) == (BO, (BO, JO))
    assert [seat for seat in (BO, JO) if table.view(seat).game.round.target] == [JO]
    assert [seat for seat in (BO, JO) if table.view(seat).may_speak] == [BO]


def test_a_guests_guest_sits_at_the_same_device():
    table = couple()
    table.add_guest(JO, "Kim")
    assert devices.seats(table.room, BO) == (BO, JO, KIM)


def test_a_silent_profiler_cannot_speak_through_a_new_name():
    with refused("not_allowed"):
        profiler("voting").add_guest(ANA, "It is number 3")


@pytest.mark.parametrize(("people", "role"), [(3, "next"), (20, "spectator")])
def test_a_guest_added_during_a_game_comes_in_next_or_watches(people, role):
    table = profiler("voting", people)
    guest = table.add_guest(BO, "Jo")
    assert table.view().member(guest).role == role


def test_they_drop_go_away_and_return_together():
    table = couple().start()
    table.drop(BO)
    assert online(table) == {ANA, CY}
    table.wait(60)
    assert table.away == {BO, JO}
    table.connect(BO)
    assert (online(table), table.away) == ({ANA, BO, CY, JO}, set())
    assert [told["who"].seat for told in table.told("room.back")] == [BO, JO]


def test_they_return_together_another_evening():
    table = couple()
    table.restart(down_for=86_400)
    table.connect(BO)
    assert [member.id for member in table.room.next_players] == [BO, JO]


def test_a_guest_who_comes_in_by_a_door_moves_to_that_device_with_their_secret():
    table = reach(couple().start(first=JO), "rating")
    table.connect(JO)
    table.drop(BO)
    assert (online(table), devices.seats(table.room, JO)) == ({ANA, CY, JO}, (JO,))
    assert table.view(JO).game.round.target


def test_an_owner_who_moves_leaves_the_device_and_its_key_to_the_guests():
    table = couple()
    table.add_guest(BO, "Kim")
    room = members.recognise(table.room, BO, "phone")
    table.settle(devices.connect(devices.move_out(room, BO, ["laptop"]), BO, table.date))
    assert [members.by_key(table.room, key).id for key in ("laptop", "phone")] == [JO, BO]
    assert (devices.seats(table.room, JO), devices.seats(table.room, BO)) == ((JO, KIM), (BO,))
    assert online(table) == {ANA, BO, CY, JO, KIM}


def test_guests_play_on_when_the_owner_leaves_and_come_back_without_them():
    table = couple().start()
    table.do(BO, Verb.LEAVE)
    table.drop(BO)
    table.connect(BO)
    assert (online(table), devices.seats(table.room, BO)) == ({ANA, CY, JO}, (JO,))
    assert table.add_guest(JO, "Bo") == BO
    assert devices.seats(table.room, JO) == (BO, JO)
    assert finish(table).state.phase.complete


def test_the_name_of_an_owner_who_left_is_no_way_into_their_guests_seats():
    table = Table(3)
    table.add_guest(BO, "Jo")
    table.do(BO, Verb.LEAVE)
    assert not members.can_rejoin_by_name(table.room, table.room.member(BO))


@pytest.mark.parametrize("how", [Verb.REMOVE, Verb.KEEP_OUT, "erase"])
def test_guests_go_with_an_owner_who_is_sent_out_or_erased_but_may_come_by_themselves(how):
    table = couple()
    if how == "erase":
        table.settle(members.erase(table.room, BO))
    else:
        table.do(ANA, how, BO)
    assert (online(table), devices.seats(table.room, BO)) == ({ANA, CY}, ())
    table.connect(JO)
    assert devices.seats(table.room, JO) == (JO,)


def test_the_owner_of_the_hosts_device_cannot_be_removed():
    table = couple()
    table.do(ANA, Verb.HAND_OVER, JO)
    assert not table.view(JO).member(BO).removable
    with refused("not_allowed"):
        table.do(JO, Verb.REMOVE, BO)


@pytest.mark.parametrize("verb", [Verb.REMOVE, Verb.KEEP_OUT])
@pytest.mark.parametrize(("seat", "name"), [(JO, "jo"), (BO, "Bo"), (BO, "B\u043e")], ids=ascii)
def test_a_name_that_was_sent_out_cannot_be_added_at_a_friends_device(verb, seat, name):
    table = couple()
    table.do(ANA, verb, seat)
    with refused("name_kept_out"):
        table.add_guest(CY, name)


def test_a_device_whose_guest_is_kept_out_adds_nobody_until_the_host_relents():
    table = couple()
    table.do(ANA, Verb.KEEP_OUT, JO)
    with refused("not_allowed"):
        table.add_guest(BO, "Not Jo")
    table.do(ANA, Verb.LET_IN, JO)
    assert table.add_guest(BO, "Jo") == JO


def test_a_lock_and_the_rooms_size_hold_for_guests():
    table = couple()
    table.do(JO, Verb.LEAVE)
    table.do(ANA, Verb.LOCK)
    for name in ("Jo", "Kim"):
        with refused("room_locked"):
            table.add_guest(BO, name)
    with refused("room_full"):
        Table(40).add_guest(BO, "Jo")


def test_a_guest_cannot_take_a_seat_that_a_key_or_a_game_still_holds():
    table = couple().start()
    for seat in (JO, BO):
        table.do(seat, Verb.LEAVE)
    for name in ("Ana", "Bo", "Jo"):
        with refused("name_taken"):
            table.add_guest(CY, name)


def test_an_old_rejoin_code_does_not_lead_to_a_guest_who_took_the_name():
    table = Table(3)
    table.settle(table.room.with_member(CY, rejoin="hash"))
    table.do(CY, Verb.LEAVE)
    assert table.add_guest(BO, "Cy") == CY
    assert table.room.member(CY).rejoin == ""


@pytest.mark.parametrize(
    ("first", "phase", "seconds"),
    [(ANA, "rating", 180), (JO, "rating", 210), (ANA, "voting", 190), (JO, "voting", 180)],
)
def test_a_clock_allows_for_the_hand_overs_of_its_step(first, phase, seconds):
    assert reach(couple().start(first), phase).left == seconds


def test_each_secret_at_one_device_adds_time_and_puts_off_skipping():
    alone = reach(Table(4, game="caractere").start(), "asking")
    table = reach(couple(game="caractere").start(), "asking")
    assert table.left == alone.view().seconds_left + 60
    table.wait(119)
    assert Verb.SKIP not in table.may(ANA)
    table.wait(1)
    assert Verb.SKIP in table.may(ANA)
