"""One player's Textual app."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from functools import partial
from math import ceil

from textual import events
from textual.driver import Driver

from tui.model.flow import NEARLY_UP, Flow
from tui.model.link import Update
from tui.screen import header, theme
from tui.screen.canvas import Canvas
from tui.screen.chat import chat_line
from tui.screen.effects import STEP_SECONDS, Effects
from tui.screen.frame import MIN_HEIGHT, MIN_WIDTH, laid_out
from tui.screen.keyboard import Keyboard
from tui.screen.lines import Line
from tui.screen.private import QuietApp

# Clicks and the wheel. Motion is never asked for.
_MOUSE_ON, MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1000l\x1b[?1006l"
_PLAIN_PEN = "\x1b[0m"
# An alarm may go off a hair early, and would then find nothing changed.
_MARGIN = 0.01
_SAME_DEADLINE = 0.1
# Whatever a player does, their screen gets this share of the processor at most, over any second.
_SHARE = 0.1
_LONGEST_STAGE = 0.02
_SAME_KEYS = {"ctrl+j": "enter", "ctrl+h": "backspace", "ctrl+d": "ctrl+c", "ctrl+q": "ctrl+c"}


class Repaint(events.Event):
    """The terminal may have missed something."""


class ParlourApp(QuietApp):
    def __init__(
        self, flow: Flow, on_error: Callable[[Exception], None], driver: Callable[..., Driver] | None = None
    ) -> None:
        super().__init__(driver, on_error)
        self.flow = flow
        self.keyboard = Keyboard(flow)
        self._canvas = Canvas()
        self._effects = Effects()
        self._own_context: contextvars.Context | None = None
        self._due: asyncio.Handle | None = None
        self._showing: asyncio.Handle | None = None
        self._next_step: asyncio.TimerHandle | None = None
        self._next_tick: asyncio.TimerHandle | None = None
        self._timed_update: Update | None = None
        self._deadline: float | None = None
        self._rests_until = 0.0
        self._whole = True
        self._only_typed = False
        self._mouse_on = False
        self._rang_for = ""

    def on_ready(self) -> None:
        self._own_context = contextvars.copy_context()
        self.flow.link.listen(self._changed)
        self._changed()

    def on_unmount(self) -> None:
        self.write(_PLAIN_PEN)
        self.flow.link.listen(lambda: None)
        self._own_context = None
        for handle in (self._due, self._showing, self._next_step, self._next_tick):
            if handle:
                handle.cancel()

    async def on_event(self, event: events.Event) -> None:
        # Input is handled here, whole and in order. Through focus and bindings, a key typed right after
        # the one that opens chat could still reach the game. Painting goes on while an act is awaited.
        if isinstance(event, events.Key):
            await self._key(event)
        elif isinstance(event, events.Paste):
            await self.keyboard.paste(event.text)
            self._schedule()
        elif isinstance(event, events.MouseEvent):
            await self._mouse(event)
        elif isinstance(event, Repaint):
            self._schedule(whole=True)
        else:
            await super().on_event(event)
            if isinstance(event, events.Resize):
                self._schedule(whole=True)

    async def _key(self, event: events.Key) -> None:
        keyboard, key = self.keyboard, _SAME_KEYS.get(event.key, event.key)
        character = event.character if event.is_printable else None
        if key.startswith("alt+") and character:
            # On a local terminal: Esc and then a letter, so quickly that they arrived together.
            await keyboard.press("escape", None, event.time)
            self._schedule()
            key = character
        typed = bool(character) and keyboard.in_chat(keyboard.page()) and not self.flow.message
        if key != "ctrl+l":
            await keyboard.press(key, character, event.time)
        self._schedule(whole=key == "ctrl+l", only_typed=typed)

    async def _mouse(self, event: events.MouseEvent) -> None:
        if not self._mouse_on:
            return
        if isinstance(event, events.MouseDown):
            await self.keyboard.click(self._canvas.target_at(event.x, event.y), event.time)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            key = "pageup" if isinstance(event, events.MouseScrollUp) else "pagedown"
            await self.keyboard.press(key, None, event.time)
        self._schedule()

    def _changed(self) -> None:
        self.flow.stale()
        self._schedule()

    def _schedule(self, *, whole: bool = False, only_typed: bool = False) -> None:
        self._whole |= whole
        self._only_typed = only_typed and (self._only_typed or self._due is None)
        if self._due is not None or self._own_context is None:
            return
        # The caller may be another player's task, in whose context Textual would find their app.
        loop = asyncio.get_running_loop()
        first = self._lay_out if self._only_typed else self._turn_page
        if self._rests_until > loop.time():
            self._due = loop.call_at(self._rests_until, self._run_stage, first, context=self._own_context)
        else:
            self._due = self._next_stage(first)

    # A paint has three stages, and a whole table goes through one before anyone starts the next.
    # The same code six times running stays in the processor's caches, which saves about a fifth.

    def _next_stage(self, stage: Callable[[], None]) -> asyncio.Handle:
        return asyncio.get_running_loop().call_soon(self._run_stage, stage, context=self._own_context)

    def _run_stage(self, stage: Callable[[], None]) -> None:
        began = time.thread_time()
        try:
            stage()
        except Exception as error:
            self._handle_exception(error)
        # Capped, since a garbage collection may have fallen in it.
        spent = min(time.thread_time() - began, _LONGEST_STAGE)
        self._rests_until = max(self._rests_until, asyncio.get_running_loop().time() - 1) + spent / _SHARE

    def _turn_page(self) -> None:
        self.keyboard.page()
        self._due = self._next_stage(self._lay_out)

    def _lay_out(self) -> None:
        self._due = None
        flow, page = self.flow, self.keyboard.page()
        if flow.closed:
            self.write(MOUSE_OFF + _PLAIN_PEN)
            self.exit()
            return
        width, height = self.size
        if self._only_typed and width >= MIN_WIDTH and height >= MIN_HEIGHT:
            self._show([*self._canvas.rows[:-1], chat_line(self.keyboard, width)], width)
            return
        loop = asyncio.get_running_loop()
        moves = page.at_table and flow.preferences["motion"] != "less"
        staged = self._effects.stage(page.figures, loop.time()) if moves else None
        rows = laid_out(self.keyboard, width, height, staged)
        self._signal()
        self._follow_clock(loop.time())
        if moves and self._effects.moving and self._next_step is None:
            self._next_step = loop.call_later(STEP_SECONDS + _MARGIN, self._step)
        self._showing = self._next_stage(partial(self._show, rows, width))

    def _show(self, rows: list[Line], width: int) -> None:
        self._showing = None
        if self._deadline is not None and rows:
            rows[0] = header.ticked(rows[0], self._deadline - asyncio.get_running_loop().time())
        chosen = self.flow.preferences
        palette = theme.palette(chosen["theme"], chosen["colours"], chosen["characters"] == "ascii")
        self.write(self._canvas.show(rows, width, palette, whole=self._whole))
        self._whole = False

    def _step(self) -> None:
        self._next_step = None
        self._schedule()

    def _follow_clock(self, now: float) -> None:
        """The time left is as old as the update that it came in."""
        if self.flow.update is self._timed_update:
            return
        self._timed_update, clock = self.flow.update, self.flow.clock()
        deadline = now + clock.seconds_left if clock and clock.running else None
        if deadline and self._deadline and abs(deadline - self._deadline) < _SAME_DEADLINE:
            return
        self._deadline = deadline
        if self._next_tick:
            self._next_tick.cancel()
        if deadline:
            self._tick_later(deadline, deadline - now)

    def _tick_later(self, deadline: float, left: float) -> None:
        if left > 0:
            when = deadline - (ceil(left) - 1) + _MARGIN
            self._next_tick = asyncio.get_running_loop().call_at(when, self._tick, deadline, left)

    def _tick(self, deadline: float, was_left: float) -> None:
        """Only the clock changes, except when the page is about to offer more time."""
        canvas, left = self._canvas, deadline - asyncio.get_running_loop().time()
        if left <= NEARLY_UP - _SAME_DEADLINE < was_left:
            self._changed()
        elif canvas.rows:
            rows = [header.ticked(canvas.rows[0], left), *canvas.rows[1:]]
            self.write(canvas.show(rows, canvas.width, canvas.palette))
        self._tick_later(deadline, left)

    def _signal(self) -> None:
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
