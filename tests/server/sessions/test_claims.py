"""Getting a seat back without a key: by rejoin code, by knocking, or by name."""

import pytest

from engine.room.commands import Verb
from tests.server.daily.days import LISBON, daily, do_task
from tests.server.sessions.evening import (
    code,
    do,
    gather,
    notice,
    on_disk,
    play,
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

SPELLINGS = {
    "as shown": lambda text: text,
    "lower case with spaces": lambda text: f" {text.lower().replace('-', ' ')} ",
    "run together": lambda text: text.replace("-", ""),
    "with a phone's dashes": lambda text: text.replace("-", "–"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("place", ["name", "home", "claim"])
def test_a_rejoin_code_takes_the_seat_even_from_a_dead_connection(parlour, place, spelling):
    ana, bo, _ = to_the_secret(gather(parlour))
    before = ana.update()
    new = visit(parlour, None if place == "name" else "Ana", code(bo) if place == "claim" else "")
    assert stage(new) == place
    (new.give_name if place == "name" else new.join)(SPELLINGS[spelling](before.held[0].rejoin_code))
    assert (seat(new), room(new).game) == (before.room.you, before.room.game)
    assert (new.update().name, rejoin_code(new)) == ("Ana", before.held[0].rejoin_code)
    assert notice(ana) == "closed.moved"


def test_a_rejoin_code_is_stored_only_as_a_hash(parlour):
    (ana,) = gather(parlour, 1)
    secret, data = rejoin_code(ana)[7:], on_disk(parlour.folder)
    assert b"Ana" in data
    assert secret.encode() not in data and secret.replace("-", "").encode() not in data


def test_a_new_rejoin_code_cancels_the_old_one(parlour):
    (ana,) = gather(parlour, 1)
    old, own = rejoin_code(ana), seat(ana)
    ana.new_rejoin_code()
    with refused("wrong_rejoin_code"):
        visit(parlour, old)
    assert seat(visit(parlour, rejoin_code(ana))) == own


def test_a_keyless_player_gets_their_preferences_back_with_their_seat(open_hub):
    (ana,) = gather(open_hub(), 1)
    ana.prefer("language", "fr")
    assert visit(open_hub(), rejoin_code(ana)).update().preferences == {"language": "fr"}


def test_a_second_device_is_known_by_its_key_after_one_rejoin_code(parlour):
    ana, _ = gather(parlour, 2, keyed=True)
    own = seat(ana)
    visit(parlour, rejoin_code(ana), key="phone").close()
    for key in ("phone", "key-Ana"):
        assert seat(visit(parlour, key=key)) == own


def test_typing_a_friends_rejoin_code_does_not_cost_a_key_its_own_seat(parlour):
    ana, bo = gather(parlour, 2, keyed=True)
    own, friend = seat(ana), seat(bo)
    ana.go_home()
    ana.join(rejoin_code(bo))
    assert seat(ana) == friend
    ana.close()
    assert seat(visit(parlour, key="key-Ana")) == own


def test_whoever_takes_over_a_seat_gets_none_of_its_holders_other_rooms(parlour):
    (ana,) = gather(parlour, 1)
    private = code(ana)
    ana.go_home()
    ana.new_room("en")
    heir = visit(parlour, rejoin_code(ana))
    heir.go_home()
    assert private not in [one.code for one in heir.update().rooms]
    heir.join(private)
    assert stage(heir) == "claim"


def test_any_member_can_let_in_someone_who_knocks_and_the_room_is_told(parlour):
    ana, bo, cy = to_the_secret(gather(parlour))
    before = ana.update()
    ana.close()
    new = visit(parlour, "ana", code(bo))
    new.knock()
    assert (stage(new), room(new), new.update().chat) == ("knocking", None, ())
    (knock,) = cy.update().knocks
    cy.answer_knock(knock.number, let_in=True)
    assert (seat(new), room(new).game) == (before.room.you, before.room.game)
    assert told(bo)[-2:] == ["room.knock", "room.let_in"]
    with refused("too_late"):
        bo.answer_knock(knock.number, let_in=False)
    with refused("wrong_rejoin_code"):
        visit(parlour, before.held[0].rejoin_code)


def test_someone_turned_away_is_told_and_may_use_another_name(parlour):
    ana, bo = gather(parlour, 2)
    new = visit(parlour, "Bo", code(ana))
    new.knock()
    ana.answer_knock(ana.update().knocks[0].number, let_in=False)
    assert (stage(new), notice(new), ana.update().knocks) == ("claim", "notice.turned_away", ())
    with refused("name_taken"):
        new.give_name("ANA")
    new.give_name("Bo B")
    assert seat(new) not in (seat(ana), seat(bo))


def test_whoever_stops_knocking_on_a_room_that_has_emptied_is_offered_the_name(parlour):
    (dead,) = gather(parlour, 1)
    new = visit(parlour, "Ana", code(dead))
    new.knock()
    dead.close()
    assert stage(new) == "knocking"
    new.withdraw_knock()
    assert stage(new) == "claim" and new.update().claim.may_take


def test_the_name_of_a_player_with_a_key_is_not_free_even_in_an_empty_room(open_hub):
    (ana,) = gather(open_hub(), 1, keyed=True)
    new = visit(open_hub(), "Ana", code(ana))
    with refused("not_allowed"):
        new.take_name_back()


@pytest.mark.parametrize("why", ["a member has a device", "it holds a daily answer"])
def test_a_keyless_name_is_not_free_where_a_knock_can_be_answered_or_a_secret_is_kept(open_hub, why):
    parlour = open_hub()
    (ana,) = gather(parlour, 1)
    if why == "a member has a device":
        visit(parlour, "Bo", code(ana), key="key-Bo")
    else:
        daily(ana).switch_on(LISBON)
        do_task(ana)
    with refused("not_allowed"):
        visit(open_hub(), "Ana", code(ana)).take_name_back()


def test_a_bots_seat_cannot_be_claimed(parlour):
    (ana,) = start(gather(parlour, 1), bots=1)
    new = visit(parlour, room(ana).members[1].name, code(ana))
    with refused("not_allowed"):
        new.knock()
    ana.close()
    with refused("not_allowed"):
        new.take_name_back()


def test_an_all_keyless_room_comes_back_after_a_restart_with_no_codes(open_hub):
    parlour = open_hub()
    links = start(gather(parlour))
    play(parlour, links)
    seats, where = [seat(link) for link in links], code(links[0])
    parlour = open_hub()
    back = [visit(parlour, name, where) for name in ("Ana", "Bo", "Cy")]
    assert not back[0].update().claim.abandons_game
    back[0].take_name_back()
    for link in back[1:]:
        link.knock()
        back[0].answer_knock(back[0].update().knocks[0].number, let_in=True)
    assert [seat(link) for link in back] == seats
    do(back[0], Verb.REMATCH)
    play(parlour, back)
    assert room(back[0]).history["profiler"].games == 2


def test_taking_a_name_back_during_a_game_abandons_it_unseen(open_hub):
    ana, *_ = to_the_secret(gather(open_hub()))
    new = visit(open_hub(), "Ana", code(ana))
    assert new.update().claim.abandons_game
    new.take_name_back()
    assert (seat(new), room(new).stage, room(new).game) == (seat(ana), "lobby", None)
    assert "room.abandoned" in told(new)


@pytest.mark.parametrize("keyed", [False, True])
def test_kept_out_stays_out(open_hub, keyed):
    ana, bo = gather(open_hub(), 2, keyed=keyed)
    where, his_code = code(ana), rejoin_code(bo)
    do(ana, Verb.KEEP_OUT, seat(bo))
    assert (stage(bo), notice(bo), bo.update().rooms) == ("home", "notice.removed", ())
    bo.give_name("Someone new")
    for text in (where, his_code):
        with refused("kept_out"):
            bo.join(text)
    parlour = open_hub()
    back = visit(parlour, code=where, key="key-Bo") if keyed else visit(parlour, "Bo", where)
    assert (stage(back), notice(back)) == ("home", "refusal.kept_out")


def test_a_key_that_is_kept_out_cannot_borrow_a_seat(parlour):
    ana, bo, cy = gather(parlour, keyed=True)
    do(ana, Verb.KEEP_OUT, seat(bo))
    with refused("kept_out"):
        bo.join(rejoin_code(cy))


def test_keeping_someone_out_ends_their_knock(parlour):
    ana, bo = gather(parlour, 2)
    new = visit(parlour, "Bo", code(ana))
    new.knock()
    do(ana, Verb.KEEP_OUT, seat(bo))
    assert (stage(new), notice(new), ana.update().knocks) == ("home", "refusal.kept_out", ())


def test_someone_merely_removed_comes_back_by_name_unless_the_room_is_locked(parlour):
    ana, bo = gather(parlour, 2)
    own = seat(bo)
    do(ana, Verb.REMOVE, own)
    do(ana, Verb.LOCK)
    for name in ("Bo", "Cy"):
        assert notice(visit(parlour, name, code(ana))) == "refusal.room_locked"
    do(ana, Verb.UNLOCK)
    assert seat(visit(parlour, "Bo", code(ana))) == own
