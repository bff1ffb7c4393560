"""The arithmetic of drawing, which would clutter the templates."""

import re
import zlib
from collections import Counter
from typing import NamedTuple

import segno

from tui.model.figures import Board, Chart, Ladder, Pawn, Place, Podium, Rank

QR_MARGIN = 3
_OVERLAP = 0.75
_WIDEST = 3
"""In pawns' widths, so that a crowd still reads as being on one square."""
_STEPS = 3


class Standing(NamedTuple):
    pawn: Pawn
    aside: float
    """From the middle of its square, in pawns' widths."""
    level: float


def digest(text: str) -> str:
    """Tells texts apart without repeating them."""
    return f"{zlib.crc32(text.encode(errors='replace')):x}"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


def longest_word(text: str) -> int:
    """The stylesheet shrinks large type until this many letters fit on a line."""
    return max(map(len, re.split(r"[\s-]", text))) or 1


def qr_path(text: str) -> tuple[int, str]:
    """The side of the code with its margin, and an SVG path with a stroke for each run of dark squares."""
    rows = segno.make(text, error="l", micro=False).matrix
    strokes = []
    for y, row in enumerate(rows, QR_MARGIN):
        x = QR_MARGIN
        for run in bytes(row).split(b"\0"):
            if run:
                strokes.append(f"M{x} {y}.5h{len(run)}")
            x += len(run) + 1
    return len(rows) + 2 * QR_MARGIN, "".join(strokes)


def standings(board: Board, highest: int) -> list[Standing]:
    """Pawns that share a square pile up, and further piles stand beside the first, never off an end."""
    crowds = Counter(pawn.square for pawn in board.pawns)
    seen: Counter[int] = Counter()
    placed = []
    for pawn in board.pawns:
        column, level = divmod(seen[pawn.square], highest)
        seen[pawn.square] += 1
        columns = -(-crowds[pawn.square] // highest)
        along = pawn.square / max(1, len(board.squares) - 1)
        anchor = along if columns > 2 or along in (0, 1) else 0.5
        aside = (column - (columns - 1) * anchor) * min(_OVERLAP, _WIDEST / columns)
        placed.append(Standing(pawn, round(aside, 2), level * _OVERLAP))
    return placed


def steps(podium: Podium) -> list[tuple[int, list[Place]]]:
    """The best places with those who share each, as far as a podium holds them."""
    best = sorted({one.place for one in podium.places if one.place <= _STEPS})
    return [(place, [one for one in podium.places if one.place == place]) for place in best]


def rank_reached(ladder: Ladder) -> Rank | None:
    return next((rank for rank in reversed(ladder.ranks) if rank.low <= ladder.score), None)


def latest(chart: Chart, most: int = 12) -> tuple[int, ...]:
    return chart.scores[-most:]
