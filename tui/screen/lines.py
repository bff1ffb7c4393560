"""Lines of styled text, and the few ways in which screens put them together.

Text here is only ever text: nothing is parsed as markup. A role names a style in the theme.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size


class Span(NamedTuple):
    text: str
    role: str = ""
    key: str = ""
    """What a click on it presses."""


Line = tuple[Span, ...]
Block = Sequence[Line]
BLANK: Line = ()

# French sets a space before some punctuation, which must not start a line.
_WORD = re.compile(r"(?:« )?\S+(?: [?!:;»%][^\s\w]*(?= |$))*")


@lru_cache(maxsize=2048)
def line(text: str, role: str = "", key: str = "") -> Line:
    return (Span(text, role, key),)


def width_of(spans: Line) -> int:
    return sum([cell_len(span.text) for span in spans])


def cut(text: str, width: int) -> str:
    return (
        text
        if cell_len(text) <= width
        else set_cell_size(text, max(0, width - 1)).rstrip() + "…" * (width > 0)
    )


@lru_cache(maxsize=2048)
def fit(spans: Line, width: int, role: str = "") -> Line:
    """Exactly this wide: padded, or cut with an ellipsis."""
    spare = width - width_of(spans)
    if spare >= 0:
        return (*spans, Span(" " * spare, role)) if spare else spans
    kept: list[Span] = []
    for span in spans:
        size = cell_len(span.text)
        if size >= width:
            return fit(
                (*kept, span._replace(text=cut(span.text + " ", width))), width_of(tuple(kept)) + width, role
            )
        kept.append(span)
        width -= size
    return tuple(kept)


def apart(left: Line, right: Line, width: int, role: str = "") -> Line:
    return fit(left, max(0, width - width_of(right)), role) + right


def centred(spans: Line, width: int) -> Line:
    return line(" " * max(0, (width - width_of(spans)) // 2)) + spans


@lru_cache(maxsize=1024)
def wrap(text: str, width: int) -> tuple[str, ...]:
    width = max(2, width)
    if cell_len(text) <= width:
        return (text,)
    rows = [""]
    for word in _WORD.findall(text):
        joined = f"{rows[-1]} {word}" if rows[-1] else word
        if cell_len(joined) <= width:
            rows[-1] = joined
        elif cell_len(word) <= width:
            rows.append(word)
        else:
            rows[-1:] = [row.strip() for row in chop_cells(joined, width)]
    return tuple(rows)


def paragraph(text: str, width: int, role: str = "", lead: Line = BLANK, key: str = "") -> list[Line]:
    """Wrapped text, with its later rows indented under the lead."""
    indent = width_of(lead)
    hang = line(" " * indent) if indent else BLANK
    return [
        (hang if at else lead) + line(row, role, key) for at, row in enumerate(wrap(text, width - indent))
    ]


def flowed(items: Iterable[Line], width: int, gap: int = 2) -> list[Line]:
    """As many to a row as fit."""
    rows: list[Line] = []
    used = 0
    for item in items:
        size = width_of(item)
        if rows and used + gap + size <= width:
            rows[-1] += line(" " * gap) + item
            used += gap + size
        else:
            rows.append(item)
            used = size
    return rows


def columns(cells: Sequence[Line], width: int, rows: int) -> list[Line]:
    """In as few columns as keep within `rows`, but never so many that a cell is cut. Read downwards."""
    if not cells:
        return []
    most = max(1, (width + 1) // (max(map(width_of, cells)) + 1))
    count = min(most, -(-len(cells) // max(1, rows)))
    height = -(-len(cells) // count)
    each = (width + 1) // count
    return [
        sum((fit(cell, each) for cell in row[:-1]), BLANK) + row[-1]
        for row in (cells[at::height] for at in range(height))
    ]


@lru_cache(maxsize=256)
def box(
    inside: tuple[Line, ...],
    width: int,
    height: int,
    title: Line = BLANK,
    foot: Line = BLANK,
    role: str = "border",
    heavy: bool = False,
    key: str = "",
) -> tuple[Line, ...]:
    """What is inside has `width - 4` columns."""
    top_left, top_right, bottom_left, bottom_right, flat, upright = "┏┓┗┛━┃" if heavy else "╭╮╰╯─│"

    def edge(left: str, label: Line, right: str) -> Line:
        if not label:
            return line(left + flat * (width - 2) + right, role)
        size = min(width_of(label), width - 4)
        return line(f"{left} ", role) + fit(label, size) + line(f" {flat * (width - 4 - size)}{right}", role)

    rows = [*inside, *[BLANK] * height][: height - 2]
    left, right = line(f"{upright} ", role), line(f" {upright}", role)
    framed = (
        edge(top_left, title, top_right),
        *(left + fit(row, width - 4) + right for row in rows),
        edge(bottom_left, foot, bottom_right),
    )
    return tuple(tuple(span._replace(key=key) for span in row) for row in framed) if key else framed


def beside(*blocks: Block) -> list[Line]:
    """Blocks of one height, each already of its own width."""
    return [sum(rows, BLANK) for rows in zip(*blocks, strict=True)]


def spaced(blocks: Iterable[Block], height: int) -> list[Line]:
    """One under another, with a blank line between them for as long as there is room."""
    filled = [block for block in blocks if block]
    spare = height - sum(map(len, filled))
    rows: list[Line] = []
    for at, block in enumerate(filled):
        rows += [BLANK, *block] if 0 < at <= spare else block
    return rows


def first_that_fits(layouts: Iterable[Block], height: int) -> Block:
    """The layouts go from the roomiest to the densest. If none fits, the last one scrolls."""
    layout: Block = ()
    for layout in layouts:
        if len(layout) <= height:
            break
    return layout
