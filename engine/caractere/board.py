"""The boards: rows of squares, read from their layouts.

E, M and D ask EGO, MELO and DUO, and * adds a jok. +2, -2, PREMS and DER move the pawn; their own kind of
question is E, M or D by position. The three squares before LAST never move a pawn, since a -2 there makes
long games drag.
"""

from dataclasses import dataclass
from functools import cache
from typing import Literal

Colour = Literal["ego", "melo", "duo"]
"""A kind of question, and the colour of the jok that declines it."""
COLOURS: tuple[Colour, ...] = ("ego", "melo", "duo")

Effect = Literal["plain", "jok", "forward", "back", "prems", "der", "last"]

BOARDS = {
    "short": "E +2 DER D* PREMS -2 M E M LAST",
    "standard": "E M D +2 E* M DER D PREMS M* E +2 D* E -2 M D E LAST",
    "long": "E M D +2 E* M D DER M* E PREMS D M -2 E D* +2 M E PREMS D M* E -2 D +2 M E* D M E LAST",
}
PRACTICE_BOARD = "E M D E M LAST"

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


@cache
def all_about_you(layout: str) -> tuple[Square, ...]:
    """The same board for the work rules, which have only EGO cards and no joks."""
    return tuple(Square("ego", "plain" if one.effect == "jok" else one.effect) for one in parse(layout))


def _square(word: str, at: int) -> Square:
    if word in _MOVES:
        return Square(COLOURS[at % 3], _MOVES[word])
    if word.removesuffix("*") not in _LETTERS:
        raise ValueError(f"square {at} is {word!r}, which is no kind of square")
    return Square(_LETTERS[word[0]], "jok" if word.endswith("*") else "plain")
