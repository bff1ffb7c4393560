"""Dated games and weeks of the daily card."""

from functools import partial

from engine.scrapbook.entries import MAX_RESULTS
from tui.model.flow import Dialog, Flow
from tui.model.page import Choice, Page, numbered
from tui.pages.scrapbook import drawing, moments, paging

_WARNING_FROM = 50
"""A game's end can't wait for someone to make space, so the room is asked well before."""


def listed() -> Dialog:
    return partial(_list, place=paging.Place())


def nearly_full(flow: Flow) -> list[Choice]:
    left = flow.link.scrapbook.results_left()
    if left > _WARNING_FROM:
        return []
    label = flow.words("scrapbook.nearly_full" if left > 0 else "scrapbook.full")
    return [Choice("make_space", label, flow.open(listed()), main=True)]


def _list(flow: Flow, place: paging.Place) -> Page:
    words, link, zone = flow.words, flow.link.scrapbook, paging.zone(flow)
    results, ways = paging.read(flow, place, link.results)
    choices = numbered(
        Choice(
            f"result:{number}",
            drawing.result_title(words, result, zone),
            flow.open(partial(_one, number=number)),
            drawing.outcome(words, result),
        )
        for number, result in results
    )
    page = Page(f"results:{place.page}", words("scrapbook.games"), choices=choices, commands=ways)
    if (left := link.results_left()) <= _WARNING_FROM:
        page.text = [words("scrapbook.space_left", count=left, limit=MAX_RESULTS)]
        page.prompt = words("scrapbook.which_to_remove" if link.cover().hosts else "scrapbook.ask_the_host")
    elif not results:
        page.text = [words("history.none")]
    return page


def _one(flow: Flow, number: int) -> Page | None:
    words, link = flow.words, flow.link.scrapbook
    if (result := link.result(number)) is None:
        return None
    title = drawing.result_title(words, result, paging.zone(flow))
    page = Page(f"result:{number}", title, figures=drawing.result_figures(flow.presenter, result))
    if result.source and link.moments(0, 1, source=result.source):
        kept = flow.open(moments.listed(source=result.source))
        page.commands.append(Choice("turns", words("scrapbook.its_moments"), kept))
    if link.cover().hosts:
        remove = partial(link.remove_result, number)
        sure = flow.confirming(
            words("scrapbook.remove_result_sure"), words("scrapbook.remove_yes"), remove, closes_all=False
        )
        page.commands.append(Choice("remove", words("scrapbook.remove"), sure))
    return page
