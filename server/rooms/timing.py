"""A schedule's days, hour and zone as instants."""

from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from itertools import count
from zoneinfo import ZoneInfo, available_timezones

from engine.actions import Refusal
from engine.daily.schedule import Period, Schedule, Timing


@cache
def zones() -> frozenset[str]:
    # Some systems list their own setting, and a placeholder, among the zones.
    return frozenset(available_timezones() - {"localtime", "Factory"})


def check(schedule: Schedule) -> None:
    schedule.check()
    if schedule.zone not in zones():
        raise Refusal("daily.bad_zone")


def timing(schedule: Schedule, now: float) -> Timing:
    zone = ZoneInfo(schedule.zone or "UTC")
    today = datetime.fromtimestamp(now, zone).date()
    days = (today + timedelta(days=ahead) for ahead in count(-1))
    turns = (_instant(day, schedule.minute, zone) for day in days if day.weekday() in schedule.days)
    if schedule.monthly:
        period = Period("month", today.replace(day=1).isoformat())
    else:
        period = Period("week", (today - timedelta(days=today.weekday())).isoformat())
    return Timing(now, today.isoformat(), period, next(turn for turn in turns if turn > now))


def _instant(day: date, minute: int, zone: ZoneInfo) -> float:
    """An hour that the clocks skip comes at the next valid minute. One that repeats comes the first time."""
    local = datetime.combine(day, time(), zone) + timedelta(minutes=minute)
    while local.astimezone(UTC).astimezone(zone) != local:
        local += timedelta(minutes=1)
    return local.timestamp()
