"""One player's Textual app."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from functools import partial

from textual import events
from textual.driver import Driver

from tui.model.flow import Flow
from tui.model.page import Page
from tui.pages.room import NEARLY_UP
from tui.screen import clock, footer
from tui.screen.canvas import Canvas
from tui.screen.frame import MIN_HEIGHT, MIN_WIDTH, frame
from tui.screen.keyboard import Keyboard
from tui.screen.private import QuietApp

# Clicks and the wheel. Motion is never asked for.
_MOUSE_ON, MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1000l\x1b[?1006l"
_STEP_SECONDS = 0.3
# An alarm may go off a hair early, and would then find nothing changed.
_MARGIN = 0.01
# Whatever a player does, their screen gets this share of the processor at most, over any second.
_SHARE = 0.1
_LONGEST_PAINT = 0.02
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
        self._canvas = Canvas(self.write)
        self._own_context: contextvars.Context | None = None
        self._due: asyncio.Handle | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._rests_until = 0.0
        self._whole = True
        self._only_typed = False
        self._mouse_on = False
        self._rang_for = ""
        self._positions: dict[str, int] = {}
        self._stepped_at = 0.0

    def get_default_screen(self) -> Canvas:
        return self._canvas

    def on_ready(self) -> None:
        self._own_context = contextvars.copy_context()
        self.flow.link.listen(self._changed)
        self._canvas.screen_layout_refresh_signal.subscribe(self, lambda _: self._schedule(whole=True))
        self._changed()

    def on_unmount(self) -> None:
        self._own_context = None
        for handle in (self._due, self._alarm):
            if handle:
                handle.cancel()

    async def on_event(self, event: events.Event) -> None:
        # Input is handled here, whole and in order. Through focus and bindings, a key typed right after
        # the one that opens chat could still reach the game.
        if isinstance(event, events.Key):
            self._key(event)
        elif isinstance(event, events.Paste):
            self.keyboard.paste(event.text)
            self._schedule()
        elif isinstance(event, events.MouseEvent):
            self._mouse(event)
        elif isinstance(event, Repaint):
            self._schedule(whole=True)
        else:
            await super().on_event(event)

    def _key(self, event: events.Key) -> None:
        keyboard, key = self.keyboard, _SAME_KEYS.get(event.key, event.key)
        character = event.character if event.is_printable else None
        if key.startswith("alt+") and character:
            # On a local terminal: Esc and then a letter, so quickly that they arrived together.
            keyboard.press("escape", None, event.time)
            key = character
        typed = bool(character) and keyboard.in_chat(keyboard.page()) and not self.flow.message
        if key != "ctrl+l":
            keyboard.press(key, character, event.time)
        self._schedule(whole=key == "ctrl+l", only_typed=typed)

    def _mouse(self, event: events.MouseEvent) -> None:
        if not self._mouse_on:
            return
        if isinstance(event, events.MouseDown):
            self.keyboard.click(self._canvas.key_at(event.x, event.y), event.time)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self.keyboard.press(
                "pageup" if isinstance(event, events.MouseScrollUp) else "pagedown", None, event.time
            )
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
        if self._rests_until > loop.time():
            self._due = loop.call_at(self._rests_until, self._paint_safely, context=self._own_context)
        else:
            self._due = loop.call_soon(self._paint_safely, context=self._own_context)

    def _paint_safely(self) -> None:
        self._due = None
        began = time.thread_time()
        try:
            self._paint()
        except Exception as error:
            self._handle_exception(error)
        # Capped, since a garbage collection may have fallen in this paint.
        spent = min(time.thread_time() - began, _LONGEST_PAINT)
        self._rests_until = max(self._rests_until, asyncio.get_running_loop().time() - 1) + spent / _SHARE

    def _paint(self) -> None:
        flow, canvas = self.flow, self._canvas
        if not self._only_typed and flow.update.room and flow.update.room.seconds_left:
            # The time left is as old as the update that it came in.
            flow.stale()
        page = self.keyboard.page()
        if flow.closed:
            self.write(MOUSE_OFF)
            self.exit()
            return
        width, height = canvas.outer_size
        preferences = flow.preferences
        if self._only_typed and width >= MIN_WIDTH and height >= MIN_HEIGHT:
            rows = [*canvas.rows[:-1], footer.chat_line(self.keyboard, width)]
        else:
            walking = self._walk(page)
            rows = frame(self.keyboard, width, height, self._positions)
            self._signal()
            self._wake_later(walking)
        ink = (preferences["theme"], preferences["colours"], preferences["characters"] == "ascii")
        canvas.show(rows, ink, whole=self._whole)
        self._whole = False

    def _walk(self, page: Page) -> bool:
        """Bring each pawn a step nearer to where it stands, and say whether any has further to go."""
        targets = page.picture.positions if page.picture else {}
        now = asyncio.get_running_loop().time()
        if self.flow.preferences["motion"] == "less" or targets.keys() != self._positions.keys():
            self._positions = dict(targets)
        elif targets != self._positions and now - self._stepped_at >= _STEP_SECONDS:
            self._stepped_at = now
            for name, at in self._positions.items():
                gap = targets[name] - at
                self._positions[name] += int(gap / 3) or max(-1, min(1, gap))
        return targets != self._positions

    def _wake_later(self, walking: bool) -> None:
        if self._alarm:
            self._alarm.cancel()
        loop, left = asyncio.get_running_loop(), clock.running(self.flow.update.room)
        if walking:
            self._alarm = loop.call_later(_STEP_SECONDS + _MARGIN, self._changed)
        elif left is not None:
            self._tick_later(loop.time() + left, left)

    def _tick_later(self, deadline: float, left: float) -> None:
        if (wait := clock.next_tick(left)) is not None:
            # Only the clock changes, except when the page is about to offer more time.
            tick = (
                self._changed if left - wait - _MARGIN <= NEARLY_UP < left else partial(self._tick, deadline)
            )
            self._alarm = asyncio.get_running_loop().call_later(wait + _MARGIN, tick)

    def _tick(self, deadline: float) -> None:
        left = deadline - asyncio.get_running_loop().time()
        self._canvas.show(clock.redrawn(self._canvas.rows, left), self._canvas.ink, whole=False)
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
