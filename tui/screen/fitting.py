"""Sharing a window's rows between the parts of a page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tui.screen.lines import BLANK, Block, Line
from tui.screen.viewport import BARE

_ROWS_SEEN_OF_A_LONG_PART = 5


class Part(NamedTuple):
    draw: Callable[[int], Block]
    """Its rows, at a given squeeze."""
    priority: int = 0
    """Spare rows go to the parts with the highest priority first, and never to one with none."""
    may_run_over: bool = False
    """If the page must scroll anyway, the other parts aren't squeezed for the sake of this one."""


def blank(*heights: int, priority: int = 0) -> Part:
    """Rows to be filled later, by squeeze."""
    return Part(lambda squeeze: [BLANK] * heights[squeeze], priority)


def fitted(parts: Sequence[Part], height: int, loosest: int) -> list[Block]:
    """All are squeezed alike until they fit, or can be squeezed no more. Then some get their room back."""
    for squeeze in range(loosest, BARE + 1):
        blocks = [part.draw(squeeze) for part in parts]
        spare = height - sum(map(len, blocks))
        if spare >= 0:
            break
    else:
        spare += sum(
            max(0, len(block) - _ROWS_SEEN_OF_A_LONG_PART)
            for part, block in zip(parts, blocks, strict=True)
            if part.may_run_over
        )
    by_priority = sorted(
        (at for at, part in enumerate(parts) if part.priority), key=lambda at: -parts[at].priority
    )
    for looser in range(squeeze - 1, max(loosest, squeeze - 2) - 1, -1):
        for at in by_priority:
            block = parts[at].draw(looser)
            if (more := len(block) - len(blocks[at])) <= max(0, spare):
                blocks[at], spare = block, spare - more
    return blocks


def looks_blank(row: Line) -> bool:
    """A card's edge is half empty, so it needs no blank row beside it."""
    return not row or row[-1].role.startswith("edge") or (len(row) > 1 and row[-2].role.startswith("edge"))


def spaced(blocks: Sequence[Block], spare: int) -> list[Line]:
    """One under another, with a blank row between them for as long as there are rows to spare."""
    rows: list[Line] = []
    for block in reversed([block for block in blocks if block]):
        if rows and spare > 0 and not (looks_blank(rows[0]) or looks_blank(block[-1])):
            rows.insert(0, BLANK)
            spare -= 1
        rows[:0] = block
    return rows
