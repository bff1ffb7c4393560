"""Being known by a key, and by the server's password."""

import pytest

from engine.room.commands import Verb
from tests.inprocess import Blocking
from tests.server.sessions.evening import (
    code,
    do,
    gather,
    notice,
    refused,
    rejoin_code,
    room,
    seat,
    stage,
    start,
    to_the_secret,
    told,
    visit,
)


def test_a_key_goes_straight_back_to_its_seat_with_its_name_and_preferences(open_hub):
    ana, *_ = to_the_secret(gather(open_hub(), keyed=True))
    ana.prefer("theme", "light")
    before = room(ana)
    back = visit(open_hub(), key="key-Ana").update()
    assert (back.stage, back.name, back.preferences) == ("room", "Ana", {"theme": "light"})
    assert (back.room.you, back.room.game) == (before.you, before.game)


def test_a_key_that_left_its_room_starts_at_home_without_it(parlour):
    _, bo = gather(parlour, 2, keyed=True)
    do(bo, Verb.LEAVE)
    assert (stage(bo), notice(bo)) == ("home", None)
    bo.close()
    back = visit(parlour, key="key-Bo").update()
    assert (back.stage, [one.code for one in back.rooms]) == ("home", [])


def test_a_room_named_on_the_command_line_comes_before_a_seat_elsewhere(parlour):
    gather(parlour, 1, keyed=True)[0].close()
    (other,) = gather(parlour, 1)
    other.give_name("Zoe")
    assert code(visit(parlour, code=code(other), key="key-Ana")) == code(other)


def test_moving_here_takes_the_seat_from_a_dead_connection_without_dropping_it(parlour):
    ana, bo, _ = to_the_secret(gather(parlour, keyed=True))
    before = room(ana)
    new = visit(parlour, key="key-Ana")
    assert (stage(new), stage(ana)) == ("duplicate", "room")
    new.resolve_duplicate(move_here=True)
    assert (room(new).you, room(new).game) == (before.you, before.game)
    assert (stage(ana), notice(ana)) == ("closed", "closed.moved")
    ana.close()
    assert room(bo).member(before.you).online and "room.dropped" not in told(bo)


def test_moving_here_still_works_when_the_other_connection_has_gone_meanwhile(parlour):
    ana, bo = gather(parlour, 2, keyed=True)
    new = visit(parlour, key="key-Ana")
    ana.close()
    new.resolve_duplicate(move_here=True)
    assert code(new) == code(bo)


@pytest.mark.parametrize("opened_together", [False, True])
def test_four_terminals_with_one_key_fill_a_table(parlour, opened_together):
    early = [visit(parlour, key="key") for _ in range(3 * opened_together)]
    links = [visit(parlour, "Ana", key="key")]
    links[0].new_room("en")
    for name in ("Bo", "Cy", "Di"):
        link = early.pop() if early else visit(parlour, key="key")
        if not opened_together:
            link.resolve_duplicate(move_here=False)
        link.give_name(name)
        link.join(code(links[0]))
        links.append(link)
    start(links, "caractere")
    assert len({seat(link) for link in links}) == 4
    first = seat(links[0])
    for link in links:
        link.close()
    back = visit(parlour, key="key")
    assert (back.update().name, seat(back)) == ("Ana", first)


@pytest.mark.parametrize("act", ["password", "preference"])
def test_a_terminal_left_at_the_door_does_not_wipe_the_name_given_at_another(open_hub, act):
    parlour = open_hub(password="sesame")
    idle, busy = visit(parlour, key="key"), visit(parlour, key="key")
    busy.give_password("sesame")
    busy.give_name("Ana")
    busy.new_room("en")
    busy.close()
    idle.give_password("sesame") if act == "password" else idle.prefer("language", "fr")
    assert parlour.store.person_of("key").name == "Ana"


def test_a_waiting_terminal_does_not_bring_an_erased_profile_back(parlour):
    ana = visit(parlour, "Ana", key="key")
    waiting = visit(parlour, key="key")
    ana.erase_profile()
    back = visit(parlour, key="key")
    assert (stage(waiting), stage(back), back.update().name) == ("closed", "name", "")


def test_nothing_opens_before_the_password(open_hub):
    parlour = open_hub(password="sesame")
    ana = visit(parlour)
    ana.give_password("sesame")
    ana.give_name("Ana")
    ana.new_room("en")
    for link in (Blocking(parlour.session()), visit(parlour, code=code(ana))):
        for request in (link.give_name, link.join, link.new_room, link.show_room):
            with refused("too_late"):
                request(rejoin_code(ana))
        with refused("wrong_password"):
            link.give_password("Sesame")
        assert stage(link) == "password"


def test_the_password_is_remembered_for_a_key_until_it_changes(open_hub):
    ana = visit(open_hub(password="sesame"), key="key")
    ana.give_password("sesame")
    ana.give_name("Ana")
    ana.new_room("en")
    parlour = open_hub(password="sesame")
    assert [stage(visit(parlour, key=key)) for key in ("key", "other", None)] == ["room", *["password"] * 2]
    back = visit(open_hub(password="barley"), key="key")
    with refused("wrong_password"):
        back.give_password("sesame")
    back.give_password("barley")
    assert stage(back) == "room"
