"""Textual reads the process's environment as it is imported, so this runs before that."""

import os
import sys


def scrub() -> None:
    """Removes the variables that would change how Textual behaves. The terminal's stay, for local play."""
    for name in list(os.environ):
        # TEXTUAL_DEBUG would log every key, and an exported size would outlast a resize.
        if name.startswith("TEXTUAL") or name in ("COLUMNS", "LINES"):
            del os.environ[name]
    # With smooth scrolling, Textual would read some terminals' clicks as pixels, though we ask for cells.
    os.environ["TEXTUAL_SMOOTH_SCROLL"] = "0"
    # On a server, Textual's cache for the kitty keyboard protocol would keep closed apps in memory. But its
    # Windows driver turns that protocol on whatever this says, so there it must be understood.
    if sys.platform != "win32":
        os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
