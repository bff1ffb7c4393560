"""A page at the table. The game comes first, and the seats and the chat take what is left."""

from collections.abc import Sequence

from tui.model.figures import Moment, Podium
from tui.model.page import Page
from tui.screen import body, chat, seats
from tui.screen.effects import Staged, celebrates, with_confetti
from tui.screen.figures import drawings_of
from tui.screen.fitting import Part, blank, fitted, soft_edge, spaced
from tui.screen.hints import Hint, drawn
from tui.screen.keyboard import Keyboard
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    apart,
    beside,
    centred,
    centred_block,
    indented,
    joined,
    line,
    padded,
    stacked,
    width_of,
)
from tui.screen.prompt import prompt, tip
from tui.screen.viewport import LAVISH, ROOMY, SQUEEZES, Viewport

_SIDE_PANEL_FROM = 112
_WIDEST_TABLE, _WIDEST_SHARED_TABLE = 104, 140
_GAP = 3
# By squeeze.
_AIR = (4, 2, 1, 0, 0)
_CHAT_ROWS = (5, 3, 2, 2, 1)
_CHAT_ROWS_WHILE_TYPING = (6, 3, 3, 3, 2)
_LESSON_ROWS = (7, 5, 3, 3, 1)
_QUIET_ROWS = (3, 3, 2, 1, 1)
_MOST_CHAT_ROWS = 9
_LAVISH_FROM = 26
_NOTHING = blank(0, 0, 0, 0, 0)


class Table:
    """Lays out one frame."""

    def __init__(
        self, keyboard: Keyboard, page: Page, staged: Sequence[Staged], obvious: Sequence[Hint]
    ) -> None:
        self._keyboard = keyboard
        self._flow = keyboard.flow
        self._page = page
        self._staged = staged
        self._obvious = obvious
        # A podium names everyone already.
        self._seats = () if any(isinstance(figure, Podium) for figure, _ in staged) else tuple(page.seats)
        watching = sum([seat.watching for seat in page.seats])
        self._watchers = self._flow.t("table.watchers", count=watching) if watching else ""
        self._grand = any(isinstance(figure, Moment) and figure.grand for figure, _ in staged)
        self._lesson = None if keyboard.chatting or self._grand else page.lesson

    def rows(self, view: Viewport, height: int) -> list[Line]:
        shared = self._flow.update.shared_screen
        if view.width >= _SIDE_PANEL_FROM and not (self._grand or shared):
            side = max(30, min(48, view.width - _WIDEST_TABLE - _GAP - 2))
            width = min(_WIDEST_TABLE, view.width - side - _GAP - 2)
            game, _, _ = self._game(view._replace(width=width), height - 1, _NOTHING, _NOTHING)
            game = [*padded(game, height - 1), centred(chat.cheering(self._flow.cheers(), width), width)]
            rows = beside([game, self._side_panel(side, height)], [width, side], _GAP)
            return indented(rows, (view.width - width - side - _GAP) // 2)
        width = min(view.width - 2, _WIDEST_SHARED_TABLE if shared else _WIDEST_TABLE + 14)
        return indented(self._stacked(view._replace(width=width), height), (view.width - width) // 2)

    def _stacked(self, view: Viewport, height: int) -> list[Line]:
        def strip(squeeze: int) -> Block:
            return seats.strip(self._seats, self._watchers, Viewport(view.width, squeeze))

        if self._keyboard.chatting:
            least = _CHAT_ROWS_WHILE_TYPING
        elif self._lesson:
            least = _LESSON_ROWS
        else:
            least = _QUIET_ROWS if self._grand or self._flow.voice() is None else _CHAT_ROWS
        game, seated, left = self._game(view, height, blank(*least), Part(strip, 1))
        spare = height - len(game) - len(seated) - left
        if spare > 0 and seated:
            seated, spare = [BLANK, *seated], spare - 1
        talk = max(left, min(_MOST_CHAT_ROWS, left + spare))
        return [*padded(game, height - len(seated) - talk), *seated, *self._talk(view.width, talk)]

    def _game(self, view: Viewport, height: int, talk: Part, strip: Part) -> tuple[Block, Block, int]:
        """The figures down to the prompt and its choices, the seats, and the rows that are kept for talk."""
        keyboard, page, width = self._keyboard, self._page, view.width
        asked = prompt(keyboard, page, self._obvious, width)
        asked = [*tip(page.tip, width), *(centred_block(asked, width) if self._grand else asked)]
        content = [*body.figure_parts(self._staged, view), body.text_part(page, width)]
        # With a row to spare under a short prompt, the table stays as it is when the prompt grows.
        air = blank(*[rows + (len(asked) < 2 and rows > 0) for rows in _AIR])
        parts = [*content, body.choices_part(keyboard, page, view), strip, talk, air]
        room = height - len(asked)
        *blocks, listed, seated, kept, _ = fitted(parts, room, LAVISH if height >= _LAVISH_FROM else ROOMY)
        room -= len(seated) + len(kept)
        spare = room - sum(map(len, blocks)) - len(listed)
        if spare < 0:
            return (
                [*body.scrolled(keyboard, page, stacked([*blocks, listed]), width, room), *asked],
                seated,
                len(kept),
            )
        keyboard.scrolling.window((), room)
        # A question comes before its answers, and the start after the settings.
        if any(choice.values for choice in page.choices):
            blocks, listed = [*blocks, listed], ()
        return [*self._aired(blocks, width, spare), *asked, *listed], seated, len(kept)

    def _aired(self, blocks: Sequence[Block], width: int, spare: int) -> list[Line]:
        """Blank rows go before the prompt first, then at the top, and then between the figures."""
        filled = [block for block in blocks if block]
        if not filled:
            return [BLANK] * (spare > 0)
        below = min(spare, 1)
        above = int(spare > 1 and not soft_edge(filled[0][0]))
        rows = spaced(filled, spare - above - below)
        if self._grand:
            left = spare - (len(rows) - sum(map(len, filled)))
            above, below = max(above, (left - 1) // 2), max(below, (left - 1) // 2)
        rows = [*[BLANK] * above, *rows, *[BLANK] * below]
        steps = [step for figure, step in self._staged if celebrates(figure)]
        return with_confetti(rows, width, steps[0]) if steps else rows

    def _lesson_rows(self, width: int, height: int) -> Block:
        if self._lesson is None:
            return ()
        drawings = drawings_of(self._lesson)
        layouts = (drawings(Viewport(width, squeeze)) for squeeze in SQUEEZES)
        return next((rows for rows in layouts if len(rows) <= height), ())

    def _lesson_heading(self) -> tuple[Line, Line]:
        """Its title, and how to put it away."""
        choice = self._page.put_lesson_away
        key = self._keyboard.keys.get(choice.id) if choice else None
        hint = drawn(Hint(key, choice.label, choice.id), padded=False) if choice and key else BLANK
        return line(self._lesson.title if self._lesson else "", "bold accent"), hint

    def _rule(self, label: Line, width: int) -> Line:
        return chat.rule(label, width, "accent" if self._keyboard.chatting else "faint")

    def _talk(self, width: int, height: int) -> list[Line]:
        """A rule that carries the cheers, and under it the lesson and the chat."""
        if height <= 0:
            return []
        cheers = chat.cheering(self._flow.cheers(), width)
        if height == 1:
            return [apart(chat.said(self._keyboard, width, 1)[0], cheers, width)]
        # The lesson never hides the latest line of chat.
        spoken = self._lesson is not None and bool(self._flow.chat(1))
        label, lesson = cheers, self._lesson_rows(width, height - 1 - spoken)
        if lesson and not cheers:
            title, hint = self._lesson_heading()
            label = joined([title, hint], 2) if width_of(title + hint) + 6 <= width else hint
        return [
            self._rule(label, width),
            *lesson,
            *chat.said(self._keyboard, width, height - 1 - len(lesson)),
        ]

    def _side_panel(self, width: int, height: int) -> list[Line]:
        rows = [BLANK, *seats.column(self._seats, self._watchers, width, max(4, height // 3))]
        if lesson := self._lesson_rows(width, height - len(rows) - 7):
            title, hint = self._lesson_heading()
            rows += [chat.rule(BLANK, width), title, *lesson, apart(BLANK, hint, width)]
        rows.append(self._rule(BLANK, width))
        return [*rows, *chat.said(self._keyboard, width, height - len(rows) - 1), BLANK][:height]
