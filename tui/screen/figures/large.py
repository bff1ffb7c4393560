"""Pictures made of dots: large letters, and the half blocks that show two dots in a cell."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import zip_longest

import tomli

from tui.screen.lines import Line, Span

_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
_ACCENT_ROWS = 3


@cache
def _font() -> dict[str, dict[str, str]]:
    return tomli.loads(files("tui.screen.figures").joinpath("font.toml").read_text("utf-8"))


def _glyph(char: str) -> list[str] | None:
    """Nine rows of dots: an accent and a gap, the letter, and a tail."""
    font = _font()
    parts = unicodedata.normalize("NFD", char)
    base, mark = parts[0], parts[1:]
    if base not in font["letters"] or (mark and mark not in font["accents"] | font["tails"]):
        return None
    accent, tail = font["accents"].get(mark, ". .").split(), font["tails"].get(mark, ".")
    rows = [*accent, ".", *font["letters"][base].split(), tail]
    width = max(map(len, rows))
    return [row.center(width, ".") for row in rows]


def dots(text: str) -> list[str] | None:
    """None if the font lacks one of its characters."""
    glyphs = [_glyph(char) for char in unicodedata.normalize("NFC", " ".join(text.upper().split()))]
    if not glyphs or None in glyphs:
        return None
    rows = [".".join(parts) for parts in zip(*filter(None, glyphs), strict=True)]
    if "#" not in "".join(rows[:_ACCENT_ROWS]):
        del rows[:_ACCENT_ROWS]
    return rows if "#" in rows[-1] else rows[:-1]


def half_blocks(rows: Sequence[str]) -> list[str]:
    return [
        "".join([_HALVES[upper + lower] for upper, lower in zip(top, bottom, strict=True)])
        for top, bottom in zip_longest(rows[::2], rows[1::2], fillvalue="." * len(rows[0]))
    ]


def inked(row: str, ink: str) -> Line:
    """Letters made of # are filled in, or they would be hard to read."""
    parts = filter(None, re.split("(#+)", row))
    return tuple(Span(part, f"on {ink}" if "#" in part else f"large {ink}") for part in parts)


def large(text: str, width: int, *, huge: bool, ascii_only: bool) -> tuple[str, ...]:
    """Rows of one length, or none if it can't be done in this width."""
    rows = dots(text)
    if rows is None or len(rows[0]) > width:
        return ()
    doubled = 2 * len(rows[0]) <= width
    if ascii_only or (huge and doubled):
        size, block = 2 if doubled else 1, "#" if ascii_only else "█"
        return tuple(row.replace(".", " " * size).replace("#", block * size) for row in rows)
    return tuple(half_blocks(rows))
