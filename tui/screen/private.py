"""Every use of Textual's private API, which is why Textual is pinned to one minor release."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import Any, cast

import textual.app
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.events import Ready
from textual.message import Message
from textual.screen import Screen

__all__ = ["QuietApp", "XTermParser", "leave_standard_streams_alone"]


def leave_standard_streams_alone() -> None:
    """Each app swaps sys.stdout and sys.stderr, and apps that overlap put back the wrong ones."""
    for name in ("redirect_stdout", "redirect_stderr"):
        setattr(textual.app, name, lambda _: nullcontext())


class _BareScreen(Screen[None]):
    """The app's one screen, which holds no widgets.

    Stock widgets, and Textual's round of messages for each refresh, cost several times the memory and
    processor time that a small server can give each player.
    """

    @classmethod
    def _get_component_classes(cls) -> frozenset[str]:  # type: ignore[override]
        return frozenset()

    def _get_default_css(self) -> list[Any]:
        return []

    def _refresh_layout(self, size: object = None, scroll: bool = False) -> None:
        """There is nothing to lay out, and each layout leaves a cycle of references behind."""
        if not self.app._dom_ready:
            self.app._dom_ready = True
            self.app.post_message(Ready())

    def _compositor_refresh(self) -> None:
        self._dirty_widgets.clear()

    def update_pointer_shape(self) -> None:
        """Textual's code for it prints junk on some terminals."""


class QuietApp(App[None]):
    """An app without the parts that leak between players or cost memory for nothing."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, driver: Callable[..., Driver] | None, on_error: Callable[[Exception], None]) -> None:
        super().__init__(driver_class=cast("type[Driver] | None", driver))
        self._on_error = on_error
        self._disable_tooltips = True
        self._disable_notifications = True
        self._bare_screen = _BareScreen()

    def get_default_screen(self) -> Screen[None]:
        return self._bare_screen

    def _get_default_css(self) -> list[Any]:
        """No style of Textual's is ever drawn, and parsing them took a third of each player's memory."""
        return []

    def get_css_variables(self) -> dict[str, str]:
        return {}

    def take_apart(self) -> None:
        """Once it has run. Its parts all point at each other, so only a full collection would free them."""
        # Each entry of Textual's cache is a link in a ring, which its own clear() leaves whole.
        for link in self.stylesheet._parse_cache._cache.values():
            link.clear()
        for part in (self._animator, self._bare_screen, self):
            vars(part).clear()

    @property
    def has_pending_input(self) -> bool:
        """Textual takes the next message off its queue early, to see if it replaces the present one."""
        return self._pending_message is not None or self.message_queue_size > 0

    def _get_dispatch_methods(self, method_name: str, message: Message) -> Iterable[Any]:
        """After each key Textual searches every base class for idle work. Only a resize makes any."""
        if method_name == "on_idle" and self._resize_event is None:
            return ()
        return super()._get_dispatch_methods(method_name, message)

    def _display(self, screen: object, renderable: object) -> None:
        """The canvas does all the writing, and must know what the terminal shows."""

    def _handle_exception(self, error: Exception) -> None:
        # Textual's own prints every local variable, secrets included.
        self._on_error(error)
        self.exit(return_code=1)

    def write(self, codes: str) -> None:
        if codes and self._driver:
            self._driver.write(codes)
            self._driver.flush()
