"""A page at the table. The game comes first, and the seats and the chat take what is left."""

from collections.abc import Sequence

from tui.model.figures import Moment
from tui.model.page import Page
from tui.screen import body, chat, seats
from tui.screen.effects import Staged, celebrates, with_confetti
from tui.screen.figures import drawings_of
from tui.screen.fitting import Part, blank, fitted, spaced
from tui.screen.hints import Hint, drawn
from tui.screen.keyboard import Keyboard
from tui.screen.lines import BLANK, Block, Line, beside, centred, indented, padded
from tui.screen.prompt import prompt, tip
from tui.screen.viewport import SQUEEZES, Viewport

_SIDE_PANEL_FROM = 112
_WIDEST_TABLE, _WIDEST_SHARED_TABLE = 104, 140
_GAP = 3
# By squeeze.
_AIR = (4, 2, 1, 0, 0)
_CHAT_ROWS = (5, 3, 2, 2, 1)
_CHAT_ROWS_WHILE_TYPING = (6, 3, 3, 3, 2)
_LESSON_ROWS = (7, 5, 4, 3, 1)
_QUIET_ROWS = (2, 1, 1, 1, 1)
_MOST_CHAT_ROWS = 9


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
        self._seats = tuple(page.seats)
        watching = sum([seat.watching for seat in page.seats])
        self._watchers = self._flow.t("table.watchers", count=watching) if watching else ""
        self._grand = any(isinstance(figure, Moment) and figure.grand for figure, _ in staged)
        self._lesson = None if keyboard.chatting or self._grand else page.lesson

    def rows(self, view: Viewport, height: int) -> list[Line]:
        shared = self._flow.update.shared_screen
        if view.width >= _SIDE_PANEL_FROM and not (self._grand or shared):
            side = max(30, min(48, view.width - _WIDEST_TABLE - _GAP - 2))
            width = min(_WIDEST_TABLE, view.width - side - _GAP - 2)
            game, _, _ = self._game(view._replace(width=width), height - 1, blank(0, 0, 0, 0, 0), None)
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

    def _game(self, view: Viewport, height: int, talk: Part, strip: Part | None) -> tuple[Block, Block, int]:
        """The figures down to the prompt, the seats, and the rows that are kept for talk."""
        keyboard, page, width = self._keyboard, self._page, view.width
        asked = [*tip(page.tip, width), *prompt(keyboard, page, self._obvious, width)]
        content = [
            *body.figure_parts(self._staged, view),
            body.text_part(page, width),
            body.choices_part(keyboard, page, view),
        ]
        # With a row to spare under a short prompt, the table stays as it is when the prompt grows.
        air = blank(*[rows + (len(asked) < 2 and rows > 0) for rows in _AIR])
        *blocks, seated, kept, _ = fitted(
            [*content, strip or blank(0, 0, 0, 0, 0), talk, air], height - len(asked)
        )
        room = height - len(asked) - len(seated) - len(kept)
        spare = room - sum(map(len, blocks))
        if spare < 0 and not keyboard.chatting:
            room, spare, kept = room + len(kept), spare + len(kept), ()
        rows = spaced(blocks, spare - 1)
        spare = room - len(rows)
        if spare > 0 and rows:
            rows.append(BLANK)
        above = max(0, (spare - 2) // 2) if self._grand else int(spare > 2)
        rows = [*[BLANK] * above, *rows, *[BLANK] * (above * self._grand)]
        shown = body.scrolled(keyboard, page, rows, width, room)
        for figure, step in self._staged:
            if celebrates(figure) and not keyboard.scrolling.overflow:
                shown = with_confetti(shown, width, step)
        return [*shown, *asked], seated, len(kept)

    def _put_away(self) -> Line:
        choice = self._page.put_lesson_away
        key = self._keyboard.keys.get(choice.id) if choice else None
        return drawn(Hint(key, choice.label, choice.id), padded=False) if choice and key else BLANK

    def _lesson_rows(self, width: int, height: int) -> Block:
        if self._lesson is None:
            return ()
        drawings = drawings_of(self._lesson)
        layouts = (drawings(Viewport(width, squeeze)) for squeeze in SQUEEZES)
        return next((rows for rows in layouts if len(rows) <= height), ())

    def _talk(self, width: int, height: int) -> list[Line]:
        """A rule that carries the cheers, and under it the lesson or the chat."""
        if height <= 0:
            return []
        cheers = chat.cheering(self._flow.cheers(), width)
        if height == 1:
            return [centred(cheers, width)] if cheers else chat.said(self._keyboard, width, 1)
        lesson = self._lesson_rows(width, height - 1)
        label = cheers or (self._put_away() if lesson else BLANK)
        rule = chat.rule(label, width, "accent" if self._keyboard.chatting else "faint")
        return [rule, *lesson, *chat.said(self._keyboard, width, height - 1 - len(lesson))]

    def _side_panel(self, width: int, height: int) -> list[Line]:
        rows = [BLANK, *seats.column(self._seats, self._watchers, width, max(4, height // 3))]
        if lesson := self._lesson_rows(width, height - len(rows) - 4):
            rows += [chat.rule(BLANK, width), *lesson, self._put_away()]
        rows.append(chat.rule(BLANK, width, "accent" if self._keyboard.chatting else "faint"))
        return [*rows, *chat.said(self._keyboard, width, height - len(rows) - 1), BLANK][:height]
