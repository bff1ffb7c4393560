"""A whole screen of lines, from a page, the keyboard's state and the size of the window."""

from collections.abc import Sequence

from tui.model.figures import Logo
from tui.model.page import Page
from tui.screen.body import body_of, parts_of, scrolled
from tui.screen.chat import chat_line
from tui.screen.effects import Staged, settled
from tui.screen.fitting import blank, fitted, spaced
from tui.screen.header import header
from tui.screen.hints import Hint, footer, hints
from tui.screen.keyboard import Keyboard
from tui.screen.lines import BLANK, Line, card, centred_block, fit, indented, line, padded, paragraph
from tui.screen.prompt import prompt, tip
from tui.screen.table import Table
from tui.screen.tabs import TAB_LOOKS, tab_row
from tui.screen.viewport import LAVISH, Viewport

MIN_WIDTH, MIN_HEIGHT = 40, 16
_READING_WIDTH, _WELCOME_WIDTH = 92, 70


def frame(keyboard: Keyboard, width: int, height: int) -> list[Line]:
    """What the terminal shows once everything has come to rest."""
    return [fit(row, width) for row in laid_out(keyboard, width, height, None)]


def laid_out(keyboard: Keyboard, width: int, height: int, staged: Sequence[Staged] | None) -> list[Line]:
    """Rows of any width. `staged` is the page's figures in the middle of their effects."""
    flow, page = keyboard.flow, keyboard.page()
    if width < MIN_WIDTH or height < MIN_HEIGHT:
        text = flow.words("too_small", width=width, height=height, min_width=MIN_WIDTH, min_height=MIN_HEIGHT)
        return padded(paragraph(text, width), height)
    offered = hints(keyboard, page)
    main_hints = [hint for hint in offered if hint.main]
    if keyboard.in_chat(page):
        foot: Sequence[Line] = [chat_line(keyboard, width)]
    else:
        others = tuple([hint for hint in offered if not hint.main])
        foot = footer(others, flow.words("key.react"), width, 3 if width < 60 else 2)
    view = Viewport(width, cursor=keyboard.cursor, ascii_only=flow.preferences["characters"] == "ascii")
    staged = settled(page.figures) if staged is None else staged
    top = [header(page, flow.clock(), width), *tab_row(keyboard, page, width)]
    room = height - len(top) - len(foot)
    if page.turn.curtain:
        middle = _curtain(keyboard, page, main_hints, width, room)
    elif page.table.shown:
        middle = Table(keyboard, page, staged, main_hints).rows(view, room)
    else:
        middle = _dialog(keyboard, page, staged, main_hints, view, room)
    return [*top, *padded(middle, room), *foot]


def _dialog(
    keyboard: Keyboard,
    page: Page,
    staged: Sequence[Staged],
    main_hints: Sequence[Hint],
    view: Viewport,
    height: int,
) -> list[Line]:
    welcome = any(isinstance(figure, Logo) for figure in page.figures)
    width = min(_WELCOME_WIDTH if welcome else _READING_WIDTH, view.width - 2)
    margin, view = (view.width - width) // 2, view._replace(width=width)
    above = (
        card(paragraph(page.turn.reminder, width - 2, "bold"), width, "accent", 0)
        if page.turn.reminder
        else []
    )
    asked = [*tip(page.teaching.tip, width), *prompt(keyboard, page, main_hints, width)]
    parts = parts_of(body_of(keyboard, page, staged), view)
    room = height - len(above) - len(asked)
    *shown, listed, _ = fitted([*parts, blank(4, 2, 1, 0, 0)], room, LAVISH)
    spare = room - sum(map(len, shown)) - len(listed)
    if spare >= 0:
        rows = spaced([*shown, asked, listed], spare)
        keyboard.scrolling.window(rows, len(rows))
        left = height - len(above) - len(rows)
        # Under tabs a page starts at the top, so that it doesn't jump as they are turned.
        under_tabs = any(choice.look in TAB_LOOKS for choice in page.commands)
        rows[:0] = [BLANK] * min(left, 1 if under_tabs else max(1, left // 4))
    else:
        # The question, the field and any refusal stay in view while the rest scrolls.
        rows = [*scrolled(keyboard, page, spaced([*shown, listed], len(shown)), width, room), *asked]
    return indented([*above, *rows], margin)


def _curtain(
    keyboard: Keyboard, page: Page, main_hints: Sequence[Hint], width: int, height: int
) -> list[Line]:
    """It fills the window, so that it is noticed from across the table."""
    inner = min(56, width - 10)
    words = [row for text in page.text for row in paragraph(text, inner)]
    notice = centred_block(
        [*prompt(keyboard, page, main_hints, inner), *[BLANK] * bool(words), *words], width - 6
    )
    middle = padded([*[BLANK] * ((height - 2 - len(notice)) // 2), *notice], height - 2)
    side, top = line(" ┃ ", "on duo"), line((" ┃ " * width)[:width], "on duo")
    return [top, *(side + fit(row, width - 6) + side for row in middle), top]
