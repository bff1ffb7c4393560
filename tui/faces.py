"""The games that the interface can show."""

from typing import Any

from tui.caractere.face import CARACTERE
from tui.face import Face
from tui.profiler.face import PROFILER

FACES: dict[str, Face[Any]] = {"profiler": PROFILER, "caractere": CARACTERE}
