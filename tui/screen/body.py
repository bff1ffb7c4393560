"""A page's own content, as parts to be fitted: its figures, its text and its list of choices."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.model import figures as kinds
from tui.model.page import Page
from tui.screen import choices
from tui.screen.cells import text_width
from tui.screen.effects import Staged
from tui.screen.figures import Drawings, drawings_of
from tui.screen.figures.answers import true_rows
from tui.screen.figures.invitation import around
from tui.screen.figures.words import notes_side_by_side, prose
from tui.screen.fitting import Part, spaced
from tui.screen.items import Item, items
from tui.screen.keyboard import Keyboard
from tui.screen.lines import BLANK, Block, Line, apart, beside, joined, line, padded, stacked
from tui.screen.viewport import BARE, LAVISH, ROOMY, SETTLED, SNUG, TIGHT, Viewport

_PRIORITIES: dict[type, int] = {
    kinds.Moment: 9,
    kinds.Characters: 8,
    kinds.Slots: 8,
    kinds.Board: 7,
    kinds.Podium: 7,
    kinds.Ladder: 7,
    kinds.Scales: 6,
    kinds.Answers: 6,
    kinds.Joks: 0,
}
_CHOICES_PRIORITY, _USUAL_PRIORITY, _TEXT_PRIORITY = 5, 4, 2
_SIDE_BY_SIDE_FROM = 72
_GUTTER = 4
_NARROW_BELOW = 56

Shown = tuple[Drawings, int]
"""A figure, and how far its effect has got."""


class AwardsView(NamedTuple):
    """Which group of awards is in view, where the window has room for only `size` at a time."""

    size: int
    number: int = 0
    more: str = ""
    """How to see the others."""
    chosen: bool = False
    """The player turned to it, and so doesn't wait for its awards to come."""


class Body(NamedTuple):
    """It is equal for all who see the same, so their layout is cached by it."""

    figures: tuple[Shown, ...]
    text: tuple[str, ...]
    listed: tuple[Item, ...]
    awards_view: AwardsView | None = None


def body_of(keyboard: Keyboard, page: Page, staged: Sequence[Staged]) -> Body:
    figures = tuple([(drawings_of(figure), step) for figure, step in staged])
    loose = page.choices and {one.id for one in page.choices}.difference(*[one.choices for one, _ in figures])
    return Body(figures, tuple(page.text), items(page, keyboard.keys) if loose else ())


def _figure(shown: Shown, view: Viewport, loosest: int = LAVISH, tightest: int = BARE) -> Part:
    drawings, step = shown
    kind = type(drawings.figure)

    def draw(squeeze: int) -> Block:
        squeeze = min(tightest, max(loosest, squeeze))
        return drawings(Viewport(view.width, squeeze, view.cursor, view.ascii_only, step))

    return Part(draw, _PRIORITIES.get(kind, _USUAL_PRIORITY), may_run_over=kind is kinds.Awards)


def _awards(shown: Shown, view: Viewport, awards_view: AwardsView | None) -> Part:
    drawings, step = shown
    if awards_view is None or not isinstance(drawings.figure, kinds.Awards):
        return _figure(shown, view)
    awards = drawings.figure.awards
    if len(awards) <= awards_view.size:
        return _figure(shown, view, tightest=SNUG)
    groups = []
    for start in range(0, len(awards), awards_view.size):
        few = drawings_of(kinds.Awards(awards[start : start + awards_view.size]))
        come = SETTLED if awards_view.chosen or step == SETTLED else max(0, step - start)
        groups.append(_figure((few, come), view, tightest=SNUG))
    pips = joined(
        line("●", "accent") if at == awards_view.number else line("○", "soft") for at in range(len(groups))
    )
    foot = apart(pips, line(f" {awards_view.more} ", "bold on key", "<space>"), view.width)

    def draw(squeeze: int) -> Block:
        # Every group is as high as the highest, so that the page stays still.
        blocks = [part.draw(squeeze) for part in groups]
        return [*padded(blocks[awards_view.number], max(map(len, blocks))), foot]

    return Part(draw, _USUAL_PRIORITY)


def _side_by_side(result: Shown, awards: Shown, view: Viewport, awards_view: AwardsView | None) -> Part:
    narrow = view.width * 9 // 20
    widths = (narrow, view.width - narrow - 2)
    left, right = (
        _figure(result, view._replace(width=narrow)),
        _awards(awards, view._replace(width=widths[1]), awards_view),
    )

    def draw(squeeze: int) -> Block:
        first, second = left.draw(squeeze), right.draw(squeeze)
        # The awards set the height, and the result may as well fill it.
        for looser in reversed(range(squeeze)):
            if len(roomier := left.draw(looser)) <= len(second):
                first = roomier
        return beside([[*[BLANK] * ((len(second) - len(first) + 1) // 2), *first], second], widths, 2)

    return Part(draw, left.priority, may_run_over=True)


def _pair(first: Shown, second: Shown, view: Viewport) -> Part:
    half = view._replace(width=(view.width - _GUTTER) // 2)
    parts = (_figure(first, half), _figure(second, half))
    return Part(
        lambda squeeze: beside([part.draw(squeeze) for part in parts], [half.width] * 2, _GUTTER),
        _USUAL_PRIORITY,
    )


def _two_notes(shown: Sequence[Shown], width: int) -> tuple[kinds.Notes, kinds.Notes] | None:
    """The first two, if they are short notes of one sort. One that a board follows stays above it."""
    first, second, *after = [drawings.figure for drawings, _ in shown]
    if not (isinstance(first, kinds.Notes) and isinstance(second, kinds.Notes)):
        return None
    short = all(0 < text_width(one.heading) <= width // 2 - 3 for one in (first, second))
    before_a_board = any(isinstance(one, kinds.Board) for one in after)
    return (
        (first, second) if short and bool(first.faces) == bool(second.faces) and not before_a_board else None
    )


def _notes(both: tuple[kinds.Notes, kinds.Notes], view: Viewport) -> Part:
    return Part(lambda squeeze: notes_side_by_side(both, view._replace(squeeze=squeeze)), _USUAL_PRIORITY)


def _beside_the_code(before: Sequence[Shown], invitation: kinds.Invitation, view: Viewport) -> Part:
    """Above a QR code, they would push half of it out of the window."""

    def draw(squeeze: int) -> Block:
        def figures(width: int) -> Block:
            blocks = [_figure(shown, view._replace(width=width)).draw(squeeze) for shown in before]
            return spaced(blocks, len(blocks))

        return around(figures, invitation, view._replace(squeeze=squeeze))

    return Part(draw, _USUAL_PRIORITY)


def _figures(body: Body, view: Viewport, low: bool) -> list[Part]:
    figures = body.figures
    present = [type(drawings.figure) for drawings, _ in figures]
    parts: list[Part] = []
    paired, wide = 0, view.width >= _SIDE_BY_SIDE_FROM
    for at, (shown, kind) in enumerate(zip(figures, present, strict=True)):
        after_bars = at > paired and present[at - 1] is kinds.Bars
        after_result = at and present[at - 1] in (kinds.Podium, kinds.Ladder)
        if kind is kinds.Awards and after_result and wide:
            parts[-1] = _side_by_side(figures[at - 1], shown, view, body.awards_view)
        elif kind in (kinds.Bars, kinds.Chart) and after_bars and wide:
            parts[-1], paired = _pair(figures[at - 1], shown, view), at + 1
        elif at > paired and wide and (notes := _two_notes(figures[at - 1 :][:3], view.width)):
            parts[-1], paired = _notes(notes, view), at + 1
        elif kind is kinds.Board and at and present[at - 1] is kinds.Notes:
            # The notes give everyone's score, so the board is only a glance.
            parts.append(_figure(shown, view, loosest=TIGHT))
        elif isinstance(figure := shown[0].figure, kinds.Invitation) and at and kinds.Logo not in present:
            parts = [_beside_the_code(figures[:at], figure, view)]
        elif kind is kinds.Awards:
            parts.append(_awards(shown, view, body.awards_view))
        elif kind is kinds.Board and kinds.Slots in present:
            # The slots are what everyone is looking at.
            parts.append(_figure(shown, view, loosest=TIGHT))
        elif kind is kinds.Board and kinds.QuestionCard in present and low and view.width < _NARROW_BELOW:
            # The whole board would fit only now and then, and so come and go within one question.
            parts.append(_figure(shown, view, loosest=TIGHT))
        elif kind is kinds.Moment and kinds.Podium in present:
            # The winner's name is large even if the rest must then scroll.
            parts.append(_figure(shown, view, tightest=TIGHT))
        else:
            parts.append(_figure(shown, view))
    return parts


def _paragraphs(texts: tuple[str, ...], width: int, airy: bool) -> Block:
    blocks: list[list[Line]] = []
    for text in texts:
        if blocks and text.startswith("- "):
            blocks[-1] += prose(text, width)
        else:
            blocks.append(prose(text, width))
    return stacked(blocks, airy)


def parts_of(body: Body, view: Viewport, *, low: bool = False) -> list[Part]:
    """The last is the list of choices. `low` is for a window with few rows."""

    def text(squeeze: int) -> Block:
        return _paragraphs(body.text, view.width, squeeze <= ROOMY) if body.text else ()

    def listed(squeeze: int) -> Block:
        return choices.choice_list(body.listed, view._replace(squeeze=squeeze)) if body.listed else ()

    return [*_figures(body, view, low), Part(text, _TEXT_PRIORITY), Part(listed, _CHOICES_PRIORITY)]


def scrolled(keyboard: Keyboard, page: Page, rows: Block, width: int, height: int) -> Block:
    """No more than `height` rows. Where there are more, the last says how to see them."""
    scrolling = keyboard.scrolling
    if len(rows) <= height:
        return scrolling.window(rows, height)
    revealing = any(isinstance(figure, kinds.Answers) for figure in page.figures)
    scrolling.show_once(true_rows(rows) if revealing else (), height - 1)
    shown = scrolling.window(rows, max(0, height - 1))
    where = "below" if scrolling.top < scrolling.overflow else "above"
    more = keyboard.flow.words("more.typing" if keyboard.typing_in(page) else f"more.{where}")
    return [*shown, apart(BLANK, line(f" {more} ", "bold on key", "<space>"), width)][: max(0, height)]
