"""The web manifest, by which a room can sit on a phone's home screen."""

import json

from tui.browser.document import version
from tui.languages.words import Words

_BACKGROUND = "#1a1030"


def manifest(language: str) -> bytes:
    """It has no `start_url`, so a browser takes the address of the page that is open: the room's."""
    words = Words(language)
    fields = {
        "name": words("title"),
        "description": words("tagline"),
        "lang": language,
        "scope": "/",
        # On an iPhone a standalone page has cookies of its own, so it would not know its player.
        "display": "browser",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": [{"src": f"/static/{version()}/icon.svg", "sizes": "any", "type": "image/svg+xml"}],
    }
    return json.dumps(fields).encode()
