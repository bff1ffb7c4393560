"""How a table's rows are shared out. Most moves change none of this, and most players see the same."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tui.model.figures import Moment
from tui.screen.body import Body, parts_of
from tui.screen.effects import celebrates, is_grand, with_confetti
from tui.screen.fitting import blank, fitted, looks_blank, spaced
from tui.screen.lines import BLANK, Block, Line, stacked
from tui.screen.viewport import LAVISH, ROOMY, Viewport

Heights = tuple[int, ...]
"""A number of rows for each squeeze."""

_SPARE_ROWS = (4, 2, 1, 0, 0)
_LAVISH_FROM = 26
_LOW_BELOW = 22
_LEAST_SCROLLED = 4


class Arrangement(NamedTuple):
    above: Block
    """What goes above the prompt. It scrolls if it is higher than `room`."""
    result: Block
    """An announcement that stays in view while the rest scrolls."""
    below: Block
    room: int
    """The rows that `above` may take."""
    seat_rows: int
    chat_rows: int


@lru_cache(maxsize=512)
def arranged(
    body: Body, view: Viewport, height: int, prompt_rows: int, seats: Heights, chat_height: Heights
) -> Arrangement:
    # With a row to spare under a short prompt, the table stays as it is when the prompt grows.
    spare_rows = blank(*[rows + (prompt_rows < 2 and rows > 0) for rows in _SPARE_ROWS])
    own = parts_of(body, view, low=height < _LOW_BELOW)
    parts = [*own, blank(*seats, priority=1), blank(*chat_height), spare_rows]
    loosest = LAVISH if height >= _LAVISH_FROM else ROOMY
    *blocks, listed, seated, kept, _ = fitted(parts, height - prompt_rows, loosest)
    room = height - prompt_rows - len(seated) - len(kept)
    spare = room - sum(map(len, blocks)) - len(listed)
    # A question comes before its answers, but the start comes after the settings.
    if any(item.values for item in body.listed) or (spare < 0 and room - len(listed) < _LEAST_SCROLLED):
        blocks, listed = [*blocks, listed], ()
    room -= len(listed)
    result: Block = ()
    if spare < 0 and body.figures and isinstance(body.figures[-1][0].figure, Moment):
        # The text and the choices come after the last figure.
        at = len(own) - 3
        if room - len(blocks[at]) >= _LEAST_SCROLLED:
            result = blocks.pop(at)
    above = stacked(blocks) if spare < 0 else _with_blank_rows(body, blocks, spare)
    for drawings, step in body.figures:
        if celebrates(drawings.figure):
            above = with_confetti(above, view.width, step)
    return Arrangement(above, result, listed, room - len(result), len(seated), len(kept))


def _with_blank_rows(body: Body, blocks: Sequence[Block], spare: int) -> list[Line]:
    """Blank rows go before the prompt first, then at the top, and then between the figures."""
    filled = [block for block in blocks if block]
    if not filled:
        return [BLANK] * (spare > 0)
    above, below = int(spare > 1 and not looks_blank(filled[0][0])), min(spare, 1)
    rows = spaced(filled, spare - above - below)
    if any(is_grand(drawings.figure) for drawings, _ in body.figures):
        half = (spare + sum(map(len, filled)) - len(rows) - 1) // 2
        above, below = max(above, half), max(below, half)
    return [*[BLANK] * above, *rows, *[BLANK] * below]
