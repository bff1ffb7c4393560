"""The bots' personalities, and the adjectives that they know."""

from functools import cache
from importlib.resources import files

import tomli
from pydantic import TypeAdapter

from engine.bots import Cast


@cache
def load_cast() -> Cast:
    text = files("decks").joinpath("personalities.toml").read_text("utf-8")
    return TypeAdapter(Cast).validate_python(tomli.loads(text))
