"""Drawing the board: rows of squares that wind from side to side, each with its pawns under it."""

from functools import lru_cache

from engine.caractere.board import Square
from tui.lines import BLANK, Block, Line, Span, fit, line

_MOVES = {"forward": "+2", "back": "-2", "prems": "PREMS", "der": "DER", "last": "LAST"}
_SQUARE = 5
_WIDEST = 9
# The bends at each side, and what a square gains when ten pawns stand on it.
_MARGINS = 4
_CROWD = 5


def label(square: Square) -> str:
    return _MOVES.get(square.effect) or square.colour.upper() + "*" * (square.effect == "jok")


@lru_cache(maxsize=256)
def draw(board: tuple[Square, ...], pawns: tuple[tuple[int, Span], ...], width: int, roomy: bool) -> Block:
    most = max(2, (width - _MARGINS - _CROWD + 1) // (_SQUARE + 1))
    count = -(-len(board) // most)
    across = -(-len(board) // (max(2, count) if roomy else count))
    total = min(width - _MARGINS, across * (_WIDEST + 1) - 1)
    margin = line(" " * ((width - _MARGINS - total) // 2))
    starts = range(0, len(board), across)
    rows: list[Line] = []
    for turn, start in enumerate(starts):
        indexes = list(range(start, start + across))
        standing = [tuple(pawn for square, pawn in pawns if square == at) for at in indexes]
        widths = _widths([max(_SQUARE, len(here)) for here in standing], total - across + 1)
        backwards = bool(turn % 2)
        top: Line = BLANK
        under: Line = BLANK
        for at, here, size in list(zip(indexes, standing, widths, strict=True))[:: -1 if backwards else 1]:
            if top:
                joined = at < len(board) if not backwards else at + 1 < len(board)
                top += line(("‹" if backwards else "›") if joined else " ", "border")
                under += line(" ")
            top += _square(board[at], size) if at < len(board) else line(" " * size)
            under += fit(line(" " * ((size - len(here)) // 2)) + here, size)
        goes_on = start != starts[-1]
        left = ("╭─" if goes_on else "  ") if backwards else "╰─" if turn else "  "
        right = "─╯" if backwards else "─╮" if goes_on else ""
        side = "│" if goes_on else " "
        rows.append(margin + line(left, "border") + top + line(right, "border"))
        sides = (
            line(f"{side} " if backwards else "  ", "border"),
            line("" if backwards else f" {side}", "border"),
        )
        rows.append(margin + sides[0] + under + sides[1])
        if roomy and goes_on:
            rows.append(margin + sides[0] + line(" " * total) + sides[1])
    return tuple(rows)


def strip(board: tuple[Square, ...], pawns: tuple[tuple[int, Span], ...]) -> Line:
    """The whole race in one row, for when there is no room for the board."""
    cells = (
        tuple(pawn for square, pawn in pawns if square == at) or line("·", "dim") for at in range(len(board))
    )
    return sum(cells, BLANK) + line("★", "good")


def _widths(needed: list[int], total: int) -> list[int]:
    """Rows are all as long, so a crowded square takes its room from the others."""
    widths = list(needed)
    while sum(widths) < total:
        widths[widths.index(min(widths))] += 1
    return widths


def _square(square: Square, width: int) -> Line:
    role = (
        "on_good"
        if square.effect == "last"
        else "on_special"
        if square.effect in _MOVES
        else f"on_{square.colour}"
    )
    text = "LAST TEST" if square.effect == "last" and width >= _WIDEST else label(square)
    return line(f"{text:^{width}}", role)
