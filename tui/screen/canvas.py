"""What a terminal shows, and the codes that change only the cells that differ.

People at one table mostly see the same rows change in the same way, so that work is shared between them.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from tui.screen import theme
from tui.screen.cells import as_ascii, text_width, uncertain
from tui.screen.lines import Block, Line, fit
from tui.screen.theme import Palette, Pen

# Rewriting a few unchanged cells is shorter than moving past them.
_CHANGED = re.compile(rb"[^\x00]+(?:\x00{1,11}[^\x00]+)*")
_SAME_PEN = re.compile(r"(.)\1*", re.DOTALL)
_RESERVED = "\0"
_PENS: list[Pen] = []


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


class _Patch(NamedTuple):
    first_pen: str
    codes: str
    last_pen: str


@lru_cache(maxsize=4096)
def _cells(row: Line, columns: int, palette: Palette) -> _Cells:
    texts, pens, reserved = "", "", {}
    for text, role, _ in fit(row, columns):
        if not text.isascii():
            if role.startswith("edge"):
                text = palette.edge(text, role)
            elif palette.ascii_only:
                text = as_ascii(text)
            elif uncertain(text):
                width = text_width(text)
                if width:
                    reserved[len(texts)] = (text, width)
                text = _RESERVED * width
        texts += text
        pens += _pens(palette, role)[text.isspace()] * len(text)
    return _Cells(texts, pens, reserved)


def _differences(old: str, new: str) -> int:
    """Two bytes for each cell, which are zero where it is the same. Far quicker than a loop."""
    return int.from_bytes(old.encode("utf-16-be")) ^ int.from_bytes(new.encode("utf-16-be"))


def _stretches(old: _Cells | None, new: _Cells) -> list[tuple[int, int]]:
    whole = [(0, len(new.text))]
    if old is None or old.uncertain != new.uncertain:
        return whole
    changed = _differences(old.text, new.text) | _differences(old.pens, new.pens)
    mask = changed.to_bytes(2 * len(new.text))
    found = [(match.start() // 2, (match.end() + 1) // 2) for match in _CHANGED.finditer(mask)]
    return whole if new.uncertain and any(_RESERVED in new.text[start:end] for start, end in found) else found


@lru_cache(maxsize=2048)
def _patch(y: int, old: Line | None, new: Line, width: int, palette: Palette) -> _Patch | None:
    cells = _cells(new, width, palette)
    stretches = _stretches(None if old is None else _cells(old, width, palette), cells)
    if not stretches or not cells.text:
        return None
    first_pen = pen = cells.pens[stretches[0][0]]
    codes = ""
    for start, end in stretches:
        codes += f"\x1b[{y};{start + 1}H"
        for run in _SAME_PEN.finditer(cells.pens, start, end):
            text = cells.text[run.start() : run.end()]
            if run[1] != pen and not (text.isspace() and _same_blank(pen, run[1])):
                codes += _change(pen, run[1])
                pen = run[1]
            codes += _with_uncertain(cells, y, *run.span()) if _RESERVED in text else text
    return _Patch(first_pen, codes, pen)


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
        self.rows: Block = ()
        self.palette = theme.palette("dark", "256", False)
        self.width = 0
        self._pen = ""

    def show(self, rows: Block, width: int, palette: Palette, *, whole: bool = False) -> str:
        """The codes to send. `whole` is for a terminal that may show anything by now."""
        whole = whole or palette is not self.palette or (width, len(rows)) != (self.width, len(self.rows))
        old: Sequence[Line | None] = [None] * len(rows) if whole else self.rows
        codes, pen = "", "" if whole else self._pen
        for y, row in enumerate(rows):
            if row != old[y] and (patch := _patch(y + 1, old[y], row, width, palette)):
                codes += _change(pen, patch.first_pen) + patch.codes
                pen = patch.last_pen
        self.rows, self.width, self.palette, self._pen = rows, width, palette, pen
        return codes

    def target_at(self, x: int, y: int) -> str:
        for span in self.rows[y] if 0 <= y < len(self.rows) else ():
            x -= text_width(span.text)
            if x < 0:
                return span.target
        return ""
