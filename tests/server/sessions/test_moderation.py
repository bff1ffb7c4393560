"""Muting, reporting, keeping out, the guarded door and a new code."""

import asyncio

import pytest

from engine.actions import Refusal
from engine.room.commands import Verb, WriteCard
from server.sessions.moderation import REPORTS_A_DAY
from server.store import reports, tables
from tests.inprocess import Blocking
from tests.server.scrapbook.book import book, kept, one_kept, to_a_reveal
from tests.server.sessions.evening import (
    code,
    do,
    failing_disk,
    gather,
    notice,
    on_disk,
    play,
    refused,
    rejoin_code,
    room,
    saved,
    seat,
    stage,
    start,
    to_the_secret,
    told,
    visit,
)
from tests.server.sessions.test_races import SlowWriter
from tui.keys import bindings
from tui.model.moderation import Reportable

DAY = 86_400


def tools(link):
    return Blocking(link.moderation)


def said(link):
    return [line.said for line in link.update().chat if line.seat]


def report(link, author, text):
    tools(link).report(next(one for one in tools(link).reportable(author) if one.text == text))


def stored_reports(parlour):
    return reports.kept(parlour.store, parlour.clock.date())


def with_cy_kept_out(parlour, *, keyed=True):
    ana, bo, cy = gather(parlour, keyed=keyed)
    do(ana, Verb.KEEP_OUT, seat(cy))
    return ana, bo, cy


def test_a_mute_hides_chat_reactions_and_new_names_from_one_player_and_outlasts_a_restart(parlour, open_hub):
    ana, bo, cy = gather(parlour, keyed=True)
    cy.say("early")
    tools(bo).mute(seat(cy), muted=True)
    cy.say("rude")
    ana.say("kind")
    for link, reaction in ((cy, "ouch"), (cy, "wow"), (ana, "wow")):
        link.react(reaction)
    cy.give_name("Ruder")
    assert (said(bo), said(ana), said(cy)) == (["kind"], *[["early", "rude", "kind"]] * 2)
    assert [(one.reaction, one.count) for one in bo.update().bursts] == [("wow", 1)]
    assert [(one.reaction, one.count) for one in ana.update().bursts] == [("ouch", 1), ("wow", 2)]
    assert "room.renamed" in set(told(ana)) - set(told(bo))

    parlour = open_hub()
    bo, cy = visit(parlour, key="key-Bo"), visit(parlour, key="key-Cy")
    cy.say("again")
    assert said(bo) == []
    tools(bo).mute(seat(cy), muted=False)
    assert said(bo) == ["again"]


def test_a_report_stores_that_line_alone_for_30_days_even_if_the_room_is_deleted(parlour):
    ana, bo, _ = gather(parlour, keyed=True)
    room_code = code(ana)
    ana.say("harmless chatter")
    ana.say("something vile")
    tools(bo).mute(seat(ana), muted=True)
    report(bo, seat(ana), "something vile")
    do(ana, Verb.DELETE)
    (one,) = stored_reports(parlour)
    assert (one.code, one.complaint.kind, one.complaint.author) == (room_code, "line", "Ana")
    assert one.complaint.people == [parlour.store.person_of("key-Ana").id]
    assert b"harmless chatter" not in on_disk(parlour.folder)
    for days, stored in ((29, True), (31, False)):
        parlour.clock.set_forward = days * DAY
        parlour.hub.expiry.sweep()
        assert (b"something vile" in on_disk(parlour.folder)) == stored


def test_only_what_was_written_and_shown_can_be_reported(parlour):
    ana, bo = gather(parlour, 2)
    bo.say("before Cy came")
    bo.send(WriteCard("melo", "Who is a surprise?"))
    cy = visit(parlour, "Cy", code(ana))
    assert [one.text for one in tools(cy).reportable(seat(bo))] == ["Bo"]
    assert [one.kind for one in tools(ana).reportable(seat(bo))] == ["name", "line", "card"]
    for made_up in (*tools(ana).reportable(seat(bo))[1:], Reportable(seat(bo), "name", "Vile")):
        with refused("too_late"):
            tools(cy).report(made_up)
    assert stored_reports(parlour) == []


@pytest.mark.parametrize("keyed", [True, False])
def test_reports_are_limited_for_each_person_through_a_restart(open_hub, keyed):
    parlour = open_hub(max_chat_per_minute=1000)
    ana, bo = gather(parlour, 2, keyed=keyed)
    for number in range(REPORTS_A_DAY):
        ana.say(f"line {number}")
        report(bo, seat(ana), f"line {number}")
    with refused("reported_already"):
        report(bo, seat(ana), "line 0")
    parlour = open_hub()
    bo = visit(parlour, code=rejoin_code(bo), key="key-Bo" if keyed else None)
    with refused("too_many_reports"):
        report(bo, seat(ana), "Ana")
    report(visit(parlour, "Cy", code(bo), key="key-Cy"), seat(ana), "Ana")
    parlour.clock.set_forward = DAY + 1
    report(bo, seat(ana), "Ana")


def test_keeping_someone_out_refuses_all_their_devices_even_after_they_have_left(parlour):
    ana, _, cy = gather(parlour, keyed=True)
    cy_seat, way_back = seat(cy), cy.new_way_back()
    cy.make_link()
    phone = visit(parlour, code=cy.update().link_code, key="phone")
    do(phone, Verb.LEAVE)
    phone.close()
    do(ana, Verb.KEEP_OUT, cy_seat)
    visit(parlour, code=way_back, key="tablet").close()
    for key in ("key-Cy", "phone", "tablet"):
        assert notice(visit(parlour, code=code(ana), key=key)) == "refusal.kept_out"


def test_the_host_removes_the_cards_of_someone_kept_out_even_from_the_game_under_way(parlour):
    ana, bo, cy, di = gather(parlour, 4)
    di.write_cards(tuple(WriteCard("melo", f"Who is vile {n}?") for n in range(12)))
    bo.send(WriteCard("melo", "Who hums?"))
    offender, vile = seat(di), {own.card.id for own in room(di).own_cards}
    start([ana, bo, cy, di], "caractere", bots=1)
    with refused("too_late"):
        tools(ana).remove_writings(offender)
    do(ana, Verb.KEEP_OUT, offender)
    with refused("not_allowed"):
        tools(bo).remove_writings(offender)
    assert tools(ana).writings(offender) == ((offender,), 12)
    tools(ana).remove_writings(offender)
    shown = set(saved(parlour, code(ana)).match.state.drawn)
    play(parlour, [ana, bo, cy])
    after = saved(parlour, code(ana))
    (kept,) = after.memory.own_cards
    assert kept.card.id in after.match.state.drawn
    assert vile & set(after.match.state.drawn) <= shown


def test_an_erased_profile_s_cards_do_not_come_up_later_in_the_game_under_way(parlour):
    ana, bo, cy, di = gather(parlour, 4)
    di.write_cards(tuple(WriteCard("melo", f"Who knows my secret {n}?") for n in range(12)))
    theirs = {own.card.id for own in room(di).own_cards}
    start([ana, bo, cy, di], "caractere", bots=1)
    di.go_home()
    di.erase_profile()
    shown = set(saved(parlour, code(ana)).match.state.drawn)
    play(parlour, [ana, bo, cy])
    assert theirs & set(saved(parlour, code(ana)).match.state.drawn) <= shown


def test_their_moments_go_too_and_other_peoples_stay(parlour):
    links = ana, bo, _, _ = gather(parlour, 4)
    offender = seat(ana)
    book(bo).keep(to_a_reveal(parlour, start(links, "caractere")))
    book(bo).keep(to_a_reveal(parlour, links))
    do(ana, Verb.HAND_OVER, seat(bo))
    do(bo, Verb.KEEP_OUT, offender)
    assert sorted(moment.subject for moment in kept(bo)) == [offender, seat(bo)]
    tools(bo).remove_writings(offender)
    assert [moment.subject for moment in kept(bo)] == [seat(bo)]


@pytest.mark.parametrize("key", ["fresh", None])
def test_a_newcomer_then_knocks_and_is_no_member_until_let_in(parlour, key):
    ana, bo, _ = with_cy_kept_out(parlour)
    di = visit(parlour, "Di", code(ana), key)
    assert (stage(di), di.update().room, di.update().claim.may_take) == ("claim", None, False)
    di.knock()
    bo.answer_knock(bo.update().knocks[0].number, let_in=False)
    assert (stage(di), notice(di)) == ("claim", "notice.turned_away")
    di.knock()
    assert "Di" not in room(ana).names.values()
    ana.answer_knock(ana.update().knocks[0].number, let_in=True)
    assert not room(ana).member(seat(di)).away
    way_in, was = code(ana) if key else rejoin_code(di), seat(di)
    di.close()
    assert seat(visit(parlour, code=way_in, key=key)) == was


def test_a_newcomers_knock_waits_through_a_restart(parlour, open_hub):
    ana, _, _ = with_cy_kept_out(parlour)
    di = visit(parlour, "Di", code(ana))
    di.knock()
    parlour = open_hub()
    di, ana = visit(parlour, code=di.update().knock_code), visit(parlour, key="key-Ana")
    assert stage(di) == "knocking"
    ana.answer_knock(ana.update().knocks[0].number, let_in=True)
    assert room(di).names[seat(di)] == "Di"


def test_neither_a_known_name_nor_a_shared_screen_gets_round_the_guarded_door(parlour):
    ana, bo, _ = with_cy_kept_out(parlour, keyed=False)
    room_code = code(ana)
    do(bo, Verb.LEAVE)
    as_bo = visit(parlour, "Bo", room_code)
    assert stage(as_bo) == "claim"
    as_bo.give_name("Zed")
    assert (stage(as_bo), as_bo.update().claim.name) == ("claim", "Zed")
    assert notice(visit(parlour, code=room_code, screen=True)) == "refusal.room_guarded"
    ana.close()
    with refused("not_allowed"):
        visit(parlour, "Ana", room_code).take_name_back()


def test_the_host_opens_the_door_again(parlour):
    ana, bo, cy = with_cy_kept_out(parlour)
    di = visit(parlour, "Di", code(ana))
    di.knock()
    with refused("not_allowed"):
        tools(bo).open_door()
    tools(ana).open_door()
    assert (stage(di), di.update().claim.guarded, ana.update().knocks) == ("claim", False, ())
    di.give_name("Di")
    assert stage(di) == stage(visit(parlour, "Ed", code(ana))) == "room"
    with refused("kept_out"):
        cy.join(code(ana))


def test_a_new_code_carries_every_row_and_the_game_goes_on(parlour):
    links = ana, bo, _ = gather(parlour, keyed=True)
    one_kept(parlour, links, "profiler")
    do(ana, Verb.CLOSE)
    to_the_secret(links)
    old, game = code(ana), room(ana).game
    report(bo, seat(ana), "Ana")

    def counts(room_code):
        named = (table.name for table in tables.TABLES if "code" in table.columns)
        named = (name for name in named if name != "former_codes")
        return [
            parlour.store.rows(f"SELECT count(*) FROM {name} WHERE code = ?", room_code) for name in named
        ]

    before = counts(old)
    with refused("not_allowed"):
        tools(bo).replace_code()
    with failing_disk(parlour), refused("not_saved"):
        tools(ana).replace_code()
    assert list(parlour.hub.rooms) == [code(ana)] == [old]
    tools(ana).replace_code()
    assert list(parlour.hub.rooms) == [code(bo)] != [old]
    assert (counts(code(ana)), counts(old), room(ana).game) == (before, counts("BBBBBB"), game)
    assert len(kept(bo)) == 1
    play(parlour, links)
    assert saved(parlour, code(ana)).match.over


@pytest.mark.parametrize("restart", [False, True])
def test_old_ways_back_lead_members_in_and_nobody_else(parlour, open_hub, restart):
    ana, bo, cy = gather(parlour, keyed=True)
    di, ed = visit(parlour, "Di", code(ana)), visit(parlour, "Ed", code(ana))
    old, dis, eds, di_seat = code(ana), rejoin_code(di), rejoin_code(ed), seat(di)
    do(ana, Verb.KEEP_OUT, seat(cy))
    do(ana, Verb.REMOVE, seat(ed))
    for link in (bo, cy, di):
        link.close()
    tools(ana).replace_code()
    tools(ana).replace_code()
    new = code(ana)
    parlour = open_hub() if restart else parlour
    assert code(visit(parlour, code=old, key="key-Bo", resuming=True)) == new
    assert seat(visit(parlour, code=dis)) == di_seat
    outsiders = [
        visit(parlour, "Zed", old),
        visit(parlour, code=old, key="key-Cy"),
        visit(parlour, code=old, screen=True),
    ]
    assert [notice(one) for one in outsiders] == ["refusal.wrong_room_code"] * 3
    outsiders += [ed, visit(parlour, "Ed", eds)]
    assert [one for one in outsiders if new in repr(one.update())] == []


def test_a_new_code_keeps_codes_on_show_and_is_never_shown_to_screens_or_knockers(parlour):
    ana, bo = gather(parlour, 2)
    outside = [
        visit(parlour, code=code(ana), screen=True),
        visit(parlour, "Bo", code(ana)),
        visit(parlour, "TV"),
    ]
    outside[1].knock()
    outside[2].show_room(code(ana))
    shown, bos, bo_seat = [], rejoin_code(bo), seat(bo)
    for one in outside:
        one.listen(lambda one=one: shown.append(repr(one.update())))
    bo.make_link(bo_seat)
    tools(ana).replace_code()
    assert [notice(one) for one in outside] == ["notice.code_replaced"] * 3
    assert shown and code(ana) not in "".join(shown)
    assert (rejoin_code(bo), ana.update().knocks) == (bos, ())
    assert seat(visit(parlour, code=bo.update().link_code, key="phone")) == bo_seat


@pytest.mark.parametrize("request_name", ["join", "show_room"])
async def test_the_old_code_is_dead_even_to_someone_who_gave_it_while_the_new_one_was_being_stored(
    parlour, request_name
):
    (ana,), stranger = gather(parlour, 1), visit(parlour, "Zed")
    parlour.use_writer(disk := SlowWriter())
    old, replacing = code(ana), asyncio.ensure_future(ana.moderation.replace_code())
    while not disk.waiting:
        await asyncio.sleep(0)
    coming = asyncio.ensure_future(getattr(stranger.link, request_name)(old))
    while parlour.hub.rooms[old].holds < 2:
        await asyncio.sleep(0)
    disk.finish_one()
    await replacing
    with pytest.raises(Refusal, match="wrong_room_code"):
        await coming
    await parlour.hub.settled()
    assert (stage(stranger), list(parlour.hub.rooms)) == ("home", [code(ana)])


def test_home_shows_the_operators_notice_and_contact_as_text(open_hub):
    parlour = open_hub(notice="No [b]insults[/b]\x1b{0}", contact="help@example.org")
    text = parlour.arrive("Ana").text
    assert "No [b]insults[/b]{0}" in text and "this server: help@example.org" in text


def test_the_hosts_tools_have_keys_in_the_fullest_menu(parlour, monkeypatch):
    # So that posts are offered, as on a real server.
    monkeypatch.setattr(type(parlour.hub.outbox), "running", True)
    ana, bo = parlour.gather("Ana", "Bo")
    do(Blocking(ana.link), Verb.KEEP_OUT, bo.room.you)
    page = ana.type("mr").page
    assert {"posts", "open_door", "replace_code"} <= set(bindings(page))
    assert set(bindings(page)) == {choice.id for choice in page.choices}
