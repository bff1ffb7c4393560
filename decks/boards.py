"""The built-in boards."""

from engine.caractere.board import BOARDS


def load_boards() -> dict[str, str]:
    return BOARDS
