"""The daily card driven through links, by a wall clock that the test sets."""

from datetime import datetime
from zoneinfo import ZoneInfo

from engine.daily.playing import Move
from engine.daily.schedule import Schedule
from tests.inprocess import Blocking

LISBON = Schedule(zone="Europe/Lisbon")


def instant(local, zone="Europe/Lisbon"):
    return datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).timestamp()


def daily(link):
    return Blocking(link.daily)


def seat(link):
    return link.update().held[0].seat


def seen(link):
    return link.daily.view(seat(link))


def set_date(parlour, date):
    parlour.clock.set_forward = date - parlour.clock.time


def wake_at(parlour, date):
    set_date(parlour, date)
    parlour.hub.scheduler.turn_what_is_due()
    while parlour.hub.scheduler.busy:
        parlour.clock.next()


def do_task(link, choose=lambda task: task.choices[0]):
    """Returns the move, or None if nothing waits."""
    if (task := seen(link).task) is None:
        return None
    values = tuple(choose(task) for _ in range(2 if task.target else 1))
    move = Move("guess" if task.subject else "answer", task.card.number, values, task.subject)
    daily(link).play(seat(link), move)
    return move


def stored(parlour, code):
    return parlour.store.read(code).memory.daily
