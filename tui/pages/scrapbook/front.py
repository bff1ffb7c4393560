"""The scrapbook's first page, and who sees what in it."""

from functools import partial

from engine.actions import SeatId, Who
from engine.scrapbook.entries import MAX_MOMENTS, MAX_RESULTS
from engine.scrapbook.standings import ENOUGH_RESULTS, years_to_review
from tui.model.figures import Figure, Notes
from tui.model.flow import Dialog, Flow
from tui.model.page import Act, Choice, Page, numbered
from tui.pages.scrapbook import drawing, moments, paging, results, standings


def front(flow: Flow) -> Page | None:
    words, link, room = flow.words, flow.link.scrapbook, flow.update.room
    if room is None:
        return None
    zone = paging.zone(flow)
    figures: list[Figure] = [
        *(
            drawing.postcard(flow.presenter, kept.moment, drawing.when(words, kept.moment, zone))
            for kept in link.moments(0, 1)
            if not kept.moment.sealed
        ),
        *(
            Notes(
                drawing.result_title(words, result, zone),
                tuple(filter(None, [drawing.outcome(words, result)])),
            )
            for _, result in link.results(0, 1)
        ),
    ]
    cover = link.cover()
    choices = [
        Choice("moments", words("scrapbook.moments"), flow.open(moments.listed()), icon="📌"),
        Choice("games", words("scrapbook.games"), flow.open(results.listed()), icon="🎲"),
        Choice(
            "standings", words("scrapbook.standings"), _after_summing(flow, standings.of_room()), icon="🏆"
        ),
        Choice("own_page", words("scrapbook.your_page"), _after_summing(flow, _whose_page), icon="🔮"),
    ]
    if room.stage == "lobby":
        choices.append(
            Choice("years", words("scrapbook.review.title"), _after_summing(flow, _years), icon="🎉")
        )
    if any(record.games or record.readings for record in cover.earlier.values()):
        choices.append(Choice("earlier", words("scrapbook.earlier"), flow.open(_earlier), icon="📜"))
    elif not (figures or cover.damaged):
        figures = [Notes(words("history.none"))]
    choices.append(Choice("privacy", words("scrapbook.privacy"), flow.open(_privacy), icon="🔒"))
    download = Choice("export", words("scrapbook.download"), partial(_download, flow))
    return Page(
        "history",
        words("part.scrapbook"),
        status=words("scrapbook.damaged") if cover.damaged else "",
        figures=figures,
        choices=numbered(choices),
        commands=[*moments.news(flow), download],
    )


def _after_summing(flow: Flow, dialog: Dialog) -> Act:
    async def open_page() -> None:
        await flow.link.scrapbook.sum_up(paging.zone(flow))
        flow.dialogs.append(dialog)

    return open_page


def _whose_page(flow: Flow) -> Page:
    seats = [held.seat for held in flow.update.held]
    if len(seats) == 1:
        return standings.own(flow, seats[0])
    choices = numbered(
        Choice(f"own:{seat}", standings.own_title(flow, seat), flow.open(partial(standings.own, seat=seat)))
        for seat in seats
    )
    return Page("own", flow.words("scrapbook.your_page"), choices=choices)


def _years(flow: Flow) -> Page:
    words, link, title = flow.words, flow.link.scrapbook, flow.words("scrapbook.review.title")
    if (years := link.years()) is None:
        return paging.adding_up(flow, title)
    choices = numbered(
        Choice(f"year:{year}", str(year), flow.then_close(partial(link.show_review, (year, 0)), every=True))
        for year in years
    )
    text = [words("scrapbook.review.about" if years else "scrapbook.review.too_little", least=ENOUGH_RESULTS)]
    if len(years) < len(years_to_review(link.months("") or {})):
        text.append(words("scrapbook.review.newcomers"))
    return Page("years", title, text=text, choices=choices)


def _earlier(flow: Flow) -> Page:
    words, figures = flow.words, drawing.earlier(flow.presenter, flow.link.scrapbook.cover().earlier)
    return Page("earlier", words("scrapbook.earlier"), text=[words("scrapbook.undated")], figures=figures)


def _never_kept(flow: Flow, seat: SeatId, *, never: bool) -> Choice:
    words = flow.words
    change = partial(flow.link.scrapbook.set_never_kept, seat, never=not never)
    label = words("scrapbook.never_keep")
    act = change if never else flow.confirming(words("scrapbook.never_sure"), label, change, closes_all=False)
    whose = words("scrapbook.for", who=Who(seat)) if flow.update.shared_device else ""
    return Choice(f"never_kept:{seat}", label, act, whose, ticked=never)


def _privacy(flow: Flow) -> Page:
    words, link = flow.words, flow.link.scrapbook
    cover = link.cover()
    choices = [_never_kept(flow, one.seat, never=one.seat in cover.never_kept) for one in flow.update.held]
    text = [words("scrapbook.stored"), words("scrapbook.limits", results=MAX_RESULTS, moments=MAX_MOMENTS)]
    if not flow.update.local:
        opened = cover.open_to_newcomers
        text.insert(1, words("scrapbook.newcomers_see" if opened else "scrapbook.newcomers_do_not"))
        if cover.hosts:
            toggle = partial(link.set_open_to_newcomers, opened=not opened)
            choices.append(Choice("newcomers", words("scrapbook.show_newcomers"), toggle, ticked=opened))
    return Page("privacy", words("scrapbook.privacy"), text=text, choices=numbered(choices))


async def _download(flow: Flow) -> None:
    words, update = flow.words, flow.update
    if flow.medium.downloads:
        flow.download = ("scrapbook.html", await flow.link.scrapbook.album(words, paging.zone(flow)))
        return
    # A terminal can't be handed a file.
    text = [words("scrapbook.download_in_browser", link=update.link)] if update.link else []
    text.append(words("scrapbook.download_by_command", code=update.room.code if update.room else ""))
    flow.dialogs.append(lambda flow: Page("export", flow.words("part.scrapbook"), text=text))
