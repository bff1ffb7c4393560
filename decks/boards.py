"""The built-in boards."""

from functools import cache
from importlib.resources import files

import tomli

from engine.caractere.board import parse


@cache
def load_boards() -> dict[str, str]:
    layouts: dict[str, str] = tomli.loads(files("decks").joinpath("boards.toml").read_text("utf-8"))
    for layout in layouts.values():
        parse(layout)
    return layouts
