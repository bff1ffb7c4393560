"""The bots' personalities and word lists: English from one file, other languages from their wordings."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import tomli

from decks.format.wordings import wordings_section
from engine.bots import Cast, Personality
from engine.cards import Text

Sections = Mapping[str, Mapping[str, Any]]
"""One section of each language's file, by language."""


@cache
def load_cast() -> Cast:
    english = tomli.loads(files("decks").joinpath("personalities.toml").read_text("utf-8"))
    return build_cast(english, wordings_section("bots"), wordings_section("words"))


def build_cast(english: Mapping[str, Any], bots: Sections, words: Sections) -> Cast:
    """Whatever a language lacks is left to English."""
    personalities = tuple(
        _personality(bot_id, entry, {language: section.get(bot_id, {}) for language, section in bots.items()})
        for bot_id, entry in english["bots"].items()
    )
    lists = {"en": english["words"], **words}
    word_lists = {
        name: {language: tuple(section[name]) for language, section in lists.items() if section.get(name)}
        for name in english["words"]
    }
    return Cast(personalities, word_lists)


def _personality(bot_id: str, entry: Mapping[str, Any], translations: Sections) -> Personality:
    def texts(key: str) -> tuple[Text, ...]:
        lines: list[Text] = [{"en": line} for line in entry[key]]
        for language, translation in translations.items():
            for line, wording in zip(lines, translation.get(key, ()), strict=False):
                line[language] = wording
        return tuple(lines)

    first, second = texts("biography")
    occasions = (key for key in entry if key not in ("name", "traits", "biography"))
    lines = {occasion: texts(occasion) for occasion in occasions}
    return Personality(bot_id, entry["name"], (first, second), entry["traits"], lines)
