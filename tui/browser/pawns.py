"""Where the pawns stand above the board, so that none hides another."""

from collections import defaultdict
from math import ceil
from statistics import fmean
from typing import NamedTuple

from tui.model.figures import Board

_BETWEEN_GROUPS = 0.12
"""In pawns' widths."""


class Spot(NamedTuple):
    across: float
    """Its middle, as a percentage of the board's width."""
    row: int


class Arrangement(NamedTuple):
    columns: float
    """How many pawns fit side by side."""
    spots: dict[str, Spot]
    """By each pawn's seat."""
    trays: str
    """An SVG path, 100 wide and 1 high, with a rectangle behind each group of several columns."""
    pointers: str
    """Another, with a wedge from each group to its square."""


def arrange_pawns(board: Board, rows: int, least_columns: int) -> Arrangement:
    """Those on one square stand in a group, which is as near to above it as its neighbours allow."""
    groups: dict[int, list[str]] = defaultdict(list)
    for pawn in sorted(board.pawns, key=lambda pawn: pawn.square):
        groups[pawn.square].append(pawn.person.id)
    needed = [ceil(len(seats) / rows) + _BETWEEN_GROUPS for seats in groups.values()]
    columns = max(least_columns, sum(needed))
    pawn_width, square_width = 100 / columns, 100 / len(board.squares)
    widths = [count * pawn_width for count in needed]
    middles = [(square + 0.5) * square_width for square in groups]

    spots, trays, pointers = {}, "", ""
    margin = _BETWEEN_GROUPS * pawn_width / 2
    for seats, middle, width, edge in zip(
        groups.values(), middles, widths, _spread(middles, widths), strict=True
    ):
        left, right = edge + margin, edge + width - margin
        for at, seat in enumerate(seats):
            column, row = divmod(at, rows)
            spots[seat] = Spot(round(left + (column + 0.5) * pawn_width, 2), row)
        if len(seats) > rows:
            trays += f"M{left:.1f} 0H{right:.1f}V1H{left:.1f}z"
        else:
            left, right = left + pawn_width / 3, right - pawn_width / 3
        pointers += f"M{left:.1f} 0H{right:.1f}L{middle + 0.4:.1f} 1h-.8z"
    return Arrangement(round(columns, 1), spots, trays, pointers)


def _spread(middles: list[float], widths: list[float]) -> list[float]:
    """The left edge of each group. Those that would overlap are joined in a run, which moves as one."""
    before = [sum(widths[:at]) for at in range(len(widths))]
    spare = 100 - sum(widths)
    # For each group, the empty room that it wants to its left. That can't fall from one to the next.
    runs: list[list[float]] = []
    for middle, width, taken in zip(middles, widths, before, strict=True):
        runs.append([middle - width / 2 - taken])
        while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    gaps = [max(0, min(spare, fmean(run))) for run in runs for _ in run]
    return [gap + taken for gap, taken in zip(gaps, before, strict=True)]
