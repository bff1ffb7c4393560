"""What a terminal shows, and the codes that change only the cells that differ.

People at one table mostly see the same rows change in the same way, so that work is shared between them.
"""

import codecs
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress
from operator import ne
from typing import NamedTuple

from tui.screen import theme
from tui.screen.cells import as_ascii, text_width, uncertain
from tui.screen.lines import Block, Line, Span, fit
from tui.screen.theme import Palette, Pen

# Rewriting a few unchanged cells is shorter than moving past them.
_CHANGED = re.compile(rb"[^\x00]+(?:\x00{1,11}[^\x00]+)*")
_SAME_PEN = re.compile(r"(.)\1*", re.DOTALL)
_RESERVED = "\0"
_SPANS_KEPT = 8192
_PENS: list[Pen] = []
# By its name, the codec would be looked up each time.
_encode = codecs.utf_16_be_encode


@cache
def _letter(pen: Pen) -> str:
    """With a character for each pen, a row's pens are a string, which is quick to compare."""
    _PENS.append(pen)
    return chr(len(_PENS) - 1)


@cache
def _pens(palette: Palette, role: str) -> tuple[str, str]:
    """For its text, and for blank space, which looks the same in any ink."""
    _, on, ground = f" {role}".partition(" on ")
    blank = role if role.startswith("qr") else on.lstrip() + ground
    return _letter(palette.pen(role)), _letter(palette.pen(blank))


@cache
def _change(old: str, new: str) -> str:
    return theme.change(_PENS[ord(old)] if old else None, _PENS[ord(new)])


@cache
def _same_blank(old: str, new: str) -> bool:
    first, second = _PENS[ord(old)], _PENS[ord(new)]
    return first.ground == second.ground and set(first.effects) ^ set(second.effects) <= {"1"}


class _Cells(NamedTuple):
    text: str
    pens: str
    uncertain: dict[int, tuple[str, int]]
    """By column, each text whose width terminals disagree on, and how many cells are reserved for it."""


_Patch = tuple[str, str, str]
"""The first pen, the codes, and the last pen."""


class _Drawn(dict[Span, tuple[str, str]]):
    """Each span's cells and their pens. A new row is mostly made of spans that have been drawn before."""

    def __init__(self, palette: Palette) -> None:
        self._palette = palette

    def __missing__(self, span: Span) -> tuple[str, str]:
        palette, (text, role, _) = self._palette, span
        if not text.isascii():
            if role.startswith("edge"):
                text = palette.edge(text, role)
            elif palette.ascii_only:
                text = as_ascii(text)
            elif uncertain(text):
                text = _RESERVED * text_width(text)
        if len(self) >= _SPANS_KEPT:
            self.clear()
        drawn = self[span] = text, _pens(palette, role)[text.isspace()] * len(text)
        return drawn


_drawn = cache(_Drawn)


def _cells(row: Line, columns: int, palette: Palette) -> _Cells:
    draw = _drawn(palette)
    text, pens = map("".join, zip(*map(draw.__getitem__, row), strict=True)) if row else ("", "")
    if len(text) > columns:
        return _cells(fit(row, columns), columns, palette)
    reserved, x = {}, 0
    for span in row if _RESERVED in text else ():
        if (cells := draw[span][0]).startswith(_RESERVED):
            reserved[x] = span.text, len(cells)
        x += len(cells)
    return _Cells(text.ljust(columns), pens.ljust(columns, _pens(palette, "")[1]), reserved)


def _stretches(old: _Cells | None, new: _Cells) -> list[tuple[int, int]]:
    size = len(new.text)
    if old is None or old.uncertain != new.uncertain:
        return [(0, size)]
    # Two bytes for each cell, which are zero where it is the same. Far quicker than a loop.
    both = int.from_bytes(_encode(old.text + old.pens)[0]) ^ int.from_bytes(_encode(new.text + new.pens)[0])
    changed = (both >> 16 * size | both).to_bytes(4 * size)[2 * size :]
    found = [(match.start() // 2, (match.end() + 1) // 2) for match in _CHANGED.finditer(changed)]
    if new.uncertain and any(_RESERVED in new.text[start:end] for start, end in found):
        return [(0, size)]
    return found


@lru_cache(maxsize=1024)
def _patch(y: int, x: int, old: Line | None, new: Line, width: int, palette: Palette) -> _Patch | None:
    """For as much of a row as starts at this column."""
    cells = _cells(new, width, palette)
    stretches = _stretches(None if old is None else _cells(old, width, palette), cells)
    if not stretches or not cells.text:
        return None
    first_pen = pen = cells.pens[stretches[0][0]]
    codes = ""
    for start, end in stretches:
        codes += f"\x1b[{y};{x + start + 1}H"
        for run in _SAME_PEN.finditer(cells.pens, start, end):
            text, wanted = cells.text[run.start() : run.end()], run[1]
            if wanted != pen and not (text.isspace() and _same_blank(pen, wanted)):
                codes += _change(pen, wanted)
                pen = wanted
            codes += _with_uncertain(cells, y, *run.span()) if _RESERVED in text else text
    return first_pen, codes, pen


def _with_uncertain(cells: _Cells, y: int, x: int, end: int) -> str:
    """Clearing its cells first, and stepping past them afterwards, keeps what follows in its column."""
    codes = ""
    while x < end:
        if x in cells.uncertain:
            text, width = cells.uncertain[x]
            codes += f"{' ' * width}\x1b[{y};{x + 1}H{text}\x1b[{y};{x + width + 1}H"
            x += width
        else:
            codes += cells.text[x]
            x += 1
    return codes


class Canvas:
    def __init__(self) -> None:
        self.rows: list[Line] = []
        self.palette = theme.palette("dark", "256", False)
        self.width = 0
        self._pen = ""

    def show(self, rows: Block, width: int, palette: Palette, *, whole: bool = False) -> str:
        """The codes to send. `whole` is for a terminal that may show anything by now."""
        whole = whole or palette is not self.palette or (width, len(rows)) != (self.width, len(self.rows))
        old: Sequence[Line | None] = [None] * len(rows) if whole else self.rows
        self.rows, self.width, self.palette = list(rows), width, palette
        if whole:
            self._pen = ""
        changed = compress(range(len(rows)), map(ne, old, rows))
        return self._put([_patch(y + 1, 0, old[y], rows[y], width, palette) for y in changed])

    def show_row(self, y: int, row: Line) -> str:
        old, self.rows[y] = self.rows[y], row
        # What one player types is of no use to another, and would only crowd the cache.
        return self._put([_patch.__wrapped__(y + 1, 0, old, row, self.width, self.palette)])

    def show_corner(self, span: Span) -> str:
        """In place of the top row's last span. Both are as wide, and in ASCII."""
        top, size = self.rows[0], len(span.text)
        self.rows[0] = (*top[:-1], span)
        return self._put([_patch(1, self.width - size, top[-1:], (span,), size, self.palette)])

    def _put(self, patches: list[_Patch | None]) -> str:
        sent = ""
        for first_pen, codes, last_pen in filter(None, patches):
            sent += _change(self._pen, first_pen) + codes
            self._pen = last_pen
        return sent

    def target_at(self, x: int, y: int) -> str:
        for span in self.rows[y] if 0 <= y < len(self.rows) else ():
            x -= text_width(span.text)
            if x < 0:
                return span.target
        return ""
