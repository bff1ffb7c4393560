"""A reminder for a person's own calendar."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from icalendar import Alarm, Calendar, Event

from engine.daily.schedule import Schedule

_DAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_YEARS_OF_CLOCK_CHANGES = 10


def calendar(schedule: Schedule, now: float, uid: str, title: str, link: str, description: str) -> str:
    """With the same `uid`, a calendar can replace the reminder that it has after the schedule changes."""
    zone = ZoneInfo(schedule.zone)
    today = datetime.fromtimestamp(now, zone).date()
    first = today + timedelta(days=min((day - today.weekday()) % 7 for day in schedule.days))
    event = Event()
    event.add("uid", uid)
    event.add("dtstamp", datetime.fromtimestamp(int(now), UTC))
    event.add("dtstart", datetime.combine(first, time(*divmod(schedule.minute, 60)), zone))
    event.add("duration", timedelta(minutes=5))
    event.add("rrule", {"freq": "weekly", "byday": [_DAYS[day] for day in schedule.days]})
    event.add("summary", title)
    event.add("description", description)
    event.add("transp", "TRANSPARENT")
    if link:
        event.add("url", link)
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", title)
    alarm.add("trigger", timedelta())
    event.add_component(alarm)
    file = Calendar()
    file.add("prodid", "-//Parlour//Daily card//EN")
    file.add("version", "2.0")
    file.add_component(event)
    last = today + timedelta(days=365 * _YEARS_OF_CLOCK_CHANGES)
    file.add_missing_timezones(first_date=today - timedelta(days=1), last_date=last)
    written: bytes = file.to_ical()
    return written.decode()
