"""A moment as text and a picture, to take out of the room. The way in is added only on request."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from engine.scrapbook.entries import Moment
from tui.model.figures import Postcard
from tui.model.flow import Dialog, Flow
from tui.model.page import Choice, Page
from tui.pages.posts import by_hand
from tui.pages.scrapbook import drawing, paging


@dataclass
class _Chosen:
    invitation: bool = False


def of(find: Callable[[Flow], Moment | None], result: str = "") -> Dialog:
    """The moment is found afresh each time, so the page goes as soon as someone removes it."""
    return partial(_page, find=find, result=result, chosen=_Chosen())


def _page(flow: Flow, find: Callable[[Flow], Moment | None], result: str, chosen: _Chosen) -> Page | None:
    words, update = flow.words, flow.update
    if update.room is None or (moment := find(flow)) is None:
        return None
    # A room may have been named after its code.
    name = (
        "" if update.room.code in "".join(filter(str.isalnum, update.room.name.upper())) else update.room.name
    )
    caption = drawing.dotted(name, drawing.when(words, moment, paging.zone(flow)))
    card = drawing.postcard(flow.presenter, moment, caption)
    card = card._replace(picture=True, footer=result.removeprefix(f"{words('title')} · ") or card.footer)
    way_in = "" if update.local else update.link or update.invitation
    invitation = words("scrapbook.join_us", way=way_in) if way_in and chosen.invitation else ""
    page = Page("share:moment", words("over.share_title"), figures=[card])
    page.text = [invitation] if invitation else []
    lines = list(filter(None, [*_lines(flow, card), result or words("title")]))
    page.commands = [
        *copying(flow, [*lines, invitation]),
        *by_hand.posting(flow, lines, way_in=chosen.invitation),
    ]
    if way_in:
        label = words("scrapbook.drop_invitation" if chosen.invitation else "scrapbook.add_invitation")
        toggle = partial(setattr, chosen, "invitation", not chosen.invitation)
        page.commands.append(Choice("add_invitation", label, toggle))
    return page


def _lines(flow: Flow, card: Postcard) -> list[str]:
    ratings = (flow.words("labelled", label=phrase, value=value) for phrase, value in card.ratings)
    return [card.caption, card.text, *ratings, card.line, card.quote]


def copying(flow: Flow, lines: Sequence[str]) -> list[Choice]:
    text = "\n".join(filter(None, lines))
    copy = Choice("copy", flow.words("over.copy"), partial(flow.copy, text), main=True)
    return [copy] if flow.medium.copies else []
