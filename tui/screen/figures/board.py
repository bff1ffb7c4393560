"""The board: rows of squares that wind from side to side, each a tile with its pawns standing on it."""

from collections.abc import Sequence

from tui.model.figures import Board, Square
from tui.model.people import Person
from tui.screen.cells import text_width
from tui.screen.chips import chips, token, tokens_width
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    centred,
    centred_block,
    cut,
    flowed,
    joined,
    laid_on,
    line,
    padded,
    paragraph,
    space,
    width_of,
)
from tui.screen.viewport import BARE, LAVISH, SNUG, Viewport

People = tuple[Person, ...]
_NARROWEST = 4
_USUAL = (8, 6, 5)
"""By squeeze, the width of a square that decides how many go in a row."""
_DEEPEST = 10


def _colour(square: Square) -> str:
    if square.effect == "last":
        return "good"
    return square.colour if square.effect in ("plain", "jok") else "accent"


def _shared_out(needed: Sequence[int], total: int) -> list[int]:
    """Rows are all as long, so a crowded square takes its room from the others."""
    widths = list(needed)
    while sum(widths) > total:
        widths[widths.index(max(widths))] -= 1
    for _ in range(total - sum(widths)):
        widths[widths.index(min(widths))] += 1
    return widths


def _needed(label: str, people: People, depth: int) -> int:
    rows = [people[at::depth] for at in range(depth)] if people else []
    return max(_NARROWEST, text_width(label), *map(tokens_width, rows), 0)


def _row(
    squares: tuple[tuple[str, str, People], ...], total: int, backwards: bool, least_depth: int
) -> Block:
    """Each square is its label, its colour and who stands on it."""
    room = total - len(squares) + 1
    for depth in range(least_depth, _DEEPEST + 1):
        needed = [_needed(label, people, depth) for label, _, people in squares]
        if sum(needed) <= max(room, sum(_needed(label, (), 1) for label, _, _ in squares)):
            break
    tiles = []
    for (label, colour, people), width in zip(squares, _shared_out(needed, room), strict=True):
        standing = [centred(row, width) for row in chips(people, width, depth)]
        top = laid_on(centred(line(cut(label, width), "bold"), width), width, colour)
        tiles.append([top, *(laid_on(row, width, "felt") for row in padded(standing, depth))])
    if backwards:
        tiles.reverse()
    labels, *floors = zip(*tiles, strict=True)
    arrow = line("‹" if backwards else "›", "soft")
    return (sum((arrow + label for label in labels[1:]), labels[0]), *(joined(floor) for floor in floors))


def _winding(figure: Board, standing: Sequence[People], view: Viewport) -> list[Line]:
    labels = [square.label for square in figure.squares]
    labels[0], labels[-1] = f" {figure.start} · {labels[0]} ", f" ★ {figure.finish} "
    squares = list(zip(labels, map(_colour, figure.squares), standing, strict=True))
    sizes = [max(_USUAL[view.squeeze], text_width(label)) + 1 for label in labels]
    count = -(-(sum(sizes) - 1) // (view.width + 6))
    total = min(view.width, sum(sizes) * 3 // 2 // count)
    # Each square goes in the row where its middle falls.
    rows_of = [int((sum(sizes[:at]) + size / 2) * count / sum(sizes)) for at, size in enumerate(sizes)]
    rows: list[Line] = []
    for number in range(count):
        if number:
            rows.append(space(total - 3 if number % 2 else 2) + line("▼", "soft"))
        own = tuple([square for square, row in zip(squares, rows_of, strict=True) if row == number])
        rows += _row(own, total, bool(number % 2), 2 if view.squeeze == LAVISH else 1)
    return centred_block(rows, view.width)


def _legend(figure: Board, width: int) -> list[Line]:
    # A jok square means something else in each colour.
    special = {square.meaning: square for square in figure.squares if square.effect not in ("plain", "last")}
    items = [
        row
        for square in sorted(special.values(), key=lambda square: square.effect == "jok")
        for row in paragraph(
            square.meaning, width, "soft", line(f"{square.label} ", f"bold {_colour(square)}")
        )
    ]
    return [centred(row, width) for row in flowed(items, width, 3)]


def _track(figure: Board, standing: Sequence[People], view: Viewport) -> list[Line]:
    """The whole race on a line, for when there is no room for the board."""
    width = view.width
    start, finish = line(f"{figure.start} ", "soft"), line(f" ★ {figure.finish}", "bold good")

    def track(step: str) -> list[Line]:
        return [
            line("[", "soft") + joined(map(token, people)) + line("]", "soft")
            if people
            else line(step, _colour(square))
            for square, people in zip(figure.squares, standing, strict=True)
        ]

    for ends in ((start, finish), (BLANK, line("★", "bold good"))):
        for step in (" ▪ ", "▪ ", "▪"):
            row = ends[0] + sum(track(step), BLANK) + ends[1]
            if width_of(row) <= width:
                return [centred(row, width)]
    if view.squeeze == BARE and len(figure.pawns) > 10:
        return []
    # A square's pawns stay together, unless they are more than a row holds.
    pieces: list[Line] = []
    for square in track("▪"):
        pieces += [square] if width_of(square) <= width else [(span,) for span in square]
    return flowed([*pieces, line("★", "bold good")], width, 0)


def board(figure: Board, view: Viewport) -> Block:
    standing: list[People] = [()] * len(figure.squares)
    for pawn in figure.pawns:
        standing[pawn.square] += (pawn.person,)
    if view.squeeze > SNUG:
        return _track(figure, standing, view)
    rows = _winding(figure, standing, view)
    return [*rows, *_legend(figure, view.width)] if view.squeeze == LAVISH else rows
