"""The format's own words (keys, kinds, tags, languages), however they were typed."""

import re
from collections.abc import Collection
from functools import lru_cache

from engine.cards import ANY_LANGUAGE, KINDS, Kind
from engine.text import clean, fold

DEFAULT_LANGUAGE = "default"
"""How a file spells ANY_LANGUAGE beside other wordings."""

_FRENCH = {
    "personnage": "characters",
    "personnages": "characters",
    "adjectif": "adjective",
}
_LANGUAGES = {
    DEFAULT_LANGUAGE: ANY_LANGUAGE,
    "english": "en",
    "anglais": "en",
    "french": "fr",
    "francais": "fr",
}
_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,2}")
_MAX_WORD = 200


def plain(word: str) -> str:
    """Without case, accents or any kind of space."""
    return _plain(word.strip()[:_MAX_WORD])


@lru_cache(maxsize=1024)
def _plain(word: str) -> str:
    return fold(clean(word))


def match(word: str, known: Collection[str]) -> str | None:
    """The known word that this is, in the singular or the plural."""
    if word in known:
        return word
    word = plain(word)
    forms = (word, f"{word}s", word.removesuffix("s"), _FRENCH.get(word))
    return next((form for form in forms if form in known), None)


def kind_of(word: str) -> Kind | None:
    found = match(word, KINDS)
    return next((kind for kind in KINDS if kind == found), None)


def language_of(word: str) -> str | None:
    code = plain(word).replace("_", "-")
    return _LANGUAGES.get(code, code if _CODE.fullmatch(code) and code not in KINDS else None)
