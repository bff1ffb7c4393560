"""One player's Textual app."""

import asyncio
from collections.abc import Callable, Iterator
from math import ceil, floor
from typing import Any

from textual import events
from textual.driver import Driver
from textual.screen import Screen

from tui.model.flow import NEARLY_UP, Flow
from tui.model.link import Update
from tui.painter import PaintHandle
from tui.screen import header, theme
from tui.screen.canvas import Canvas
from tui.screen.chat import chat_line
from tui.screen.effects import STEP_SECONDS, Effects
from tui.screen.frame import MIN_HEIGHT, MIN_WIDTH, laid_out
from tui.screen.keyboard import Keyboard
from tui.screen.private import QuietApp

# Clicks and the wheel. Motion is never asked for.
_MOUSE_ON, MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1000l\x1b[?1006l"
_PLAIN_PEN = "\x1b[0m"
# A timer may go off a hair early, and would then find nothing changed.
_MARGIN = 0.01
# Deadlines closer than this many seconds are one and the same, reported at different moments.
_SAME_DEADLINE = 0.1
# Clocks tick on these fractions of a second, so that the server wakes once for many of them.
_TICK_GRID = 0.25
_KEY_ALIASES = {"ctrl+j": "enter", "ctrl+h": "backspace", "ctrl+d": "ctrl+c", "ctrl+q": "ctrl+c"}


class Repaint(events.Event):
    """The terminal may have missed something."""


class _EmptyScreen(Screen[None], inherit_css=False, inherit_bindings=False):
    """Textual needs a screen, but the canvas does the drawing. Stock styles would only cost memory."""

    BLANK = True

    def update_pointer_shape(self) -> None:
        """Textual's code for it prints junk on some terminals."""


class ParlourApp(QuietApp):
    def __init__(
        self, flow: Flow, on_error: Callable[[Exception], None], driver: Callable[..., Driver] | None = None
    ) -> None:
        super().__init__(driver, on_error)
        self.flow = flow
        self.keyboard = Keyboard(flow)
        self._canvas = Canvas()
        self._effects = Effects()
        self._paint_handle: PaintHandle | None = None
        self._next_effect_step: asyncio.TimerHandle | None = None
        self._next_tick: asyncio.TimerHandle | None = None
        self._timed_update: Update | None = None
        self._due: float | None = None
        """When the game's clock runs out."""
        self._deadline: float | None = None
        """When the clock on the screen does, which is slightly earlier."""
        self._whole = True
        """The next paint sends every cell, since the terminal may show anything."""
        self._outdated = True
        """More has changed than the line of chat being typed."""
        self._mouse_on = False
        self._rang_for = ""
        """The id of the last prompt that the bell could ring for."""

    async def run_async(self, **options: Any) -> None:
        # The canvas must know what the terminal shows, so Textual's own repaints stay suspended.
        with self.batch_update():
            await super().run_async(**options)

    def get_default_screen(self) -> Screen[None]:
        return _EmptyScreen()

    def get_css_variables(self) -> dict[str, str]:
        """None, since there are no styles to use them."""
        return {}

    def on_ready(self) -> None:
        self._paint_handle = PaintHandle(self._paint, self._handle_exception)
        self.flow.link.listen(self._changed)
        self._changed()

    def on_unmount(self) -> None:
        self.write(_PLAIN_PEN)
        self.flow.link.listen(lambda: None)
        if self._paint_handle:
            self._paint_handle.close()
            self._paint_handle = None
        for timer in (self._next_effect_step, self._next_tick):
            if timer:
                timer.cancel()

    async def on_event(self, event: events.Event) -> None:
        # Input is handled here, whole and in order. Through focus and bindings, a key typed right after
        # the one that opens chat could still reach the game. Painting goes on while a move is being saved.
        if isinstance(event, events.Key):
            await self._key(event)
        elif isinstance(event, events.Paste):
            await self.keyboard.paste(event.text)
            self._ask_for_paint()
        elif isinstance(event, events.MouseEvent):
            await self._mouse(event)
        elif isinstance(event, Repaint):
            self._ask_for_paint(whole=True)
        else:
            await super().on_event(event)
            if isinstance(event, events.Resize):
                self._ask_for_paint(whole=True)

    async def _key(self, event: events.Key) -> None:
        keyboard, key = self.keyboard, _KEY_ALIASES.get(event.key, event.key)
        character = event.character if event.is_printable else None
        if key.startswith("alt+") and character:
            # On a local terminal: Esc and then a letter, so quickly that they arrived together.
            await keyboard.press("escape", None, event.time)
            self._ask_for_paint()
            key = character
        typed = character is not None and keyboard.type_in_chat(character, event.time)
        if not typed and key != "ctrl+l":
            await keyboard.press(key, character, event.time)
        self._whole |= key == "ctrl+l"
        self._outdated |= not typed
        if self._paint_handle and self.message_queue_size:
            self._paint_handle.ask()
        elif self._paint_handle:
            self._paint_handle.paint_now()

    async def _mouse(self, event: events.MouseEvent) -> None:
        if not self._mouse_on:
            return
        if isinstance(event, events.MouseDown):
            await self.keyboard.click(self._canvas.target_at(event.x, event.y), event.time)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            key = "pageup" if isinstance(event, events.MouseScrollUp) else "pagedown"
            await self.keyboard.press(key, None, event.time)
        self._ask_for_paint()

    def _changed(self) -> None:
        self.flow.stale()
        self._ask_for_paint()

    def _ask_for_paint(self, *, whole: bool = False) -> None:
        self._whole |= whole
        self._outdated = True
        if self._paint_handle:
            self._paint_handle.ask()

    def _paint(self) -> Iterator[None]:
        outdated, self._outdated = self._outdated, False
        flow, canvas = self.flow, self._canvas
        if not outdated and canvas.width >= MIN_WIDTH and len(canvas.rows) >= MIN_HEIGHT:
            self.write(canvas.show_row(len(canvas.rows) - 1, chat_line(self.keyboard, canvas.width)))
            return
        flow.catch_up()
        yield
        page = self.keyboard.page()
        yield
        if flow.closed:
            self.write(MOUSE_OFF + _PLAIN_PEN)
            self.exit()
            return
        loop, (width, height), chosen = asyncio.get_running_loop(), self.size, flow.preferences
        now, moves = loop.time(), page.table.shown and chosen["motion"] != "less"
        staged = self._effects.stage(page.figures, now) if moves else None
        rows = laid_out(self.keyboard, width, height, staged)
        self._send_signals()
        self._follow_clock(now)
        if self._deadline is not None and rows:
            rows[0] = header.ticked(rows[0], self._deadline - now)
        if moves and self._effects.moving and self._next_effect_step is None:
            self._next_effect_step = loop.call_later(STEP_SECONDS + _MARGIN, self._effect_step)
        yield
        palette = theme.palette(chosen["theme"], chosen["colours"], chosen["characters"] == "ascii")
        codes, self._whole = canvas.show(rows, width, palette, whole=self._whole), False
        yield
        self.write(codes)

    def _effect_step(self) -> None:
        self._next_effect_step = None
        self._ask_for_paint()

    def _follow_clock(self, now: float) -> None:
        """An update says how much time was left when it came, so only a new one can move the deadline."""
        if self.flow.update is self._timed_update:
            return
        self._timed_update, clock = self.flow.update, self.flow.clock()
        due = now + clock.seconds_left if clock and clock.running else None
        if due == self._due or (due and self._due and abs(due - self._due) < _SAME_DEADLINE):
            return
        # Rounded down, so that no clock shows time that isn't there.
        self._due, self._deadline = due, due and floor(due / _TICK_GRID) * _TICK_GRID
        self._tick_later(now)

    def _tick_later(self, now: float) -> None:
        """When the time left next drops below a whole second."""
        if self._next_tick:
            self._next_tick.cancel()
        if self._deadline and self._deadline > now:
            when = self._deadline - ceil(self._deadline - now) + 1 + _MARGIN
            self._next_tick = asyncio.get_running_loop().call_at(when, self._tick, self._deadline)

    def _tick(self, deadline: float) -> None:
        """Only the clock changes, except when the page is about to offer more time."""
        now = asyncio.get_running_loop().time()
        self._tick_later(now)
        if deadline - now <= NEARLY_UP - 1 and not self.flow.nearly_up:
            self._changed()
        elif self._canvas.rows:
            self.write(self._canvas.show_row(0, header.ticked(self._canvas.rows[0], deadline - now)))

    def _send_signals(self) -> None:
        """What goes to the terminal besides the screen: the mouse, the bell and the clipboard."""
        flow, room = self.flow, self.flow.update.room
        if self._mouse_on != (flow.preferences["mouse"] == "on"):
            self._mouse_on = not self._mouse_on
            self.write(_MOUSE_ON if self._mouse_on else MOUSE_OFF)
        needed = next((prompt.id for prompt in room.prompts if prompt.needed), "") if room else ""
        if needed and needed != self._rang_for and flow.preferences["bell"] == "on":
            self.write("\a")
        self._rang_for = needed
        if flow.clipboard:
            self.copy_to_clipboard(flow.clipboard)
            flow.clipboard = ""
