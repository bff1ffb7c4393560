"""The room's standings, and each person's own page."""

from dataclasses import dataclass
from functools import partial

from engine.actions import SeatId, Who
from engine.scrapbook.standings import ENOUGH_GUESSES, Months, during, trend
from tui.languages.words import Words
from tui.model.figures import Chart, Figure
from tui.model.flow import Dialog, Flow
from tui.model.page import Choice, Page, numbered
from tui.pages.caractere.grid import grid
from tui.pages.scrapbook import drawing, moments, paging

_MONTHS_DRAWN = 12


@dataclass
class _Chosen:
    period: str = "year"


def of_room() -> Dialog:
    return partial(_room, chosen=_Chosen())


def _room(flow: Flow, chosen: _Chosen) -> Page:
    words, link, zone = flow.words, flow.link.scrapbook, paging.zone(flow)
    today = drawing.day_of(link.cover().now, zone).isoformat()
    periods = {"month": today[:7], "year": today[:4], "ever": ""}
    if (months := link.months(zone)) is None:
        return paging.adding_up(flow, words("scrapbook.standings"))
    totals = during(months, periods[chosen.period])
    figures = [*drawing.standings(flow.presenter, totals), *grid(flow.presenter, totals.readings())]
    choices = numbered(
        Choice(
            f"period:{name}",
            words(f"scrapbook.period.{name}"),
            partial(setattr, chosen, "period", name),
            ticked=name == chosen.period,
            look="row",
        )
        for name in periods
    )
    return Page(
        f"standings:{chosen.period}",
        drawing.dotted(words("scrapbook.standings"), words(f"scrapbook.period.{chosen.period}")),
        text=list(filter(None, [drawing.how_much(words, totals) if figures else words("scrapbook.nothing")])),
        figures=figures,
        commands=choices,
    )


def _change(words: Words, months: Months, seat: SeatId, *, as_reader: bool) -> list[Figure]:
    shares = list(trend(months, seat, as_reader=as_reader).items())[-_MONTHS_DRAWN:]
    if len(shares) < 2:
        return []
    first, last = (drawing.month_name(words, month) for month, _ in (shares[0], shares[-1]))
    label = words(
        "scrapbook.your_guesses" if as_reader else "scrapbook.guesses_at_you", first=first, last=last
    )
    ticks = tuple(drawing.month_initial(words, month) for month, _ in shares)
    percents = tuple(share.percent for _, share in shares)
    return [Chart(label, percents, max(percents), by_month=True, ticks=ticks)]


def own_title(flow: Flow, seat: SeatId) -> str:
    if flow.update.shared_device:
        return flow.words("scrapbook.page_of", who=Who(seat))
    return flow.words("scrapbook.your_page")


def own(flow: Flow, seat: SeatId) -> Page:
    words, presenter, months = flow.words, flow.presenter, flow.link.scrapbook.months(paging.zone(flow))
    if months is None:
        return paging.adding_up(flow, own_title(flow, seat))
    ever = during(months, "")
    figures = [
        *drawing.shares(presenter, words("scrapbook.reads_you"), ever.readers_of(seat)),
        *_change(words, months, seat, as_reader=False),
        *drawing.shares(presenter, words("scrapbook.you_read"), ever.read_by(seat)),
        *_change(words, months, seat, as_reader=True),
    ]
    text = [words("scrapbook.your_record", played=ever.played[seat], wins=ever.wins[seat])]
    if not figures:
        text.append(words("scrapbook.too_few_guesses", least=ENOUGH_GUESSES))
    kept = Choice("turns", words("scrapbook.about_you"), flow.open(moments.listed(about=seat)))
    return Page(f"own:{seat}", own_title(flow, seat), text=text, figures=figures, commands=[kept])
