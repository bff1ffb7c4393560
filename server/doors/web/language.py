"""The language that a browser asks for."""

import re

from tui.languages.words import LANGUAGES

_WISH = re.compile(r"([a-z]{2,3})(?:-[a-z0-9-]*)?(?: *; *q=([01](?:\.[0-9]{0,3})?))?")


def language_of(accept_language: str) -> str:
    wishes = (_WISH.fullmatch(part.strip()) for part in accept_language[:300].lower().split(","))
    known = [(wish[1], float(wish[2] or 1)) for wish in wishes if wish and wish[1] in LANGUAGES]
    language, weight = max(known, key=lambda wish: wish[1], default=("en", 1))
    return language if weight else "en"
