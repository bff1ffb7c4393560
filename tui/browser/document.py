"""What a plain request gets: the empty document, an error page, the script and the stylesheet."""

import hashlib
from functools import cache
from importlib.resources import files

from tui.browser.drawing import draw
from tui.browser.messages import MAX_BYTES

_STYLES = ("base", "page", "talk", "around", "profiler", "caractere", "wide")


@cache
def assets() -> dict[str, tuple[str, bytes]]:
    """By name, each file's type and contents."""
    static = files("tui.browser") / "static"
    styles = b"".join((static / "styles" / f"{name}.css").read_bytes() for name in _STYLES)
    return {
        "parlour.css": ("text/css", styles),
        "parlour.js": ("text/javascript", (static / "parlour.js").read_bytes()),
        "icon.svg": ("image/svg+xml", (static / "icon.svg").read_bytes()),
    }


@cache
def version() -> str:
    """Changes with anything that an open page has already loaded."""
    loaded = b"".join(contents for _, contents in assets().values())
    document = (files("tui.browser") / "templates" / "document.html").read_bytes()
    return hashlib.sha256(loaded + document).hexdigest()[:12]


def document(language: str) -> str:
    """The same for every room, and for a code that is no room's."""
    return draw("document", language, version(), MAX_BYTES)


def error_page(language: str, key: str) -> str:
    return draw("error_page", language, version(), key)
