"""Players' text and dates, for the operator's terminal."""

import time
from collections.abc import Iterable

from engine.text import harmless


def print_lines(lines: Iterable[str]) -> None:
    """Nothing in a name or a card can drive the terminal, or pass for a line of its own."""
    for line in lines:
        print(harmless(line))


def in_utc(date: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.gmtime(date))
