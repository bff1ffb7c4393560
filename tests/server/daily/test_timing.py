from datetime import UTC, datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from engine.daily.schedule import Period, Schedule
from server.rooms.timing import timing
from server.sessions.calendar_file import calendar
from tests.server.daily.days import LISBON, instant

EVERY_DAY = tuple(range(7))


def turns(schedule, since, count):
    dates = [instant(since, schedule.zone)]
    for _ in range(count):
        dates.append(timing(schedule, dates[-1]).next_turn)
    return dates[1:]


def local(dates, zone):
    return [f"{datetime.fromtimestamp(date, ZoneInfo(zone)):%a %d %H:%M}" for date in dates]


def test_a_card_turns_at_each_set_hour_of_the_chosen_days():
    assert local(turns(LISBON, "2027-01-14 08:59", 3), LISBON.zone) == [
        "Thu 14 09:00",
        "Fri 15 09:00",
        "Mon 18 09:00",
    ]


def test_the_hour_is_local_through_a_change_of_the_clocks():
    dates = turns(Schedule(EVERY_DAY, zone="Europe/Paris"), "2027-03-27 00:00", 3)
    assert [(later - date) / 3600 for date, later in pairwise(dates)] == [23, 24]


@pytest.mark.parametrize(
    ("zone", "minute", "since", "expected"),
    [
        ("Europe/Paris", 150, "2027-03-27 12:00", ["Sun 28 03:00", "Mon 29 02:30"]),
        ("Australia/Lord_Howe", 135, "2027-10-02 12:00", ["Sun 03 02:30", "Mon 04 02:15"]),
        ("America/Nuuk", 1410, "2027-03-27 12:00", ["Sun 28 00:00", "Sun 28 23:30"]),
    ],
)
def test_an_hour_that_the_clocks_skip_comes_at_the_next_valid_minute(zone, minute, since, expected):
    assert local(turns(Schedule(EVERY_DAY, minute, zone), since, 2), zone) == expected


def test_an_hour_that_repeats_comes_once():
    schedule = Schedule(EVERY_DAY, 150, "Europe/Paris")
    first, second = turns(schedule, "2027-10-30 12:00", 2)
    assert (f"{datetime.fromtimestamp(first, UTC):%d %H:%M}", second - first) == ("31 00:30", 25 * 3600)
    assert timing(schedule, first + 2700).next_turn == second


@pytest.mark.parametrize(
    ("days", "period"),
    [((0, 2, 4), Period("week", "2027-01-11")), ((0, 4), Period("month", "2027-01-01"))],
)
def test_a_room_that_plays_once_or_twice_a_week_plays_for_the_month(days, period):
    assert (
        timing(Schedule(days, zone="Asia/Tokyo"), instant("2027-01-17 23:59", "Asia/Tokyo")).period == period
    )


def test_the_calendar_file_repeats_on_the_rooms_days_with_its_link():
    title, link = "Ana, Bo; and\nEND:VEVENT é", "https://play.example.org/BCDFGH"
    text = calendar(
        Schedule((0, 3), 570, "Europe/Paris"), instant("2027-01-15 12:00"), "id", title, link, link
    )
    file = Calendar.from_ical(text)
    [event] = file.events
    assert (event["summary"], event["url"]) == (title, link)
    assert event["rrule"] == {"FREQ": ["WEEKLY"], "BYDAY": ["MO", "TH"]}
    assert "DTSTART;TZID=Europe/Paris:20270118T093000\r\n" in text
    assert [zone["tzid"] for zone in file.timezones] == ["Europe/Paris"]
