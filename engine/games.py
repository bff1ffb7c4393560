"""The games on offer."""

from typing import Any

from engine.caractere.game import CARACTERE
from engine.game import Game
from engine.profiler.game import PROFILER

GAMES: dict[str, Game[Any, Any]] = {game.name: game for game in (PROFILER, CARACTERE)}
