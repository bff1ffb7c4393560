"""The arithmetic of drawing, which would clutter the templates."""

import zlib
from itertools import repeat

import segno

from tui.model.figures import Chart, Ladder, Place, Podium, Rank

QR_MARGIN = 4
"""In modules, as the standard asks."""
_STEPS = 3


def digest(text: str) -> str:
    """Tells texts apart without repeating them."""
    return f"{zlib.crc32(text.encode(errors='replace')):x}"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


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


def podium_steps(podium: Podium) -> list[tuple[int, list[Place]]]:
    """The best places with those who share each, as far as a podium holds them."""
    best = sorted({one.place for one in podium.places if one.place <= _STEPS})
    return [(place, [one for one in podium.places if one.place == place]) for place in best]


def rank_reached(ladder: Ladder) -> Rank | None:
    return next((rank for rank in reversed(ladder.ranks) if rank.low <= ladder.score), None)


def latest_scores(chart: Chart, most: int = 12) -> list[tuple[int, str]]:
    """Each with its tick."""
    return list(zip(chart.scores, chart.ticks or repeat(""), strict=False))[-most:]
