"""The games that the interface can show."""

from typing import Any

from tui.pages.caractere.game import CARACTERE
from tui.pages.game import GamePages
from tui.pages.profiler.game import PROFILER

GAME_PAGES: dict[str, GamePages[Any]] = {"profiler": PROFILER, "caractere": CARACTERE}
