"""What a terminal shows, and the codes that change only the cells that differ.

People at one table mostly see the same rows change in the same way, so that work is shared between them.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from tui.screen import theme
from tui.screen.cells import as_ascii, text_width, uncertain
from tui.screen.lines import Block, Line, Span, fit
from tui.screen.theme import Palette, Pen

# A run of changed bytes, two to a cell. It takes in short gaps, which are cheaper to rewrite than to skip.
_CHANGED = re.compile(rb"[^\x00]+(?:\x00{1,11}[^\x00]+)*")
_SAME_PEN = re.compile(r"((.)\2*)", re.DOTALL)
# Stands in the cells of a text whose width terminals disagree on.
_RESERVED = "\0"
_PENS: list[Pen] = []
"""Every pen met so far. A pen's id is the character whose code is its place here."""


class _Cells(NamedTuple):
    """A row as the terminal shows it. Strings are quick to compare."""

    text: str
    """A character for each cell."""
    pens: str
    """A pen's id for each cell."""
    reserved: tuple[tuple[int, str, int], ...]
    """The column, text and width of whatever stands in reserved cells."""


class _Patch(NamedTuple):
    cells: _Cells
    """What the row shows afterwards."""
    codes: str = ""
    first_pen: str = ""
    """The codes expect this pen to be set already."""
    last_pen: str = ""


@cache
def _pen_id(pen: Pen) -> str:
    _PENS.append(pen)
    return chr(len(_PENS) - 1)


@cache
def _pen_for(palette: Palette, role: str, blank: bool) -> str:
    """Blank space looks the same in any ink, so only its ground counts."""
    if blank and not role.startswith("qr"):
        _, on, ground = f" {role}".partition(" on ")
        role = on.lstrip() + ground
    return _pen_id(palette.pen(role))


@cache
def _change_pen(old: str, new: str) -> str:
    return theme.change(_PENS[ord(old)] if old else None, _PENS[ord(new)])


@cache
def _blanks_look_alike(old: str, new: str) -> bool:
    first, second = _PENS[ord(old)], _PENS[ord(new)]
    return first.ground == second.ground and set(first.effects) ^ set(second.effects) <= {theme.BOLD}


@lru_cache(maxsize=8192)
def _span_cells(span: Span, palette: Palette) -> tuple[str, str]:
    """Its characters and its pens."""
    text, role, _ = span
    if not text.isascii():
        if role.startswith("edge"):
            text = palette.edge(text, role)
        elif palette.ascii_only:
            text = as_ascii(text)
        elif uncertain(text):
            text = _RESERVED * text_width(text)
    return text, _pen_for(palette, role, text.isspace()) * len(text)


def _row_cells(row: Line, width: int, palette: Palette) -> _Cells:
    text = pens = ""
    reserved = []
    for span in row:
        its_text, its_pens = _span_cells(span, palette)
        if _RESERVED in its_text:
            reserved.append((len(text), span.text, len(its_text)))
        text += its_text
        pens += its_pens
    if len(text) > width:
        return _row_cells(fit(row, width), width, palette)
    return _Cells(text.ljust(width), pens.ljust(width, _pen_for(palette, "", True)), tuple(reserved))


def _as_number(cells: str) -> int:
    return int.from_bytes(cells.encode("utf-16-be"))


def _changed_columns(old: _Cells | None, new: _Cells) -> list[tuple[int, int]]:
    """The start and end of each stretch to send."""
    width = len(new.text)
    if old is None or old.reserved != new.reserved:
        return [(0, width)]
    # XOR leaves zero bytes wherever a cell is the same, and is far quicker than a loop over the cells.
    changed = _as_number(old.text) ^ _as_number(new.text) | _as_number(old.pens) ^ _as_number(new.pens)
    runs = _CHANGED.finditer(changed.to_bytes(2 * width))
    stretches = [(run.start() // 2, (run.end() + 1) // 2) for run in runs]
    if new.reserved and any(_RESERVED in new.text[start:end] for start, end in stretches):
        return [(0, width)]
    return stretches


@lru_cache(maxsize=1024)
def _patch(y: int, old: _Cells | None, row: Line, width: int, palette: Palette) -> _Patch:
    """`y` counts from 1, as terminals do. With no `old` cells, the whole row is sent."""
    new = _row_cells(row, width, palette)
    if new == old:
        return _Patch(new)
    stretches = _changed_columns(old, new)
    first_pen = pen = new.pens[stretches[0][0]]
    codes = ""
    for x, end in stretches:
        codes += f"\x1b[{y};{x + 1}H"
        for run, wanted in _SAME_PEN.findall(new.pens, x, end):
            text = new.text[x : x + len(run)]
            if wanted != pen and not (text.isspace() and _blanks_look_alike(pen, wanted)):
                codes += _change_pen(pen, wanted)
                pen = wanted
            codes += _with_reserved(text, new, y, x) if _RESERVED in text else text
            x += len(run)
    return _Patch(new, codes, first_pen, pen)


def _with_reserved(part: str, row: _Cells, y: int, x: int) -> str:
    """Clearing a text's cells first, and stepping past them afterwards, keeps what follows in its column."""
    reserved = {at: (text, width) for at, text, width in row.reserved}
    codes = ""
    for at, cell in enumerate(part, x):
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
        self._cells: list[_Cells | None] = []
        self._pen = ""

    def show(self, rows: Block, width: int, palette: Palette, *, whole: bool = False) -> str:
        """The codes to send. `whole` is for a terminal that may show anything by now."""
        if whole or palette is not self.palette or (width, len(rows)) != (self.width, len(self.rows)):
            self.rows, self.width, self.palette = list(rows), width, palette
            self._cells, self._pen = [None] * len(rows), ""
            return "".join([self.show_row(y, row) for y, row in enumerate(rows)])
        return "".join([self.show_row(y, row) for y, row in enumerate(rows) if row != self.rows[y]])

    def show_row(self, y: int, row: Line) -> str:
        cells, codes, first_pen, last_pen = _patch(y + 1, self._cells[y], row, self.width, self.palette)
        self.rows[y], self._cells[y] = row, cells
        if codes:
            codes, self._pen = _change_pen(self._pen, first_pen) + codes, last_pen
        return codes

    def target_at(self, x: int, y: int) -> str:
        """What a click on this cell does."""
        for span in self.rows[y] if 0 <= y < len(self.rows) else ():
            x -= text_width(span.text)
            if x < 0:
                return span.target
        return ""
