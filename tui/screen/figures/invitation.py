"""The ways into a room, and its QR code."""

from collections.abc import Callable

import segno

from tui.model.figures import Invitation
from tui.screen.cells import start_of, text_width
from tui.screen.figures.large import half_blocks
from tui.screen.fitting import spaced
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    beside,
    card,
    centred_block,
    fit,
    line,
    paragraph,
    stacked,
    width_of,
)
from tui.screen.viewport import BARE, LAVISH, ROOMY, TIGHT, Viewport

_NARROWEST_WAYS = 34
_QR_MARGIN = 4
"""In modules, as the standard asks."""


def _qr(address: str, border: int, ascii_only: bool) -> Block:
    # Any mask can be scanned, and trying all eight for the best takes several times as long.
    code = segno.make(address, error="l", micro=False, mask=2)
    rows = ["".join(".#"[bool(dark)] for dark in row) for row in code.matrix_iter(border=border)]
    if not ascii_only:
        return tuple(line(row, "qr") for row in half_blocks(rows))
    return tuple(sum((line("  ", "qr dark" if dot == "#" else "qr") for dot in row), BLANK) for row in rows)


def _exactly(text: str, width: int) -> list[Line]:
    """Broken at the edge, with no space lost. A private link breaks before its code, which stays whole."""
    address, mark, code = text.partition("#")
    if mark and max(text_width(address), text_width(mark + code)) <= width < text_width(text):
        return [line(address, "bold"), line(mark + code, "bold")]
    rows = []
    while text:
        row = start_of(text, width) or text[0]
        rows.append(line(row, "bold"))
        text = text[len(row) :]
    return rows


def _ways(figure: Invitation, view: Viewport) -> Block:
    inner = view.width - 2
    column = max((text_width(way.label) for way in figure.ways), default=0) + 2
    in_columns = all(column + text_width(way.text) <= inner for way in figure.ways)
    blocks = []
    for way in figure.ways:
        if in_columns:
            blocks.append([fit(line(way.label, "soft"), column) + line(way.text, "bold")])
        else:
            label = paragraph(way.label, inner, "soft") if view.squeeze < TIGHT or figure.note else []
            blocks.append([*label, *_exactly(way.text, inner)])
    inside = stacked(blocks, view.squeeze == LAVISH and not in_columns)
    note = paragraph(figure.note, view.width, "soft") if figure.note else []
    return [*(card(inside, view.width, "paper", 2 * (view.squeeze <= ROOMY)) if inside else []), *note]


def _code(figure: Invitation, view: Viewport) -> Block:
    # In a window too small for the whole margin, a thin one is better than a code that is cut off.
    return _qr(figure.qr, _QR_MARGIN if view.squeeze < BARE else 1, view.ascii_only)


def around(others: Callable[[int], Block], figure: Invitation, view: Viewport) -> Block:
    """`others`, given a width, go above the ways in. The code goes beside both, or not at all."""
    code = _code(figure, view) if figure.qr else [BLANK]
    size = width_of(code[0])
    left = view.width - size - 2
    if not size or left < _NARROWEST_WAYS:
        return spaced([others(view.width), _ways(figure, view)], 1)
    return beside(
        [spaced([others(left), _ways(figure, view._replace(width=left))], 1), code], [left, size], 2
    )


def invitation(figure: Invitation, view: Viewport) -> Block:
    if not figure.qr or (view.squeeze > LAVISH and not figure.qr_first):
        return _ways(figure, view)
    code = _code(figure, view)
    size = width_of(code[0])
    if size > view.width:
        return _ways(figure, view)
    left = view.width - size - 2
    if left >= _NARROWEST_WAYS:
        ways = _ways(figure, view._replace(width=left, squeeze=LAVISH))
        return beside([[*[BLANK] * ((len(code) - len(ways)) // 2), *ways], code], [left, size], 2)
    return [*centred_block(code, view.width), *(_ways(figure, view) if view.squeeze < BARE else ())]
