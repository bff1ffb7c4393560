"""Every use of Textual's private API, which is why Textual is pinned to one minor release."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import cast

import textual.app
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen

__all__ = ["BareScreen", "QuietApp", "XTermParser", "leave_standard_streams_alone"]


def leave_standard_streams_alone() -> None:
    """Each app swaps sys.stdout and sys.stderr, and apps that overlap put back the wrong ones."""
    for name in ("redirect_stdout", "redirect_stderr"):
        setattr(textual.app, name, lambda _: nullcontext())


class BareScreen(Screen[None]):
    """The app's one screen, which follows the window's size and holds no widgets.

    Stock widgets, and Textual's round of messages for each refresh, cost several times the memory and
    processor time that a small server can give each player.
    """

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
