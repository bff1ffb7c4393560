"""The board: a row of squares, read from its layout."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

Colour = Literal["ego", "melo", "duo"]
"""A kind of question, and the colour of the jok that declines it."""
COLOURS: tuple[Colour, ...] = ("ego", "melo", "duo")

Effect = Literal["plain", "jok", "forward", "back", "prems", "der", "last"]

_LETTERS = dict(zip("EMD", COLOURS, strict=True))
_MOVES: dict[str, Effect] = {"+2": "forward", "-2": "back", "PREMS": "prems", "DER": "der"}


@dataclass(frozen=True, slots=True)
class Square:
    colour: Colour
    effect: Effect


@cache
def parse(layout: str) -> tuple[Square, ...]:
    words = layout.split()
    if len(words) < 5 or words[0] != "E" or words[-1] != "LAST":
        raise ValueError("a board starts on E, ends on LAST and has at least five squares")
    if any(word in _MOVES for word in words[-4:-1]):
        raise ValueError("the three squares before LAST may not move a pawn")
    return (*(_square(word, at) for at, word in enumerate(words[:-1])), Square("ego", "last"))


def _square(word: str, at: int) -> Square:
    if word in _MOVES:
        return Square(COLOURS[at % 3], _MOVES[word])
    if word.removesuffix("*") not in _LETTERS:
        raise ValueError(f"square {at} is {word!r}, which is no kind of square")
    return Square(_LETTERS[word[0]], "jok" if word.endswith("*") else "plain")
