"""One person on any device: linking, borrowing, signing out, the way back, and a knock that waits."""

import pytest

from engine.room.commands import Command, Verb, WriteCard
from server.store.store import NotSaved
from tests.server.sessions.evening import (
    code,
    do,
    failing_disk,
    gather,
    notice,
    on_disk,
    refused,
    rejoin_code,
    room,
    seat,
    stage,
    to_the_secret,
    told,
    visit,
)

DAY = 86_400


def link_code(link, whose=None):
    link.make_link(whose or (seat(link) if room(link) else None))
    return link.update().link_code


def browser(parlour, cookie, where="", tab="1", name=None, **options):
    return visit(parlour, name, where, key=cookie, tab=tab, **options)


def others(link):
    return [one for one in link.devices() if not one.this]


def test_a_linked_device_is_the_same_person_in_every_room_and_with_their_settings(open_hub):
    parlour = open_hub()
    ana, _ = gather(parlour, 2, keyed=True)
    first = code(ana)
    ana.prefer("theme", "light")
    ana.go_home()
    ana.new_room("en")
    phone = browser(parlour, "phone", link_code(ana))
    assert (seat(phone), notice(ana)) == ("s1", "closed.moved")
    phone = browser(open_hub(), "phone", first)
    assert (seat(phone), phone.update().preferences) == ("s1", {"theme": "light"})
    assert [(one.kind, one.this) for one in phone.devices()] == [("browser", True), ("ssh", False)]


@pytest.mark.parametrize("spent", ["used", "old", "restart"])
def test_a_link_works_once_and_briefly_and_then_only_leads_to_its_room(open_hub, spent):
    parlour = open_hub()
    ana, _ = gather(parlour, 2, keyed=True)
    where, link = code(ana), link_code(ana)
    if spent == "used":
        browser(parlour, "phone", link)
    elif spent == "old":
        parlour.clock.advance(602)
        assert not ana.update().link_code
    else:
        parlour = open_hub()
    omar = browser(parlour, "laptop", link)
    assert (stage(omar), notice(omar)) == ("name", "notice.stale_link")
    omar.give_name("Omar")
    assert (code(omar), seat(omar)) == (where, "s3")


@pytest.mark.parametrize("by", [link_code, rejoin_code])
def test_a_borrowed_browser_has_the_seat_for_that_tab_only(parlour, by):
    ana, *_ = to_the_secret(gather(parlour, keyed=True))
    where = code(ana)
    laptop = browser(parlour, "omars", by(ana), keeping="borrowed")
    assert room(laptop).game.round.target and not rejoin_code(laptop)
    for request in (laptop.new_way_back, laptop.new_rejoin_code, lambda: laptop.make_link("s1")):
        with refused("not_allowed"):
            request()
    laptop.close()
    reloaded = browser(parlour, "omars", where, resuming=True)
    assert (seat(reloaded), reloaded.update().name) == ("s1", "Ana")
    reloaded.close()
    omar = browser(parlour, "omars", where, tab="2", name="Omar")
    assert seat(omar) == "s4" and not room(omar).game.round.target


def test_a_borrowed_terminal_forgets_the_seat_with_its_connection(parlour):
    ana, _ = gather(parlour, 2, keyed=True)
    laptop = visit(parlour, link_code(ana), key="omars", keeping="borrowed")
    assert seat(laptop) == "s1"
    laptop.close()
    assert stage(visit(parlour, key="omars")) == "name"


def test_a_borrowed_terminal_that_loses_its_seat_is_not_left_on_a_home_that_leads_nowhere(parlour):
    ana, bo = gather(parlour, 2, keyed=True)
    laptop = visit(parlour, link_code(bo), key="omars", keeping="borrowed")
    do(ana, Verb.REMOVE, "s2")
    assert (stage(laptop), notice(laptop)) == ("closed", "notice.removed")


@pytest.mark.parametrize("keeping", ["mine", "borrowed"])
@pytest.mark.parametrize("by", [link_code, rejoin_code])
def test_signing_a_device_out_cuts_it_off_at_once_and_erases_nothing(open_hub, by, keeping):
    parlour = open_hub()
    ana, bo, _ = to_the_secret(gather(parlour, keyed=True))
    where = code(ana)
    laptop = browser(parlour, "laptop", by(ana), keeping=keeping)
    ana = browser(parlour, "key-Ana", resuming=True)
    (listed,) = others(ana)
    ana.sign_out(listed.id)
    assert room(laptop) is None and not others(ana)
    assert room(bo).names["s1"] == "Ana"
    parlour = open_hub()
    back = room(browser(parlour, "laptop", where))
    assert back is None
    assert room(visit(parlour, key="key-Ana")).game.round.target


def test_a_device_that_came_to_a_seat_later_cannot_sign_out_an_earlier_one(parlour):
    ana, _ = gather(parlour, 2, keyed=True)
    assert not others(browser(parlour, "laptop", rejoin_code(ana)))


@pytest.mark.parametrize("eraser", ["key-Ana", "phone"])
def test_erasing_from_either_device_erases_it_all(parlour, eraser):
    ana, bo = gather(parlour, 2, keyed=True)
    ana.give_name("Anastasia")
    ana.send(WriteCard("melo", "Who hums in lifts?"))
    browser(parlour, "lent", link_code(ana), keeping="borrowed")
    ana = visit(parlour, key="key-Ana")
    browser(parlour, "phone", link_code(ana)).close()
    links = {key: browser(parlour, key, resuming=True) for key in ("key-Ana", "phone")}
    links[eraser].erase_profile()
    assert sorted(map(notice, links.values())) == ["closed.erased", "closed.erased_elsewhere"]
    assert [member.name for member in room(bo).members] == ["Bo"]
    parlour.store.rebuild()
    assert b"Anastasia" not in on_disk(parlour.folder) and b"hums" not in on_disk(parlour.folder)
    assert {stage(browser(parlour, key)) for key in (*links, "lent")} == {"name"}


@pytest.mark.parametrize(("keeping", "rooms"), [("both_mine", 2), ("mine", 1)])
def test_a_device_with_an_owner_says_so_and_can_bring_their_rooms(open_hub, keeping, rooms):
    parlour = open_hub()
    (ana,) = gather(parlour, 1, keyed=True)
    safari = browser(parlour, "safari", name="Annie")
    safari.new_room("en")
    safari.close()
    safari = browser(parlour, "safari", link_code(ana), keeping=None)
    assert (safari.update().offer.name, safari.update().offer.owner) == ("Ana", "Annie")
    safari.accept_link(keeping)
    assert len(browser(open_hub(), "safari", tab="2", resuming=True).update().rooms) == rooms


def test_guests_play_on_when_their_devices_owner_links_a_phone(parlour):
    laptop = browser(parlour, "laptop", name="Ana")
    laptop.new_room("en")
    where = code(laptop)
    laptop.send(Command(Verb.ADD_PLAYER, name="Jo"))
    phone = browser(parlour, "phone", link_code(laptop, "s1"))
    assert (phone.client.seats, laptop.client.seats) == (("s1",), ("s2",))
    laptop.close()
    assert seat(browser(parlour, "laptop", where, resuming=True)) == "s2"


def test_the_way_back_outlasts_lost_cookies_is_stored_as_a_hash_and_can_be_replaced(open_hub):
    parlour = open_hub()
    ana, _ = gather(parlour, 2, keyed=True)
    old = ana.new_way_back()
    assert ana.update().way_back_state == "kept" and old.encode() not in on_disk(parlour.folder)
    parlour = open_hub()
    fresh = browser(parlour, "new cookie", old)
    assert seat(fresh) == "s1"
    new = fresh.new_way_back()
    assert stage(browser(parlour, "third", old)) == "name"
    assert seat(browser(parlour, "fourth", new)) == "s1"


def test_linking_leaves_the_rejoin_code_as_it_was(parlour):
    ana, _ = gather(parlour, 2, keyed=True)
    noted = rejoin_code(ana)
    browser(parlour, "phone", link_code(ana))
    assert seat(visit(parlour, noted)) == "s1"


def knocked_on_an_empty_room(open_hub, key):
    ana, _ = gather(open_hub(), 2, keyed=True)
    knocker = visit(open_hub(), "Bo", code(ana), key=key)
    knocker.knock()
    return code(ana), knocker.update().knock_code


@pytest.mark.parametrize("key", ["new", None])
@pytest.mark.parametrize("answers", ["key-Ana", "key-Bo"])
def test_a_knock_waits_through_restarts_until_someone_answers(open_hub, key, answers):
    where, noted = knocked_on_an_empty_room(open_hub, key)

    def come_back(parlour):
        return visit(parlour, code=where, key=key) if key else visit(parlour, noted)

    parlour = open_hub()
    parlour.clock.time += 6 * DAY
    assert stage(come_back(parlour)) == "knocking"
    member = browser(open_hub(), answers, resuming=True)
    assert [one.waiting for one in member.update().rooms] == ["knock"]
    member.join(where)
    member.answer_knock(member.update().knocks[0].number, let_in=True)
    assert seat(come_back(open_hub())) == "s2"


def test_a_knock_lapses_after_a_week(open_hub):
    where, _ = knocked_on_an_empty_room(open_hub, "new")
    parlour = open_hub()
    parlour.clock.time += 7 * DAY
    assert stage(visit(parlour, code=where, key="new")) == "claim"
    assert not visit(parlour, key="key-Ana").update().knocks


@pytest.mark.parametrize("key", ["impostor", None])
def test_whoever_had_the_seat_is_told_of_a_knock_that_was_let_in_and_can_undo_it(parlour, key):
    ana, bo = gather(parlour, 2, keyed=True)
    where, noted = code(ana), rejoin_code(bo)
    bo.go_home()
    impostor = visit(parlour, "Bo", where, key=key)
    impostor.knock()
    ana.answer_knock(1, let_in=True)
    its_code = rejoin_code(impostor)
    assert seat(impostor) == "s2" and not impostor.update().let_in
    assert bo.update().rooms[0].waiting == "let_in"
    bo.join(where)
    bo.review_knock(bo.update().let_in[0].number, undo=True)
    assert told(ana)[-1] == "room.knock_undone"
    if key:
        assert stage(visit(parlour, code=where, key=key)) == "claim"
    else:
        with refused("wrong_rejoin_code"):
            visit(parlour, its_code)
    assert seat(visit(parlour, noted)) == "s2"


def let_in_as_bo(parlour, ana, key):
    knocker = visit(parlour, "Bo", code(ana), key=key)
    knocker.knock()
    ana.answer_knock(knocker.update().knock, let_in=True)
    return knocker


def test_undoing_a_knock_voids_the_knockers_link_and_no_later_undoing_brings_their_code_back(parlour):
    ana, bo = gather(parlour, 2, keyed=True)
    impostor = let_in_as_bo(parlour, ana, None)
    ways_in = rejoin_code(impostor), link_code(impostor)
    let_in_as_bo(parlour, ana, "accomplice")
    bo = visit(parlour, key="key-Bo")
    while bo.update().let_in:
        bo.review_knock(bo.update().let_in[0].number, undo=True)
    for way_in in ways_in:
        with refused("wrong_rejoin_code"):
            visit(parlour, way_in)


def test_bringing_two_profiles_together_keeps_the_way_back_and_the_right_to_undo_a_knock(parlour):
    ana, bo = gather(parlour, 2, keyed=True)
    saved = bo.new_way_back()
    let_in_as_bo(parlour, ana, "impostor")
    phone = browser(parlour, "phone", name="Bobby")
    assert visit(parlour, code=link_code(phone), key="key-Bo", keeping=None).update().offer.owner == "Bo"
    visit(parlour, code=phone.update().link_code, key="key-Bo", keeping="both_mine")
    assert browser(parlour, "new cookie", saved).update().let_in


@pytest.mark.parametrize("key", ["impostor", None])
def test_whoever_was_let_in_cannot_erase_the_seat_while_its_owner_may_undo_that(parlour, key):
    ana, bo = gather(parlour, 2, keyed=True)
    bo.send(WriteCard("melo", "Who hums in lifts?"))
    impostor = let_in_as_bo(parlour, ana, key)
    impostor.go_home()
    impostor.erase_profile()
    assert notice(impostor) == "closed.erased_but_seat"
    bo = visit(parlour, key="key-Bo")
    assert bo.update().let_in and room(bo).own_card_count == 1


def bo_knocks_after_losing_his_cookies(parlour):
    ana, bo = gather(parlour, 2, keyed=True)
    bo.close()
    bo = let_in_as_bo(parlour, ana, "new cookie")
    bo.go_home()
    return ana, bo


def names_stored(parlour):
    return {name for (name,) in parlour.store.rows("SELECT name FROM people")}


@pytest.mark.parametrize("days", [0, 30])
def test_erasing_after_a_knock_takes_the_seat_and_the_lost_profile_once_it_cannot_be_undone(parlour, days):
    ana, bo = bo_knocks_after_losing_his_cookies(parlour)
    parlour.clock.time += days * DAY
    bo.erase_profile()
    for wait in () if days else (29, 1):
        assert names_stored(parlour) == {"Ana", "Bo"}
        parlour.clock.time += wait * DAY
        parlour.hub.expiry.sweep()
    assert names_stored(parlour) == {"Ana"} == {member.name for member in room(ana).members}


def test_an_erasure_that_waits_is_called_off_if_the_earlier_device_comes_back(parlour):
    ana, impostor = bo_knocks_after_losing_his_cookies(parlour)
    impostor.erase_profile()
    visit(parlour, code=code(ana), key="key-Bo").close()
    parlour.clock.time += 31 * DAY
    parlour.hub.expiry.sweep()
    assert names_stored(parlour) == {"Ana", "Bo"} == {member.name for member in room(ana).members}


def test_erasing_a_seat_leaves_an_earlier_profile_that_has_other_rooms(parlour):
    _, bo = bo_knocks_after_losing_his_cookies(parlour)
    earlier = visit(parlour, key="key-Bo")
    earlier.go_home()
    earlier.new_room("en")
    parlour.clock.time += 30 * DAY
    bo.erase_profile()
    assert names_stored(parlour) == {"Ana", "Bo"}


def test_a_device_that_comes_in_while_its_person_is_being_erased_goes_too(parlour, monkeypatch):
    ana, bo = gather(parlour, 2, keyed=True)
    browser(parlour, "phone", link_code(bo)).go_home()
    erase, late = parlour.hub.people.erase, []

    async def slowly(account):
        late.append(browser(parlour, "phone", code(ana)))
        assert seat(late[0])
        await erase(account)

    monkeypatch.setattr(parlour.hub.people, "erase", slowly)
    browser(parlour, "key-Bo", resuming=True).erase_profile()
    assert notice(late[0]) == "closed.erased_elsewhere"
    assert [member.name for member in room(ana).members] == ["Ana"]


def test_a_link_is_not_spent_by_a_try_that_could_not_be_saved(parlour):
    ana, _ = gather(parlour, 2, keyed=True)
    phone = browser(parlour, "phone", link_code(ana), keeping=None)
    with failing_disk(parlour), pytest.raises(NotSaved):
        phone.accept_link("mine")
    phone.accept_link("mine")
    assert seat(phone) == "s1"


def test_the_bare_address_leads_to_a_game_or_an_only_room_and_otherwise_home(parlour):
    ana, bo = gather(parlour, 2, keyed=True)
    first = code(ana)

    def arrives():
        parlour.hub.sessions[-1].close()
        return room(visit(parlour, key="key-Bo"))

    assert arrives().code == first
    bo = parlour.hub.sessions[-1]
    bo.close()
    bo = browser(parlour, "key-Bo", resuming=True)
    bo.new_room("en")
    assert arrives() is None
    do(ana, Verb.ADD_BOT)
    do(ana, Verb.START)
    assert arrives().code == first


def test_home_follows_who_is_in_each_room(parlour):
    ana, bo = gather(parlour, 2, keyed=True)
    do(ana, Verb.NAME_ROOM, name="The Lisbon lot")
    bo.go_home()
    seen = []
    bo.listen(lambda: seen.append([(one.name, one.here) for one in bo.update().rooms]))
    assert bo.update().rooms[0].here == ("Ana",)
    ana.close()
    assert seen[-1] == [("The Lisbon lot", ())]


@pytest.mark.parametrize(
    "form",
    [
        "https://play.example.org/{code}",
        "(http://192.0.2.7:8222/{code}).",
        "“play.example.org/{code}”",
        "{code}!",
        " ssh -p 2222 {code}@play.example.org ",
        "https://bcdfgh.example.org/{code}\nssh {code}@play.example.org",
    ],
)
def test_any_form_of_the_invitation_works_as_a_code_or_a_name(parlour, form):
    (ana,) = gather(parlour, 1)
    typed = form.format(code=code(ana))
    bo = visit(parlour, "Bo")
    bo.join(typed)
    cy = visit(parlour, typed)
    assert (stage(cy), cy.update().name) == ("name", "")
    cy.give_name("Cy")
    assert code(bo) == code(cy) == code(ana)


def test_a_private_link_can_be_pasted_where_its_code_is_asked_for(parlour):
    (ana,) = gather(parlour, 1)
    assert seat(visit(parlour, f"https://play.example.org/{code(ana)}#{rejoin_code(ana)}.")) == "s1"


def test_a_name_and_settings_chosen_on_home_outlast_a_restart(open_hub):
    ana = visit(open_hub(), "Ana", key="key")
    ana.prefer("theme", "light")
    ana.prefer("motion", "less")
    ana.prefer("motion", "")
    back = visit(open_hub(), key="key").update()
    assert (back.name, back.preferences) == ("Ana", {"theme": "light"})


def test_a_new_name_can_be_taken_to_every_room_in_which_it_is_free(parlour):
    ana, bo = gather(parlour, 2, keyed=True)
    taken = code(ana)
    ana.go_home()
    ana.new_room("en")
    ana.go_home()
    ana.give_name("Bo")
    assert ana.rename_in_rooms() == (taken,)
    assert sorted(one.names for one in ana.update().rooms) == [("Ana", "Bo"), ("Bo",)] and room(bo)


def test_whoever_is_let_in_as_the_host_cannot_delete_the_room_while_that_can_be_undone(parlour):
    ana, bo = gather(parlour, 2, keyed=True)
    knocker = visit(parlour, "Ana", code(ana), key="new")
    knocker.knock()
    bo.answer_knock(1, let_in=True)
    with refused("knock_unconfirmed"):
        do(knocker, Verb.DELETE)
    parlour.clock.set_forward += 30 * DAY
    do(knocker, Verb.DELETE)
    assert parlour.store.count() == 0


def test_a_borrowed_terminal_is_listed_while_it_is_connected_and_can_be_signed_out(parlour):
    ana, _ = gather(parlour, 2, keyed=True)
    laptop = visit(parlour, link_code(ana), key="omars", keeping="borrowed")
    ana = browser(parlour, "key-Ana", resuming=True)
    (listed,) = others(ana)
    assert listed.borrowed
    ana.sign_out(listed.id)
    assert notice(laptop) == "closed.signed_out" and not others(ana)


def test_a_borrowed_tab_opens_no_room_in_its_borrowers_name(parlour):
    (ana,) = gather(parlour, 1, keyed=True)
    laptop = browser(parlour, "omars", link_code(ana), keeping="borrowed")
    laptop.go_home()
    with refused("only_borrowed"):
        laptop.new_room("en")


@pytest.mark.parametrize("both", [False, True])
def test_bringing_two_profiles_together_says_if_a_saved_way_back_would_go(parlour, both):
    (ana,) = gather(parlour, 1, keyed=True)
    safari = browser(parlour, "safari", name="Annie")
    safari.new_room("en")
    for link in (safari, ana)[: 1 + both]:
        link.new_way_back()
    safari.close()
    assert browser(parlour, "safari", link_code(ana), keeping=None).update().offer.two_ways_back == both
