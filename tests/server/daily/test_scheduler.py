import gc
import weakref
from contextlib import closing
from dataclasses import replace

import pytest

from engine.daily.playing import Move
from server.store.database import SERVER_DATABASE, read_only
from server.store.pages import records
from server.store.salvage import salvage
from tests.server.daily.days import LISBON, daily, do_task, instant, seat, seen, set_date, stored, wake_at
from tests.server.sessions.evening import code, failing_disk, gather, on_disk, refused, visit

MONDAY, DAY = instant("2027-01-18 09:00"), 24 * 3600


@pytest.fixture
def links(parlour):
    set_date(parlour, MONDAY - 3 * DAY + 3600)
    links = gather(parlour, keyed=True)
    daily(links[0]).switch_on(LISBON)
    return links


def leave(links):
    room = code(links[0])
    for link in links:
        link.close()
    return room


def explain(link, line):
    do_task(link)
    daily(link).play(seat(link), Move("explain", seen(link).turned, (line,)))


def test_a_card_turns_at_its_hour_with_nobody_connected_and_the_room_is_then_unloaded(parlour, links):
    room = leave(links)
    set_date(parlour, MONDAY - 90)
    parlour.hub.scheduler.start()
    parlour.clock.advance(89)
    assert stored(parlour, room).turned == 1
    parlour.clock.advance(2)
    assert stored(parlour, room).turned == 2
    assert not parlour.hub.rooms
    assert parlour.store.summary(room).next_card == MONDAY + DAY


def test_only_rooms_that_are_due_are_loaded(parlour, links, monkeypatch):
    due = leave(links)
    others = gather(parlour)
    daily(others[0]).switch_on(replace(LISBON, minute=600))
    leave(others)
    leave(gather(parlour))
    loaded, read = [], parlour.store.read
    monkeypatch.setattr(parlour.store, "read", lambda code: loaded.append(code) or read(code))
    set_date(parlour, MONDAY)
    parlour.hub.scheduler.turn_what_is_due()
    assert loaded == [due]


def test_rooms_that_are_due_together_turn_one_after_another_with_a_pause_for_players(parlour, links):
    others = gather(parlour)
    daily(others[0]).switch_on(LISBON)
    rooms = leave(links), leave(others)
    set_date(parlour, MONDAY)
    parlour.hub.scheduler.turn_what_is_due()
    assert sorted(stored(parlour, room).turned for room in rooms) == [1, 2]
    parlour.clock.advance(0.02)
    assert [stored(parlour, room).turned for room in rooms] == [2, 2]


def test_those_who_are_connected_see_the_card_turn(parlour, links):
    wake_at(parlour, MONDAY)
    assert seen(links[1]).today.number == 2


def test_a_clock_that_is_put_back_turns_no_card_twice(parlour, links):
    for date in (MONDAY, MONDAY - 3600, MONDAY + 1):
        wake_at(parlour, date)
    assert seen(links[0]).turned == 2


def test_a_turn_that_cannot_be_saved_happens_once_the_disk_is_back(parlour, links):
    room = leave(links)
    with failing_disk(parlour):
        wake_at(parlour, MONDAY)
    assert stored(parlour, room).turned == 1
    wake_at(parlour, MONDAY + 60)
    assert stored(parlour, room).turned == 2


def test_an_abandoned_room_still_expires(open_hub):
    parlour = open_hub(played_room_days=3)
    links = gather(parlour)
    daily(links[0]).switch_on(replace(LISBON, days=tuple(range(7))))
    room, left = leave(links), parlour.clock.date()
    for day in range(1, 5):
        wake_at(parlour, left + day * DAY)
    assert stored(parlour, room).turned == 5
    parlour.hub.expiry.sweep()
    assert parlour.store.read(room) is None
    assert parlour.store.daily_cards(room) == []


@pytest.mark.parametrize(
    ("change", "why"),
    [
        *(
            ({"zone": zone}, "bad_zone")
            for zone in ("", "Mars/Base", "../../etc/passwd", "Europe", "localtime")
        ),
        *(({"minute": minute}, "bad_hour") for minute in (-1, 1440)),
        *(({"days": days}, "no_days") for days in ((), (7,), (1, 1))),
    ],
)
def test_a_bad_schedule_gets_a_clear_refusal_and_changes_nothing(links, change, why):
    before = seen(links[0])
    with refused(f"daily.{why}"):
        daily(links[0]).set_schedule(replace(LISBON, **change))
    assert seen(links[0]) == before


def test_a_new_schedule_moves_the_next_turn_and_turns_nothing(parlour, links):
    daily(links[0]).set_schedule(replace(LISBON, days=(1,), zone="Asia/Tokyo"))
    assert (seen(links[0]).turned, seen(links[0]).next_turn) == (1, instant("2027-01-19 09:00", "Asia/Tokyo"))
    assert parlour.store.due(MONDAY) == []


def test_a_connection_sees_and_plays_only_its_own_seats_and_a_shared_screen_none(parlour, links):
    ana, bo, _ = links
    explain(ana, "Pickles")
    screen = visit(parlour, code=code(ana), screen=True)
    assert "Pickles" in repr(seen(ana))
    assert "Pickles" not in repr([link.daily.view(seat(ana)) for link in (bo, screen)])
    for link in (ana, screen):
        with refused("not_allowed"):
            daily(link).play(seat(bo), Move("pass", 1))


def test_answers_have_rows_of_their_own_and_outlast_a_restart(open_hub, parlour, links):
    explain(links[0], "Pickles")
    room, before = code(links[0]), seen(links[0])
    with closing(read_only(parlour.folder / SERVER_DATABASE)) as db:
        assert "Pickles" not in repr(db.execute("SELECT * FROM rooms JOIN memories USING (code)").fetchall())
    assert seen(visit(open_hub(), code=room, key="key-Ana")) == before


def test_a_garbled_card_costs_only_itself(parlour, links):
    room = leave(links)
    wake_at(parlour, MONDAY)
    with parlour.store.writing() as db:
        db.execute("UPDATE daily_cards SET card = '{' WHERE number = 2")
    assert [card.number for card in stored(parlour, room).cards] == [1]
    wake_at(parlour, MONDAY + DAY)
    assert [card.number for card in stored(parlour, room).cards] == [1, 3]


def test_answers_leave_the_disk_a_week_after_closing_even_once_it_is_switched_off(parlour, links):
    explain(links[0], "Pickles")
    daily(links[0]).switch_off()
    leave(links)
    assert b"Pickles" in on_disk(parlour.folder)
    wake_at(parlour, parlour.clock.date() + 7 * DAY)
    assert b"Pickles" not in on_disk(parlour.folder)
    assert parlour.store.due(float("inf")) == []


def test_a_repair_keeps_the_answers_and_the_date_of_their_erasure(parlour, links, tmp_path, open_parlour):
    explain(links[0], "Pickles")
    daily(links[0]).switch_off()
    room = leave(links)
    parlour.store.scrub()
    repaired = open_parlour(tmp_path / "repaired")
    with (parlour.folder / SERVER_DATABASE).open("rb") as file:
        salvage(records(file), repaired.store)
    wake_at(repaired, MONDAY)
    assert stored(repaired, room) == stored(parlour, room)
    wake_at(repaired, MONDAY + 7 * DAY)
    assert repaired.store.daily_cards(room) == []


def test_erasing_a_profile_takes_their_answers_off_the_disk(parlour, links):
    explain(links[1], "Pickles")
    links[1].go_home()
    links[1].erase_profile()
    assert b"Pickles" not in on_disk(parlour.folder)


def test_a_rooms_summary_says_for_whom_a_card_waits(parlour, links):
    def count():
        return len(parlour.store.summary(code(links[0])).card_waits)

    everyone = count()
    do_task(links[0])
    assert 0 < count() < everyone
    do_task(links[1])
    assert count() == everyone


def test_a_room_is_freed_after_its_turn_without_waiting_for_a_collection(parlour, links, request):
    gc.disable()
    request.addfinalizer(gc.enable)
    live = weakref.ref(parlour.hub.rooms.find(leave(links)))
    assert live()
    wake_at(parlour, MONDAY)
    assert live() is None
