"""Kept moments: lists of them, and each one's own page."""

from collections.abc import Sequence
from functools import partial

from engine.actions import SeatId
from engine.scrapbook.entries import MAX_MOMENTS, Moment
from tui.model.figures import Figure, Notes
from tui.model.flow import Dialog, Flow
from tui.model.page import Act, Choice, Page, numbered
from tui.model.scrapbook import KeptMoment
from tui.pages.scrapbook import drawing, paging, sharing


def choice(flow: Flow, choice_id: str, moment: Moment, act: Act, note: str = "") -> Choice:
    words = flow.words
    said = f"{drawing.what_happened(words, moment)} {drawing.quote(words, moment)}".strip()
    person = flow.presenter.person(moment.subject)
    return Choice(choice_id, drawing.title(words, moment), act, drawing.dotted(note, said), person=person)


def choices(flow: Flow, kept: Sequence[KeptMoment]) -> list[Choice]:
    zone = paging.zone(flow)
    return numbered(
        choice(
            flow,
            f"moment:{one.number}",
            one.moment,
            flow.open(partial(_one, number=one.number)),
            drawing.written(flow.words, drawing.day_of(one.moment.happened, zone)),
        )
        for one in kept
    )


def listed(*, source: str = "", about: SeatId = "") -> Dialog:
    return partial(_list, place=paging.Place(), source=source, about=about)


def _list(flow: Flow, place: paging.Place, source: str, about: SeatId) -> Page:
    words, fetch = flow.words, partial(flow.link.scrapbook.moments, source=source, about=about)
    kept, ways = paging.read(flow, place, fetch)
    title = words("scrapbook.about_you" if about else "scrapbook.moments")
    text = [] if kept else [words("scrapbook.no_moments")]
    return Page(f"moments:{place.page}", title, text=text, choices=choices(flow, kept), commands=ways)


def to_remove() -> Dialog:
    """The host chooses among all, and anyone else among those about them."""
    place = paging.Place()

    def page(flow: Flow) -> Page:
        about = "" if flow.link.scrapbook.cover().hosts else flow.update.held[0].seat
        shown = _list(flow, place, "", about)
        shown.text = [flow.words("refusal.scrapbook.full", limit=MAX_MOMENTS)]
        shown.prompt = flow.words("scrapbook.which_to_remove" if shown.choices else "scrapbook.ask_the_host")
        return shown

    return page


def figures(flow: Flow, moment: Moment) -> list[Figure]:
    words = flow.words
    card = drawing.postcard(flow.presenter, moment, drawing.when(words, moment, paging.zone(flow)))
    guesses = tuple(drawing.wrong_guesses(words, moment))
    return [card, Notes(words("scrapbook.wrong_guesses"), guesses)] if guesses else [card]


def _one(flow: Flow, number: int) -> Page | None:
    words, link = flow.words, flow.link.scrapbook
    if (kept := link.moment(number)) is None:
        return None
    page = Page(f"moment:{number}", words("part.scrapbook"), figures=figures(flow, kept.moment))
    if kept.moment.sealed:
        page.status = words("scrapbook.sealed")
    else:
        share = sharing.of(lambda flow: (found := flow.link.scrapbook.moment(number)) and found.moment)
        page.commands.append(Choice("share_moment", words("key.share"), flow.open(share), main=True))
    if kept.removable:
        remove = partial(link.remove_moment, number)
        sure = flow.confirming(
            words("scrapbook.remove_sure"), words("scrapbook.remove_yes"), remove, closes_all=False
        )
        page.commands.append(Choice("remove", words("scrapbook.remove"), sure))
    return page


def news(flow: Flow, *, main: bool = False) -> list[Choice]:
    """Tells someone that moments about them have been kept."""
    numbers = tuple(kept.number for kept in flow.link.scrapbook.untold())
    if not numbers:
        return []

    async def show() -> None:
        await flow.link.scrapbook.mark_told(numbers)
        flow.dialogs.append(partial(_told, place=paging.Place(), numbers=numbers))

    return [
        Choice("kept_of_you", flow.words("scrapbook.news", count=len(numbers)), show, main=main, icon="📌")
    ]


def _told(flow: Flow, place: paging.Place, numbers: tuple[int, ...]) -> Page | None:
    words, theirs = flow.words, list(filter(None, map(flow.link.scrapbook.moment, numbers)))
    kept, ways = paging.read(flow, place, lambda skip, most: theirs[skip : skip + most])
    if not kept:
        return None
    title, text = words("scrapbook.about_you"), [words("scrapbook.you_can_remove")]
    return Page(f"told:{place.page}", title, text=text, choices=choices(flow, kept), commands=ways)
