"""Turning codes and cards into one player's language."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import tomli
from babel import Locale
from babel.lists import format_list

from engine.actions import Event, Param, SeatId, Who
from engine.cards import Text, wording

_FOLDER = files("tui.languages")
_FALLBACK = "en"
_SPELT_OUT = str.maketrans(
    {"œ": "oe", "Œ": "Oe", "æ": "ae", "ß": "ss", "…": "...", "¿": "", "¡": "", "–": "-", "\u00a0": " "}
    | dict.fromkeys("«»“”„", '"')
    | dict.fromkeys("’‘‚", "'")
)


@cache
def catalogue(language: str) -> dict[str, str]:
    """A language's own texts, by dotted key, from every file in its folder."""
    parts = (file for file in _FOLDER.joinpath(language).iterdir() if file.name.endswith(".toml"))
    return {key: text for part in parts for key, text in _flatten("", tomli.loads(part.read_text("utf-8")))}


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterable[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}{key}.", value)
        else:
            yield prefix + key, value


def _languages() -> dict[str, str]:
    codes = sorted(folder.name for folder in _FOLDER.iterdir() if folder.joinpath("common.toml").is_file())
    # Scripts step from English to French with one key, so later languages come after those two.
    return {code: catalogue(code)["language.name"] for code in dict.fromkeys((_FALLBACK, "fr", *codes))}


LANGUAGES = _languages()
"""Each one's name for itself, by its code."""


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(catalogue(language).get("language.locale", language))


@lru_cache(maxsize=4096)
def _template(language: str, key: str, count: int | None) -> str:
    """A plural is a table of the language's own forms, such as `one` and `other`."""
    for code in (language, _FALLBACK):
        texts = catalogue(code)
        form = "other" if count is None else _locale(code).plural_form(count)
        for candidate in (key, f"{key}.{form}", f"{key}.other"):
            if candidate in texts:
                return texts[candidate]
    raise KeyError(key)


@lru_cache(maxsize=4096)
def _fixed_text(language: str, key: str, ascii_only: bool) -> str:
    text = _template(language, key, None).format()
    return in_ascii(text) if ascii_only else text


def _isolated(name: str) -> str:
    """Without these marks, two right-to-left names in a list would swap places."""
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{name}\u2069" if right_to_left else name


def in_ascii(text: str) -> str:
    """Accents dropped and ligatures spelt out. The medium replaces whatever is left."""
    letters = unicodedata.normalize("NFD", text.translate(_SPELT_OUT))
    return unicodedata.normalize("NFC", "".join(char for char in letters if not "\u0300" <= char <= "\u036f"))


@dataclass(frozen=True, slots=True)
class Words:
    language: str = "en"
    ascii_only: bool = False
    names: Mapping[SeatId, str] = field(default_factory=dict)

    def __call__(self, key: str, /, **params: Param) -> str:
        if not params:
            return _fixed_text(self.language, key, self.ascii_only)
        count = params.get("count")
        template = _template(self.language, key, count if isinstance(count, int) else None)
        # Only the catalogue's text is a template. Parameters go in as they are.
        for name, value in params.items():
            if not isinstance(value, str):
                nameless = isinstance(value, Who) and not self.names.get(value.seat)
                opens = nameless and template.startswith("{" + name + "}")
                params[name] = self("someone").capitalize() if opens else self._param(value)
        return self._spelt(template.format_map(params))

    def paragraphs(self, key: str) -> list[str]:
        return self(key).strip().split("\n")

    def event(self, event: Event) -> str:
        return self(event.code, **event.params)

    def name(self, seat: SeatId) -> str:
        name = self.names.get(seat) or self("someone")
        return name if name.isascii() or self.ascii_only else _isolated(name)

    def listed(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=_locale(self.language))

    def card(self, text: Text, left: SeatId = "", right: SeatId = "") -> str:
        words = wording(text, self.language)
        if "{" in words:
            left_name = self.name(left) if left else self("left")
            right_name = self.name(right) if right else self("right")
            # In one pass, since a name may itself be "{right}".
            words = left_name.join(part.replace("{right}", right_name) for part in words.split("{left}"))
        return self._spelt(words)

    def _spelt(self, text: str) -> str:
        return in_ascii(text) if self.ascii_only and not text.isascii() else text

    def _param(self, value: Param) -> str:
        if isinstance(value, Who):
            return self.name(value.seat)
        if isinstance(value, tuple):
            return self.listed(self.name(who.seat) for who in value)
        return self.card(value) if isinstance(value, dict) else str(value)


def everyone(seats: Iterable[SeatId]) -> tuple[Who, ...]:
    return tuple(map(Who, seats))


def unquoted(text: str) -> str:
    """For a text that is about to be put in quotation marks, and may have its own."""
    inside = re.fullmatch('["“„«] ?([^"“”„«»]+?) ?["”“»]', text)
    return inside[1] if inside else text


def signed(value: int) -> str:
    return f"{value:+d}" if value else "0"
