"""Drawing the board: rows of squares that wind from side to side, each with its pawns under it."""

from functools import lru_cache
from typing import Literal

from engine.caractere.board import Square
from tui.screen.lines import BLANK, Block, Line, Span, centred, fit, line

Shape = Literal["large", "roomy", "tight"]

_MOVES = {"forward": "+2", "back": "-2", "prems": "PREMS", "der": "DER", "last": "LAST"}
_SQUARE = 5
_WIDEST = 9
# The bends at each side, and what a square gains when ten pawns stand on it.
_MARGINS = 4
_CROWD = 5


def label(square: Square) -> str:
    return _MOVES.get(square.effect) or square.colour.upper() + "*" * (square.effect == "jok")


@lru_cache(maxsize=256)
def draw(board: tuple[Square, ...], pawns: tuple[tuple[int, Span], ...], width: int, shape: Shape) -> Block:
    most = max(2, (width - _MARGINS - _CROWD + 1) // (_SQUARE + 1))
    count = max(-(-len(board) // most), 1 if shape == "tight" else 2)
    across = -(-len(board) // count)
    total = min(width - _MARGINS, across * (_WIDEST + 1) - 1)
    margin = line(" " * ((width - _MARGINS - total) // 2))
    rows: list[Line] = []
    for start in range(0, len(board), across):
        backwards, goes_on = bool(start // across % 2), start + across < len(board)
        above, squares, below, standing = _row(board, pawns, range(start, start + across), total, backwards)
        # The bend that this row comes from, and the one that it goes on by.
        comes = ("─╯" if backwards else "╰─") if start else "  "
        goes = ("╭─" if backwards else "─╮") if goes_on else "  "
        came = (" │" if backwards else "│ ") if start else "  "
        going = ("│ " if backwards else " │") if goes_on else "  "
        layers = [(comes, squares, goes), ("  ", standing, going)]
        if shape == "large":
            layers[:1] = [(came, above, "  "), layers[0], ("  ", below, going)]
        elif shape == "roomy" and goes_on:
            layers.append(("  ", line(" " * total), going))
        for first, middle, last in layers:
            left, right = (last, first) if backwards else (first, last)
            rows.append(margin + line(left, "border") + middle + line(right, "border"))
    return tuple(rows)


def _row(
    board: tuple[Square, ...],
    pawns: tuple[tuple[int, Span], ...],
    indexes: range,
    total: int,
    backwards: bool,
) -> tuple[Line, Line, Line, Line]:
    """The squares' top edges, their labels, their bottom edges, and the pawns."""
    crowds = [tuple(pawn for square, pawn in pawns if square == at) for at in indexes]
    widths = _widths([max(_SQUARE, len(crowd)) for crowd in crowds], total - len(indexes) + 1)
    cells: list[tuple[Line, ...]] = []
    for at, crowd, width in zip(indexes, crowds, widths, strict=True):
        if cells:
            arrow = ("‹" if backwards else "›") if at < len(board) else " "
            cells.append((line(" "), line(arrow, "border"), line(" "), line(" ")))
        drawn = _square(board[at], width) if at < len(board) else (line(" " * width),) * 3
        cells.append((*drawn, fit(centred(crowd, width), width)))
    above, squares, below, standing = (
        sum(layer, BLANK) for layer in zip(*cells[:: -1 if backwards else 1], strict=True)
    )
    return above, squares, below, standing


def strip(board: tuple[Square, ...], pawns: tuple[tuple[int, Span], ...]) -> Line:
    """The whole race in one row, for when there is no room for the board."""
    cells = (
        tuple(pawn for square, pawn in pawns if square == at) or line("·", "dim") for at in range(len(board))
    )
    row: Line = BLANK
    for cell in cells:
        # Pawns on neighbouring squares mustn't look as if they shared one.
        row += (line("›", "dim") if row and row[-1].role != "dim" and cell[0].role != "dim" else BLANK) + cell
    return row + line("★", "good")


def _widths(needed: list[int], total: int) -> list[int]:
    """Rows are all as long, so a crowded square takes its room from the others."""
    widths = list(needed)
    while sum(widths) < total:
        widths[widths.index(min(widths))] += 1
    return widths


def _square(square: Square, width: int) -> tuple[Line, Line, Line]:
    colour = "good" if square.effect == "last" else "special" if square.effect in _MOVES else square.colour
    text = "LAST TEST" if square.effect == "last" and width >= _WIDEST else label(square)
    return line("▄" * width, colour), line(f"{text:^{width}}", f"on_{colour}"), line("▀" * width, colour)
