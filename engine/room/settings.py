"""The settings that a room has whatever its game."""

from engine.game import Option
from engine.games import GAMES

GAME = Option("game", tuple(GAMES), next(iter(GAMES)))
STYLE = Option("style", ("friends", "work", "quick"), "friends")
"""It is never stored, but sets the others."""
PACE = Option("pace", ("relaxed", "quick", "none"), "relaxed")
TONE = Option("tone", ("safe", "pointed"), "safe")
COMPANY = Option("company", ("friends", "just_met"), "friends")
STOP_AFTER = Option("stop_after", ("never", "10", "15", "30"), "never")
"""In minutes of play."""
