"""The answers that the table has seen, for the recap.

A game's state is saved at every move, so each turn is packed into one short line.
"""

from typing import NamedTuple

from engine.actions import SeatId

# What players type is cleaned of both.
_FIELD, _ITEM = "\n", "\t"


class Turn(NamedTuple):
    seat: SeatId
    card: str
    left: SeatId
    right: SeatId
    answer: str
    hits: tuple[SeatId, ...]
    misses: dict[SeatId, str]
    """The wrong guesses."""

    def packed(self) -> str:
        lists = (self.hits, self.misses, self.misses.values())
        return _FIELD.join(
            (self.seat, self.card, self.left, self.right, self.answer, *map(_ITEM.join, lists))
        )


def unpacked(line: str) -> Turn:
    seat, card, left, right, answer, *lists = line.split(_FIELD)
    hits, missed, guesses = (tuple(items.split(_ITEM)) if items else () for items in lists)
    return Turn(seat, card, left, right, answer, hits, dict(zip(missed, guesses, strict=True)))
