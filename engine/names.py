"""When two names are one: they differ only in case, accents or spaces, or they look the same."""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data

from engine.text import fold, without_accents

# The data wraps right-to-left letters in these.
_DIRECTION_MARK = "\u200e"


def look_alike(name: str, other: str) -> bool:
    return any(ours == theirs for ours, theirs in zip(_outlines(name), _outlines(other), strict=True))


@lru_cache(maxsize=4096)
def _outlines(name: str) -> tuple[str, str, str]:
    """Three ways to compare, since case and shape can't be set aside at once: Ian is lan, but is not Lan."""
    letters = unicodedata.normalize("NFD", name)
    shapes = _shapes(unicodedata.normalize("NFKD", _shapes(letters)))
    latinised = "".join(char if char.isascii() else _prototype(char) for char in letters)
    return fold(name), without_accents(shapes), fold(latinised)


def _shapes(letters: str) -> str:
    return "".join(map(_prototype, letters))


def _prototype(char: str) -> str:
    """What Unicode's list of confusables has stand for everything that looks like this character."""
    twins = _twins(char)
    if len(twins) != 1:
        return char
    (twin,) = twins
    # The list runs both ways. A prototype has many twins, and of a mere pair either will do.
    prototype = twin if len(twin) > 1 or len(_twins(twin)) > 1 else min(char, twin)
    # The list takes m for rn, which would make Amie and Arnie one person.
    return prototype.replace("rn", "m")


def _twins(char: str) -> list[str]:
    entries = confusables_data.get(char) or confusables_data.get(
        f"{_DIRECTION_MARK}{char}{_DIRECTION_MARK}", ()
    )
    return [entry["c"].strip(_DIRECTION_MARK) for entry in entries]
