"""What a plain request gets: the empty document, an error page, the script and the stylesheet."""

import hashlib
import re
from functools import cache
from importlib.resources import files

from tui.browser.drawing import draw
from tui.browser.messages import MAX_UPLOAD_BYTES

_STYLES = (
    *(
        "colours",
        "base",
        "people",
        "frame",
        "choices",
        "notices",
        "bar",
        "chat",
        "around",
        "results",
        "charts",
        "home",
        "rooms",
        "scrapbook",
    ),
    *("profiler", "scales", "board", "caractere", "wide", "sideways", "tight", "tight-pages", "screen"),
)
_IMPORT_OR_EXPORT = re.compile(rb"^import [^;]*;\n|^export ", re.MULTILINE)


def _script() -> bytes:
    """The modules as one file, since each request costs a connection.

    They end up in one scope, so no two may declare the same name. Only main.js, the last, uses another's
    names while it loads.
    """
    folder = files("tui.browser") / "static" / "script"
    modules = sorted(folder.iterdir(), key=lambda module: (module.name == "main.js", module.name))
    joined = b"".join(module.read_bytes() for module in modules if module.name.endswith(".js"))
    return b'"use strict";\n{\n' + _IMPORT_OR_EXPORT.sub(b"", joined) + b"}\n"


@cache
def assets() -> dict[str, tuple[str, bytes]]:
    """By name, each file's type and contents."""
    static = files("tui.browser") / "static"
    styles = b"".join((static / "styles" / f"{name}.css").read_bytes() for name in _STYLES)
    return {
        "parlour.css": ("text/css", styles),
        "parlour.js": ("text/javascript", _script()),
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
    return draw("document", language, version(), MAX_UPLOAD_BYTES)


def error_page(language: str, key: str, advice_key: str = "") -> str:
    """With advice, it has no link to the home page, which would fail in the same way."""
    return draw("error_page", language, version(), key, advice_key)
