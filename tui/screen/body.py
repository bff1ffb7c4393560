"""A page's own content, as parts to be fitted: its figures, its text and its list of choices."""

from collections.abc import Sequence
from functools import lru_cache

from tui.model import figures as kinds
from tui.model.page import Page
from tui.screen import choices
from tui.screen.effects import Staged
from tui.screen.figures import drawings_of
from tui.screen.figures.words import prose
from tui.screen.fitting import Part
from tui.screen.keyboard import Keyboard
from tui.screen.lines import BLANK, Block, Line, apart, beside, line, stacked
from tui.screen.viewport import BARE, LAVISH, ROOMY, TIGHT, Viewport

_CLAIMS: dict[type, int] = {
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
_USUAL_CLAIM = 4
_SIDE_BY_SIDE_FROM = 72


def _figure(staged: Staged, view: Viewport, loosest: int = LAVISH, tightest: int = BARE) -> Part:
    figure, step = staged
    drawings = drawings_of(figure)
    width, _, cursor, ascii_only, _ = view
    return Part(
        lambda squeeze: drawings(
            Viewport(width, min(tightest, max(loosest, squeeze)), cursor, ascii_only, step)
        ),
        _CLAIMS.get(type(figure), _USUAL_CLAIM),
        isinstance(figure, kinds.Awards),
    )


def _side_by_side(left: Staged, right: Staged, view: Viewport) -> Part:
    narrow = view.width * 9 // 20
    widths = (narrow, view.width - narrow - 2)
    parts = [
        _figure(one, view._replace(width=width)) for one, width in zip((left, right), widths, strict=True)
    ]

    def draw(squeeze: int) -> Block:
        first, second = (part.draw(squeeze) for part in parts)
        # The awards set the height, and the other may as well fill it.
        for looser in reversed(range(squeeze)):
            if len(roomier := parts[0].draw(looser)) <= len(second):
                first = roomier
        return beside([[*[BLANK] * ((len(second) - len(first)) // 2), *first], second], widths, 2)

    return Part(draw, parts[0].claim, may_run_over=True)


def figure_parts(staged: Sequence[Staged], view: Viewport) -> list[Part]:
    shown = {type(figure) for figure, _ in staged}
    parts: list[Part] = []
    for at, one in enumerate(staged):
        kind = type(one[0])
        after_result = at and isinstance(staged[at - 1][0], kinds.Podium | kinds.Ladder)
        if kind is kinds.Awards and after_result and view.width >= _SIDE_BY_SIDE_FROM:
            parts[-1] = _side_by_side(staged[at - 1], one, view)
        elif kind is kinds.Board and kinds.Slots in shown:
            # The slots are what everyone is looking at.
            parts.append(_figure(one, view, loosest=TIGHT))
        elif kind is kinds.Moment and kinds.Podium in shown:
            # The winner's name is large even if the rest must then scroll.
            parts.append(_figure(one, view, tightest=TIGHT))
        else:
            parts.append(_figure(one, view))
    return parts


@lru_cache(maxsize=128)
def _paragraphs(texts: tuple[str, ...], width: int, airy: bool) -> Block:
    blocks: list[list[Line]] = []
    for text in texts:
        if blocks and text.startswith("- "):
            blocks[-1] += prose(text, width)
        else:
            blocks.append(prose(text, width))
    return stacked(blocks, airy)


def text_part(page: Page, width: int) -> Part:
    return Part(
        lambda squeeze: _paragraphs(tuple(page.text), width, squeeze <= ROOMY) if page.text else (), 2
    )


def choices_part(keyboard: Keyboard, page: Page, view: Viewport) -> Part:
    listed = choices.items(page, keyboard.keys)
    return Part(
        lambda squeeze: choices.choice_list(listed, view._replace(squeeze=squeeze)) if listed else (), 5
    )


def scrolled(keyboard: Keyboard, page: Page, rows: Block, width: int, height: int) -> Block:
    """No more than `height` rows. Where there are more, the last says how to see them."""
    scrolling = keyboard.scrolling
    if len(rows) <= height:
        return scrolling.window(rows, height)
    shown = scrolling.window(rows, max(0, height - 1))
    where = (
        "typing" if keyboard.typing_in(page) else "below" if scrolling.top < scrolling.overflow else "above"
    )
    more = line(f" {keyboard.flow.t(f'more.{where}')} ", "bold on key", "<space>")
    return [*shown, apart(BLANK, more, width)][: max(0, height)]
