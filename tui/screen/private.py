"""Every use of Textual's private API, which is why Textual is pinned to one minor release."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import cast

import textual.app
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver

__all__ = ["QuietApp", "XTermParser", "leave_standard_streams_alone"]


def leave_standard_streams_alone() -> None:
    """Each app swaps sys.stdout and sys.stderr, and apps that overlap put back the wrong ones."""
    for name in ("redirect_stdout", "redirect_stderr"):
        setattr(textual.app, name, lambda _: nullcontext())


class QuietApp(App[None], inherit_css=False, inherit_bindings=False):
    """An app that prints no secret when it fails, and has no tooltips or toasts."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, driver: Callable[..., Driver] | None, on_error: Callable[[Exception], None]) -> None:
        super().__init__(driver_class=cast("type[Driver] | None", driver))
        self._on_error = on_error
        self._disable_tooltips = True
        self._disable_notifications = True

    def _handle_exception(self, error: Exception) -> None:
        # Textual's own prints every local variable, secrets included.
        self._on_error(error)
        self.exit(return_code=1)

    def write(self, codes: str) -> None:
        if codes and self._driver:
            self._driver.write(codes)
            self._driver.flush()
