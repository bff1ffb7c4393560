"""Turning codes and cards into one player's language."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

import tomli

from engine.actions import Event, Param, SeatId, Who
from engine.cards import Text, wording

LANGUAGES = {"en": "English", "fr": "Français"}
_SINGULAR = {"en": (1,), "fr": (0, 1)}
_SPELT_OUT = str.maketrans(
    {"œ": "oe", "Œ": "Oe", "æ": "ae", "ß": "ss", "…": "...", "«": '"', "»": '"', "“": '"', "”": '"', "’": "'"}
)


@cache
def catalogue(language: str) -> dict[str, str]:
    """By dotted key. A table with `one` and `other` is chosen between by the parameter `count`."""
    text = files("tui.languages").joinpath(f"{language}.toml").read_text("utf-8")
    return dict(_flatten("", tomli.loads(text)))


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterable[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}{key}.", value)
        else:
            yield prefix + key, value


def in_ascii(text: str) -> str:
    """Accents dropped and ligatures spelt out. The screen replaces whatever is left."""
    letters = unicodedata.normalize("NFD", text.translate(_SPELT_OUT))
    return unicodedata.normalize("NFC", "".join(char for char in letters if not "\u0300" <= char <= "\u036f"))


@dataclass(frozen=True, slots=True)
class Words:
    language: str = "en"
    ascii_only: bool = False
    names: Mapping[SeatId, str] = field(default_factory=dict)

    def __call__(self, key: str, /, **params: Param) -> str:
        texts = catalogue(self.language)
        if key not in texts:
            key += ".one" if params.get("count") in _SINGULAR[self.language] else ".other"
        # Only the catalogue's text is a template. Parameters go in as they are.
        text = texts[key].format_map({name: self._param(value) for name, value in params.items()})
        return self._spelt(text)

    def paragraphs(self, key: str) -> list[str]:
        return self(key).strip().split("\n")

    def event(self, event: Event) -> str:
        return self(event.code, **event.params)

    def name(self, seat: SeatId) -> str:
        return self.names.get(seat) or self("someone")

    def listed(self, items: Iterable[str]) -> str:
        *first, last = list(items) or [""]
        return self("and", first=", ".join(first), last=last) if first else last

    def card(self, text: Text, left: SeatId = "", right: SeatId = "") -> str:
        words = wording(text, self.language)
        if "{" in words:
            names = {
                "left": self.name(left) if left else self("left"),
                "right": self.name(right) if right else self("right"),
            }
            # In one pass, since a name may itself be "{right}".
            words = names["left"].join(
                part.replace("{right}", names["right"]) for part in words.split("{left}")
            )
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
