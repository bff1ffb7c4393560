"""The year in review. It takes the lobby's place on every screen, and anyone turns its pages."""

from collections.abc import Iterator
from functools import partial

from engine.scrapbook.standings import ENOUGH_RESULTS, Share, Totals, summed
from tui.languages.words import everyone
from tui.model.figures import Chart, Figure, Moment
from tui.model.flow import Flow
from tui.model.page import Choice, Page, Table
from tui.model.presenter import RoomPresenter
from tui.model.scrapbook import Review
from tui.pages.scrapbook import drawing, paging

_BARS = 5


def _leaders(shares: list[Share]) -> list[Share]:
    """Those level with the first. If that is all of them, nobody stands out."""
    level = [one for one in shares if one.right * shares[0].asked == shares[0].right * one.asked]
    return level if len(level) < len(shares) else []


def _guessing(presenter: RoomPresenter, totals: Totals) -> Iterator[list[Figure]]:
    words = presenter.words
    for key, shares in (("best_reader", totals.readers()), ("hardest", totals.subjects()[::-1])):
        if leaders := _leaders(shares):
            names = words.listed(words.name(one.seats[0]) for one in leaders)
            bars = drawing.shares(presenter, words(f"scrapbook.review.{key}_bars"), shares[:_BARS])
            yield [Moment(words(f"scrapbook.review.{key}", who=names), "good"), *bars]
    if len(closest := _leaders(totals.pairs())) == 1:
        [pair] = closest
        line = words("scrapbook.review.pair_line", right=pair.right, asked=pair.asked)
        yield [Moment(words("scrapbook.review.pair", who=everyone(pair.seats)), "good", line)]


def pages(presenter: RoomPresenter, review: Review, zone: str) -> list[list[Figure]]:
    """None at all for a year with too little in it."""
    words, totals = presenter.words, summed(review.months.values())
    if totals.results < ENOUGH_RESULTS:
        return []
    much = drawing.how_much(words, totals, review.moments)
    found: list[list[Figure]] = [[Moment(str(review.year), "good", much, grand=True)]]
    if sum(bool(one.results) for one in review.months.values()) >= ENOUGH_RESULTS:
        months = [f"{review.year}-{month:02}" for month in range(1, 13)]
        counts = tuple(one.results if one else 0 for one in map(review.months.get, months))
        ticks = tuple(drawing.month_initial(words, month) for month in months)
        found.append(
            [Chart(words("scrapbook.review.by_month"), counts, max(counts), by_month=True, ticks=ticks)]
        )
    if totals.wins.total() >= ENOUGH_RESULTS:
        found.append(drawing.counted(presenter, words("scrapbook.wins"), totals.wins))
    found += _guessing(presenter, totals)
    if len(totals.team_scores) >= ENOUGH_RESULTS:
        score, best = max(totals.team_scores, key=lambda one: (one[0] / one[1], one[1]))
        headline = Moment(words("scrapbook.review.team"), "good", words("over.score", score=score, best=best))
        found.append([headline, *drawing.team_chart(words, totals)])
    for moment in reversed(review.best):
        caption = drawing.dotted(words("scrapbook.review.moment"), drawing.when(words, moment, zone))
        found.append([drawing.postcard(presenter, moment, caption)])
    return found


def together(flow: Flow) -> Page | None:
    words, link = flow.words, flow.link.scrapbook
    if (shown := link.reviewing()) is None:
        return None
    year, at = shown
    stop = partial(link.show_review, None)
    if (review := link.review(year)) is None:
        page = paging.adding_up(flow, words("scrapbook.review.title"))
        page.id = "review"
        page.commands.append(Choice("stop_review", words("scrapbook.review.stop"), stop))
        return page
    # Someone new may have come in, for whom there is less to show.
    if not (found := pages(flow.presenter, review, link.zone(""))):
        return None
    at = max(0, min(at, len(found) - 1))
    title = words("scrapbook.review.page", year=year, number=at + 1, total=len(found))
    page = Page(
        f"review:{year}:{at}", title, figures=found[at], table=Table(reveal=True, title_is_topic=True)
    )
    if at + 1 < len(found):
        onward = partial(link.show_review, (year, at + 1))
        page.default = Choice("continue", words("scrapbook.next"), onward)
        page.commands.append(Choice("stop_review", words("scrapbook.review.stop"), stop))
    else:
        page.default = Choice("continue", words("scrapbook.review.stop"), stop)
    if at:
        back = partial(link.show_review, (year, at - 1))
        page.commands.append(Choice("previous_page", words("scrapbook.previous"), back))
    return page
