"""Days, hours and zones, as a player reads and types them."""

import re
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global
from babel.dates import format_date, format_skeleton, format_time, format_timedelta, get_day_names

from engine.actions import Refusal
from engine.cards import ANY_LANGUAGE
from engine.daily.schedule import Schedule
from engine.daily.view import DailyView
from engine.text import fold
from tui.languages.words import Words
from tui.model.flow import Flow

_HOUR = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d))?(?:h|uhr)?(?:([ap])\.?m\.?)?")


def _locale(words: Words) -> Locale:
    return Locale.parse(words("language.locale"))


def _spelt(words: Words, text: str) -> str:
    """Without accents where the terminal has none, and with plain spaces."""
    return words.card({ANY_LANGUAGE: " ".join(text.split())})


def own_zone(flow: Flow) -> str:
    """Empty unless the player's browser or terminal has named a real one."""
    zone = flow.guessed.get("zone", "")
    return zone if zone and zone in flow.link.daily.zones() else ""


def weekday(words: Words, day: str) -> str:
    return _spelt(words, format_date(date.fromisoformat(day), "EEEE", _locale(words)))


def day_and_month(words: Words, day: str) -> str:
    when = datetime.fromisoformat(day)
    return f"{weekday(words, day)} {_spelt(words, format_skeleton('MMMMd', when, locale=_locale(words)))}"


def day_name(words: Words, number: int, *, short: bool = False) -> str:
    return _spelt(words, get_day_names("abbreviated" if short else "wide", locale=_locale(words))[number])


def days(words: Words, schedule: Schedule) -> str:
    if schedule.days == Schedule().days:
        return words("daily.weekdays")
    if len(schedule.days) == 7:
        return words("daily.every_day")
    return ", ".join(day_name(words, day, short=True) for day in schedule.days)


def hour(words: Words, minute: int) -> str:
    return _spelt(words, format_time(time(*divmod(minute, 60)), "short", locale=_locale(words)))


def read_hour(text: str) -> int:
    """Minutes after midnight, from 9, 9:30, 9h30, 21.15 or 6 pm."""
    typed = _HOUR.fullmatch(fold(text))
    if typed is None:
        raise Refusal("daily.bad_hour")
    hours, minutes, half = int(typed[1]), int(typed[2] or 0), typed[3]
    if minutes > 59 or hours not in (range(1, 13) if half else range(24)):
        raise Refusal("daily.bad_hour")
    return 60 * (hours % 12 + 12 * (half == "p") if half else hours) + minutes


def next_turn(flow: Flow, view: DailyView) -> str:
    if view.next_turn is None:
        return ""
    words, zone = flow.words, own_zone(flow)
    then = datetime.fromtimestamp(view.next_turn, ZoneInfo(zone or view.schedule.zone))
    wait = timedelta(seconds=view.next_turn - flow.link.daily.now())
    # A week ahead, the weekday alone would be taken for today.
    day = (day_and_month if wait > timedelta(days=6) else weekday)(words, then.date().isoformat())
    at = hour(words, 60 * then.hour + then.minute)
    if zone and datetime.fromtimestamp(flow.link.daily.now(), then.tzinfo).date() == then.date():
        return words("daily.next.today", hour=at)
    if zone:
        return words("daily.next.at", day=day, hour=at)
    # No minutes, since the page is only redrawn each half hour.
    when = _spelt(words, format_timedelta(wait, threshold=1, add_direction=True, locale=_locale(words)))
    when = when if wait >= timedelta(hours=1) else words("daily.next.soon")
    return words("daily.next.in", when=when, day=day, hour=at, city=city(words, view.schedule.zone))


def city(words: Words, zone: str) -> str:
    return _spelt(words, _city(_locale(words), zone))


def _city(locale: Locale, zone: str) -> str:
    known = locale.time_zones.get(get_global("zone_aliases").get(zone, zone), {})
    return str(known.get("city") or zone.rpartition("/")[2].replace("_", " "))


@lru_cache(maxsize=8)
def _places(locale: Locale, zones: frozenset[str]) -> dict[str, tuple[str, ...]]:
    """For each zone, the names by which it can be found."""
    aliases, countries = get_global("zone_aliases"), get_global("zone_territories")
    return {
        zone: tuple(
            fold(name)
            for name in (
                _city(locale, zone),
                zone.rpartition("/")[2].replace("_", " "),
                locale.territories.get(countries.get(aliases.get(zone, zone)), ""),
            )
        )
        for zone in sorted(zones)
        # The signs of those under Etc are the wrong way round, and they know of no summer time.
        if zone == "UTC" or ("/" in zone and not zone.startswith("Etc/"))
    }


def find_zones(flow: Flow, typed: str) -> list[str]:
    """By city or country, with one zone for each place, however many names it has had."""
    wanted, zones = fold(typed), flow.link.daily.zones()
    places = _places(_locale(flow.words), zones)
    found = (
        [zone for zone in places if fold(zone) == wanted]
        or [zone for zone, names in places.items() if wanted in names]
        or [zone for zone, names in places.items() if wanted and any(wanted in name for name in names)]
    )
    aliases = get_global("zone_aliases")
    # The present name goes last, and so is the one that is kept.
    found.sort(key=lambda zone: fold(zone.replace("_", "")).endswith(fold(_city(Locale("en"), zone))))
    return sorted({aliases.get(zone, zone): zone for zone in found}.values())
