"""Where a link leads: home, a room, or a room's shared screen."""

import re
from dataclasses import dataclass
from string import ascii_letters, digits
from urllib.parse import unquote

from server.rooms import codes

_PATH = re.compile(r"(?:/(?!screen)(?P<code>[a-z]{6}))?(?P<screen>/screen)?", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True, slots=True)
class Place:
    code: str = ""
    screen: bool = False


def place_at(path: str) -> Place | None:
    """Any six letters will do, so that a mistyped code is told so in the player's own words."""
    match = _PATH.fullmatch(_without_punctuation(path))
    return Place((match["code"] or "").upper(), bool(match["screen"])) if match else None


def wanted_code(place: Place, fragment: str) -> str:
    """A link can carry a rejoin code after its #, which browsers never put in a request."""
    fragment = _without_punctuation(fragment)
    return fragment if not place.screen and codes.room_of_private_code(fragment) else place.code


def _without_punctuation(end_of_link: str) -> str:
    """Chat programs take the full stop, bracket, quote or emoji that follows a link for part of it."""
    text = unquote(end_of_link)
    return text.rstrip("".join(set(text) - set(ascii_letters + digits)))
