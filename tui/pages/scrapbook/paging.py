"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from tui.model.flow import Flow
from tui.model.page import Choice, Page

T = TypeVar("T")

PER_PAGE = 6


@dataclass
class Place:
    page: int = 0


def read(
    flow: Flow, place: Place, fetch: Callable[[int, int], Sequence[T]]
) -> tuple[Sequence[T], list[Choice]]:
    """This page's items, and the ways to the next and the last. `fetch` takes how many to skip and give."""
    while not (items := fetch(place.page * PER_PAGE, PER_PAGE + 1)) and place.page:
        # What was on this page has been removed.
        place.page -= 1
    turn, words, ways = partial(setattr, place, "page"), flow.words, []
    if len(items) > PER_PAGE:
        ways.append(Choice("next_page", words("scrapbook.next"), partial(turn, place.page + 1)))
    if place.page:
        ways.append(Choice("previous_page", words("scrapbook.previous"), partial(turn, place.page - 1)))
    return items[:PER_PAGE], ways


def zone(flow: Flow) -> str:
    """The reader's own if their device has named one, and otherwise the room's."""
    return flow.link.scrapbook.zone(flow.guessed.get("zone", ""))


def adding_up(flow: Flow, title: str) -> Page:
    damaged = bool(flow.update.held) and flow.link.scrapbook.cover().damaged
    return Page(
        "adding_up", title, text=[flow.words("scrapbook.damaged" if damaged else "scrapbook.adding_up")]
    )
