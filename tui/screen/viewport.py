"""The space that a drawing is given."""

from typing import NamedTuple

LAVISH, ROOMY, SNUG, TIGHT, BARE = SQUEEZES = range(5)
"""A squeeze says how tightly to draw. Everything has these five forms, each no taller than the last."""

SETTLED = -1
"""The step of an effect that is over."""


class Viewport(NamedTuple):
    width: int
    squeeze: int = ROOMY
    cursor: str = ""
    """The id of the choice under the cursor."""
    ascii_only: bool = False
    step: int = SETTLED
    """How far a figure's effect has got."""

    @property
    def edges(self) -> int:
        """For a card: above and below, below only, or none."""
        return (2, 2, 1, 0, 0)[self.squeeze]
