"""How many cells a text takes.

Terminals disagree about emoji and some scripts, so such a text is given the most that any of them takes.
It may then be followed by a gap, but nothing is ever written over it.
"""

import re
import unicodedata

from rich.cells import get_character_cell_size

from tui.languages.words import in_ascii

_SIGNS = dict(
    zip(
        "╭╮╰╯─━│┃●○★☆✓✗▲▼▶▸›‹·•▪…–—≈×←→↑↓▁▂▃▄▅▆▇█▀░\u00a0\u202f",
        '++++-=||*.*.+x^v>>><-*o.--~x<>^v___====#":  ',
        strict=True,
    )
)
# Anything but Latin, Greek and Cyrillic letters, and the screen's own signs.
_UNCERTAIN = re.compile(f"[^ -~\u00ae-\u02ff\u0386-\u0482¡«“”„‘’{''.join(_SIGNS)}]")
_AS_EMOJI = "\ufe0f"


def uncertain(text: str) -> bool:
    """Whether terminals may disagree about its width."""
    return not text.isascii() and _UNCERTAIN.search(text) is not None


def _character_width(char: str) -> int:
    if "🏻" <= char <= "🏿":
        return 2
    if char == _AS_EMOJI or unicodedata.category(char) == "Mc":
        return 1
    return get_character_cell_size(char)


def text_width(text: str) -> int:
    if text.isascii() or _UNCERTAIN.search(text) is None:
        return len(text)
    return sum(map(_character_width, text))


def start_of(text: str, width: int) -> str:
    """As much of it as fits."""
    if not uncertain(text):
        return text[: max(0, width)]
    for at, char in enumerate(text):
        width -= _character_width(char)
        if width < 0:
            return text[:at].rstrip("\u200d")
    return text


def as_ascii(text: str) -> str:
    """As wide as the original, so that nothing moves."""
    spelt = ""
    for char in unicodedata.normalize("NFC", text):
        plain = _SIGNS.get(char) or in_ascii(char)[:1]
        spelt += plain if plain.isascii() else "?" * _character_width(char)
    width = text_width(text)
    return spelt.ljust(width)[:width]
