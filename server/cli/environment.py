"""Textual reads the process's environment as it is imported, so this runs before that."""

import os
import sys


def scrub() -> None:
    """Only what would change how Textual behaves. The terminal's own variables stay, for local play."""
    for name in list(os.environ):
        # TEXTUAL_DEBUG would log every key, and an exported size would outlast a resize.
        if name.startswith("TEXTUAL") or name in ("COLUMNS", "LINES"):
            del os.environ[name]
    # Or a terminal that reports its own resizes has its clicks read as pixels, though we ask for cells.
    os.environ["TEXTUAL_SMOOTH_SCROLL"] = "0"
    # On a server, the cache of kitty keys would keep every closed app alive. But the Windows driver asks
    # for them whatever this says, so there they must be read.
    if sys.platform != "win32":
        os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
