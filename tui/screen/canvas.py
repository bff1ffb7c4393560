"""What a terminal shows, and the codes that change only the cells that differ.

People at one table mostly see the same rows change in the same way, so that work is shared between them.
"""

import codecs
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import compress
from operator import ne

from tui.screen import theme
from tui.screen.cells import as_ascii, text_width, uncertain
from tui.screen.lines import Block, Line, Span, fit
from tui.screen.theme import Palette, Pen

# Rewriting a few unchanged cells is shorter than moving past them.
_CHANGED = re.compile(rb"[^\x00]+(?:\x00{1,11}[^\x00]+)*")
_SAME_PEN = re.compile(r"((.)\2*)", re.DOTALL)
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


# A row's cells are one string, which is quick to look up: a character for each cell, then a pen for each.
# Any text whose width terminals disagree on has cells reserved for it, and comes after the pens.
_Cells = str
_Patch = tuple[str, str, str, _Cells]
"""The first pen, the codes, the last pen, and what the row then shows."""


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
    cells = text.ljust(columns) + pens.ljust(columns, _pens(palette, "")[1])
    return cells + repr(_uncertain_texts(row, columns, palette)) if _RESERVED in text else cells


def _uncertain_texts(row: Line, columns: int, palette: Palette) -> dict[int, tuple[str, int]]:
    """By column, each with the number of cells that are reserved for it."""
    draw, found, x = _drawn(palette), {}, 0
    for span in fit(row, columns):
        if (cells := draw[span][0]).startswith(_RESERVED):
            found[x] = span.text, len(cells)
        x += len(cells)
    return found


def _stretches(old: _Cells, new: _Cells, size: int) -> list[tuple[int, int]]:
    if not old or old[2 * size :] != new[2 * size :]:
        return [(0, size)]
    # Two bytes for each cell, which are zero where it is the same. Far quicker than a loop.
    both = int.from_bytes(_encode(old[: 2 * size])[0]) ^ int.from_bytes(_encode(new[: 2 * size])[0])
    changed = (both >> 16 * size | both).to_bytes(4 * size)[2 * size :]
    found = [(match.start() // 2, (match.end() + 1) // 2) for match in _CHANGED.finditer(changed)]
    if len(new) > 2 * size and any(_RESERVED in new[start:end] for start, end in found):
        return [(0, size)]
    return found


@lru_cache(maxsize=1024)
def _patch(y: int, old: _Cells, row: Line, width: int, palette: Palette) -> _Patch:
    """With no `old` cells, all are sent."""
    new = _cells(row, width, palette)
    if new == old:
        return "", "", "", new
    pens, stretches = new[width : 2 * width], _stretches(old, new, width)
    reserved = _uncertain_texts(row, width, palette) if len(new) > 2 * width else {}
    first_pen = pen = pens[stretches[0][0]]
    codes = ""
    for start, end in stretches:
        codes += f"\x1b[{y};{start + 1}H"
        for run, wanted in _SAME_PEN.findall(pens, start, end):
            text = new[start : start + len(run)]
            if wanted != pen and not (text.isspace() and _same_blank(pen, wanted)):
                codes += _change(pen, wanted)
                pen = wanted
            codes += _with_uncertain(text, reserved, y, start) if _RESERVED in text else text
            start += len(run)
    return first_pen, codes, pen, new


def _with_uncertain(cells: str, reserved: dict[int, tuple[str, int]], y: int, x: int) -> str:
    """Clearing its cells first, and stepping past them afterwards, keeps what follows in its column."""
    codes = ""
    for at, cell in enumerate(cells, x):
        if at in reserved:
            text, width = reserved[at]
            codes += f"{' ' * width}\x1b[{y};{at + 1}H{text}\x1b[{y};{at + width + 1}H"
        elif cell != _RESERVED:
            codes += cell
    return codes


class Canvas:
    def __init__(self) -> None:
        self.rows: list[Line] = []
        self.palette = theme.palette("dark", "256", False)
        self.width = 0
        self._cells: list[_Cells] = []
        self._pen = ""

    def show(self, rows: Block, width: int, palette: Palette, *, whole: bool = False) -> str:
        """The codes to send. `whole` is for a terminal that may show anything by now."""
        changed: Iterable[int] = range(len(rows))
        if whole or palette is not self.palette or (width, len(rows)) != (self.width, len(self.rows)):
            self._cells, self._pen = [""] * len(rows), ""
        else:
            changed = compress(changed, map(ne, self.rows, rows))
        self.rows, self.width, self.palette = list(rows), width, palette
        sent, cells = "", self._cells
        for y in changed:
            first_pen, codes, last_pen, cells[y] = _patch(y + 1, cells[y], rows[y], width, palette)
            sent += self._put(first_pen, codes, last_pen)
        return sent

    def show_row(self, y: int, row: Line) -> str:
        return self.show([*self.rows[:y], row, *self.rows[y + 1 :]], self.width, self.palette)

    def _put(self, first_pen: str, codes: str, last_pen: str) -> str:
        if not codes:
            return ""
        pen, self._pen = self._pen, last_pen
        return _change(pen, first_pen) + codes

    def target_at(self, x: int, y: int) -> str:
        for span in self.rows[y] if 0 <= y < len(self.rows) else ():
            x -= text_width(span.text)
            if x < 0:
                return span.target
        return ""
