"""The host's pages: switching the daily card on, and its schedule."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.actions import Refusal
from engine.daily.schedule import GAME_CHOICES, Schedule
from engine.daily.view import DailyView
from tui.model.flow import Flow
from tui.model.page import Act, Choice, Entry, Page, numbered
from tui.pages.daily import times
from tui.pages.daily.visit import hosts
from tui.pages.posts import setup as posts
from tui.pages.settings import setting

_ZONES_LISTED = 9
_LONGEST_PLACE = 60


def _schedule(flow: Flow) -> Schedule:
    """A browser offers its own zone."""
    schedule = flow.link.daily.view(None).schedule
    return schedule if schedule.zone else replace(schedule, zone=times.own_zone(flow))


def _host_here(flow: Flow) -> bool:
    return flow.update.room is not None and hosts(flow, flow.update.room)


def _saving(flow: Flow, **changes: object) -> Act:
    return partial(flow.link.daily.set_schedule, replace(_schedule(flow), **changes))  # type: ignore[arg-type]


def schedule_choices(flow: Flow) -> list[Choice]:
    words, schedule = flow.words, _schedule(flow)
    games = {game: words("daily.both" if game == "both" else f"{game}.name") for game in GAME_CHOICES}
    zone = times.city(words, schedule.zone) if schedule.zone else words("daily.no_zone")
    return [
        setting(
            "daily_game", words("daily.game"), games, schedule.game, lambda game: _saving(flow, game=game)
        ),
        Choice("daily_days", words("daily.days"), flow.open(_days), times.days(words, schedule)),
        Choice("daily_hour", words("daily.hour"), flow.open(_hour), times.hour(words, schedule.minute)),
        Choice("daily_zone", words("daily.zone"), flow.open(partial(_zone, then=_saving_zone)), zone),
    ]


def _saving_zone(flow: Flow, zone: str) -> Act:
    return _saving(flow, zone=zone)


def _starting(flow: Flow, zone: str) -> Act:
    return partial(flow.link.daily.switch_on, replace(_schedule(flow), zone=zone))


def switch_on(flow: Flow) -> Choice:
    zone = _schedule(flow).zone
    act = _starting(flow, zone) if zone else flow.open(partial(_zone, then=_starting))
    return Choice("start", flow.words("daily.switch_on"), act, main=True)


def settings(flow: Flow) -> Page | None:
    words, view = flow.words, flow.link.daily.view(None)
    if not view.on or not _host_here(flow):
        return None
    choices = [*schedule_choices(flow), *_turning(flow, view), *posts.choices(flow)]
    page = Page("daily:settings", words("daily.settings_title"), choices=numbered(choices))
    page.status = times.next_turn(flow, view)
    return page


def _turning(flow: Flow, view: DailyView) -> list[Choice]:
    words, link = flow.words, flow.link.daily
    early = flow.then_close(partial(link.turn_now, view.turned))
    turn_now, switch_off = words("daily.turn_now"), words("daily.switch_off")
    return [
        Choice("daily_turn", turn_now, early, confirm=words("daily.turn_now_sure"), confirm_label=turn_now),
        Choice(
            "daily_off",
            switch_off,
            link.switch_off,
            confirm=words("daily.switch_off_sure"),
            confirm_label=switch_off,
        ),
    ]


def _days(flow: Flow) -> Page | None:
    if not _host_here(flow):
        return None
    words, days = flow.words, set(_schedule(flow).days)
    choices = numbered(
        Choice(
            f"day:{day}",
            times.day_name(words, day).capitalize(),
            _saving(flow, days=tuple(sorted(days ^ {day}))),
            ticked=day in days,
        )
        for day in range(7)
    )
    page = Page("daily:days", words("daily.days"), words("daily.ask.days"), choices=choices)
    page.choices_label, page.default = words("key.tick"), Choice("done", words("key.done"), flow.close)
    return page


def _hour(flow: Flow) -> Page | None:
    def submit(text: str) -> object:
        return flow.then_close(_saving(flow, minute=times.read_hour(text)))()

    words = flow.words
    entry = Entry("daily_hour", submit, words("key.save"), 12, exact=True)
    return (
        Page("daily:hour", words("daily.hour"), words("daily.ask.hour"), entry=entry)
        if _host_here(flow)
        else None
    )


def _zone(flow: Flow, then: Callable[[Flow, str], Act]) -> Page | None:
    def submit(text: str) -> object:
        found = times.find_zones(flow, text)
        if not found:
            raise Refusal("daily.bad_zone")
        if len(found) > _ZONES_LISTED:
            raise Refusal("daily.many_zones")
        if len(found) == 1:
            return flow.then_close(then(flow, found[0]))()
        flow.dialogs[-1] = partial(_one_of, zones=found, then=then)
        return None

    words = flow.words
    entry = Entry("daily_zone", submit, words("key.confirm"), _LONGEST_PLACE, exact=True)
    return (
        Page("daily:zone", words("daily.zone"), words("daily.ask.zone"), entry=entry)
        if _host_here(flow)
        else None
    )


def _one_of(flow: Flow, zones: list[str], then: Callable[[Flow, str], Act]) -> Page:
    words = flow.words
    choices = numbered(
        Choice(f"zone:{zone}", times.city(words, zone), flow.then_close(then(flow, zone)), zone)
        for zone in zones
    )
    return Page("daily:zones", words("daily.zone"), words("daily.ask.which_zone"), choices=choices)
