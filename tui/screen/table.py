"""A page at the table. The game comes first, and the seats and the chat take what is left."""

from collections.abc import Callable, Sequence

from tui.model.figures import Awards, Podium
from tui.model.page import Page
from tui.screen import chat, seats
from tui.screen.arrangement import Arrangement, Heights, arranged
from tui.screen.body import AwardsView, body_of, scrolled
from tui.screen.effects import Staged, is_grand
from tui.screen.figures import drawings_of
from tui.screen.hints import Hint, drawn
from tui.screen.keyboard import Keyboard
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    apart,
    centred,
    centred_block,
    fit,
    indented,
    joined,
    line,
    padded,
    paragraph,
    space,
    width_of,
)
from tui.screen.prompt import prompt, tip
from tui.screen.viewport import SQUEEZES, Viewport

_SIDE_PANEL_FROM = 112
_WIDEST_TABLE, _WIDEST_SHARED_TABLE = 104, 140
_GAP = 3
_TITLE = "bold accent"
# The fewest rows under the game, at each squeeze from LAVISH to BARE.
_CHAT_ROWS = (5, 3, 2, 2, 1)
_CHAT_ROWS_WHILE_TYPING = (6, 3, 3, 3, 2)
_LESSON_ROWS = (7, 5, 3, 3, 1)
_NARROW_LESSON_ROWS = (9, 8, 4, 4, 1)
_QUIET_ROWS = (3, 3, 2, 1, 1)
_NO_ROWS = (0, 0, 0, 0, 0)
_MOST_CHAT_ROWS = 9
_MOST_AWARDS_AT_ONCE = 3


class Table:
    """Lays out one frame."""

    def __init__(
        self, keyboard: Keyboard, page: Page, staged: Sequence[Staged], main_hints: Sequence[Hint]
    ) -> None:
        self._keyboard = keyboard
        self._flow = keyboard.flow
        self._page = page
        self._body = body_of(keyboard, page, staged)
        self._main_hints = main_hints
        self._awards: tuple[int, int] | None = None
        self._seats = tuple(page.table.seats)
        self._grand = False
        for figure, step in staged:
            if isinstance(figure, Awards) and figure.awards:
                self._awards = len(figure.awards), step
            elif isinstance(figure, Podium):
                # It names everyone already.
                self._seats = ()
            self._grand |= is_grand(figure)
        watching = sum([seat.watching for seat in page.table.seats])
        self._watchers = self._flow.words("table.watchers", count=watching) if watching else ""
        self._lesson = None if keyboard.chatting or self._grand else page.teaching.lesson

    def rows(self, view: Viewport, height: int) -> list[Line]:
        shared = self._flow.update.shared_screen
        if view.width >= _SIDE_PANEL_FROM and not (self._grand or shared):
            side = max(30, min(48, view.width - _WIDEST_TABLE - _GAP - 2))
            width = min(_WIDEST_TABLE, view.width - side - _GAP - 2)
            game, _ = self._game(view._replace(width=width), height - 1, _NO_ROWS, _NO_ROWS)
            cheers = centred(chat.cheering(self._flow.cheers(), width), width)
            game = padded([*padded(game, min(height - 1, len(game) + 1)), cheers], height)
            start, panel = space((view.width - width - side - _GAP) // 2), self._side_panel(side, height)
            gap = space(_GAP)
            return [start + fit(left, width) + gap + right for left, right in zip(game, panel, strict=True)]
        width = min(view.width - 2, _WIDEST_SHARED_TABLE if shared else _WIDEST_TABLE + 14)
        return indented(self._stacked(view._replace(width=width), height), (view.width - width) // 2)

    def _stacked(self, view: Viewport, height: int) -> list[Line]:
        if self._keyboard.chatting:
            least = _CHAT_ROWS_WHILE_TYPING
        elif self._lesson:
            least = _LESSON_ROWS if view.width >= 70 else _NARROW_LESSON_ROWS
        else:
            least = (
                _QUIET_ROWS
                if self._grand or self._flow.update.local or not self._flow.update.held
                else _CHAT_ROWS
            )
        strips = seats.strips(self._seats, self._watchers, view.width)
        game, plan = self._game(view, height, tuple(map(len, strips)), least)
        seated = next(strip for strip in strips if len(strip) == plan.seat_rows)
        spare = height - len(game) - len(seated) - plan.chat_rows
        if spare > 0 and seated:
            seated, spare = [BLANK, *seated], spare - 1
        chat_height = max(plan.chat_rows, min(_MOST_CHAT_ROWS, plan.chat_rows + spare))
        return [
            *padded(game, height - len(seated) - chat_height),
            *seated,
            *self._chat_and_lesson(view.width, chat_height),
        ]

    def _game(
        self, view: Viewport, height: int, seated: Heights, chat_height: Heights
    ) -> tuple[Block, Arrangement]:
        """From the figures down to the prompt and its choices."""
        keyboard, page, width = self._keyboard, self._page, view.width
        asked = prompt(keyboard, page, self._main_hints, width)
        asked = [*tip(page.teaching.tip, width), *(centred_block(asked, width) if self._grand else asked)]

        def arrange(awards_view: AwardsView | None) -> Arrangement:
            body = self._body._replace(awards_view=awards_view) if awards_view else self._body
            return arranged(body, view, height, len(asked), seated, chat_height)

        awards_view = self._awards_in_view(arrange)
        plan = arrange(awards_view)
        above = plan.above if awards_view else scrolled(keyboard, page, plan.above, width, plan.room)
        return [*above, *plan.result, *asked, *plan.below], plan

    def _awards_in_view(self, arrange: Callable[[AwardsView], Arrangement]) -> AwardsView | None:
        """As many awards as fit as cards. None lists them all instead, as a shared screen must."""
        if self._awards is None or self._flow.update.shared_screen:
            return None
        count, step = self._awards
        for size in (count, *range(min(_MOST_AWARDS_AT_ONCE, count - 1), 0, -1)):
            plan = arrange(AwardsView(size))
            if len(plan.above) <= plan.room:
                break
        else:
            return None
        last = (count - 1) // size
        # The groups turn by themselves as the awards come, unless the player has turned them.
        chosen = self._keyboard.scrolling.turn_pages(last + 1)
        number = chosen or max(0, step - 1) // size
        return AwardsView(
            size, number, self._flow.words("more.below" if number < last else "more.above"), chosen > 0
        )

    def _lesson_rows(self, width: int, height: int) -> Block:
        if self._lesson is None:
            return ()
        drawings = drawings_of(self._lesson)
        layouts = (drawings(Viewport(width, squeeze)) for squeeze in SQUEEZES)
        return next((rows for rows in layouts if len(rows) <= height), ())

    def _lesson_heading(self) -> tuple[str, Line]:
        """Its title, and how to put it away."""
        choice = self._page.teaching.put_lesson_away
        key = self._keyboard.keys.get(choice.id) if choice else None
        hint = drawn(Hint(key, choice.label, choice.id), padded=False) if choice and key else BLANK
        return self._lesson.title if self._lesson else "", hint

    def _rule(self, label: Line, width: int) -> Line:
        return chat.rule(label, width, "accent" if self._keyboard.chatting else "faint")

    def _chat_and_lesson(self, width: int, height: int) -> list[Line]:
        """A horizontal line with the reactions on it, and under it the lesson and the chat."""
        if height <= 0:
            return []
        cheers = chat.cheering(self._flow.cheers(), width)
        if height == 1:
            return [apart(chat.said(self._keyboard, width, 1)[0], cheers, width)]
        # The lesson never hides the latest line of chat.
        spoken = self._lesson is not None and any(chat.said(self._keyboard, width, 1))
        label, lesson = cheers, self._lesson_rows(width, height - 1 - spoken)
        if lesson and not cheers:
            title, hint = self._lesson_heading()
            both = joined([line(title, _TITLE), hint], 2)
            label = both if width_of(both) + 4 <= width else hint
        return [
            self._rule(label, width),
            *lesson,
            *chat.said(self._keyboard, width, height - 1 - len(lesson)),
        ]

    def _side_panel(self, width: int, height: int) -> list[Line]:
        rows = [BLANK, *seats.column(self._seats, self._watchers, width, max(4, height // 3))]
        if lesson := self._lesson_rows(width, height - len(rows) - 8):
            title, hint = self._lesson_heading()
            rows += [
                chat.rule(BLANK, width),
                *paragraph(title, width, _TITLE),
                *lesson,
                apart(BLANK, hint, width),
            ]
        rows.append(self._rule(BLANK, width))
        return padded([*rows, *chat.said(self._keyboard, width, height - len(rows) - 1)], height)
