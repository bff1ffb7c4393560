"""Textual reads the process's environment as it is imported, so this runs before that."""

import os

_TERMINAL = (
    "NO_COLOR",
    "FORCE_COLOR",
    "COLORTERM",
    "TERM_PROGRAM",
    "LC_TERMINAL",
    "ESCDELAY",
    "COLUMNS",
    "LINES",
)


def scrub() -> None:
    """The server's terminal is not the players', and TEXTUAL_DEBUG would log every key that they press."""
    for name in list(os.environ):
        if name.startswith("TEXTUAL") or name in _TERMINAL:
            del os.environ[name]
    # That parser's cache keeps every closed app alive.
    os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
