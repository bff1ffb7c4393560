"""Lines of styled text, and the few ways in which screens put them together.

Text here is only ever text: nothing is parsed as markup.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from tui.screen.cells import start_of, text_width


class Span(NamedTuple):
    text: str
    role: str = ""
    """How it looks, in the theme's words, such as "bold good on paper"."""
    target: str = ""
    """What a click on it does: the id of a choice, or a key in angle brackets."""


Line = tuple[Span, ...]
Block = Sequence[Line]
BLANK: Line = ()

# French sets a space before some punctuation, which must not start a line.
_WORD = re.compile(r"(?:« )?[^ ]+(?: [?!:;»%][^\s\w]*(?= |$))*")


@lru_cache(maxsize=4096)
def line(text: str, role: str = "", target: str = "") -> Line:
    return (Span(text, role, target),)


@lru_cache(maxsize=1024)
def space(width: int, role: str = "") -> Line:
    return (Span(" " * width, role),) if width > 0 else BLANK


@lru_cache(maxsize=4096)
def width_of(spans: Line) -> int:
    return text_width("".join([span.text for span in spans]))


def cut(text: str, width: int) -> str:
    if text_width(text) <= width:
        return text
    return start_of(text, width - 1).rstrip() + "…" if width > 0 else ""


def fit(spans: Line, width: int, role: str = "") -> Line:
    """Exactly this wide: padded, or cut with an ellipsis."""
    spare = width - width_of(spans)
    if spare >= 0:
        return spans + space(spare, role)
    kept: list[Span] = []
    for span in spans:
        size = text_width(span.text)
        if size >= width:
            last = cut(span.text + " ", width)
            return (*kept, span._replace(text=last), *space(width - text_width(last), role))
        kept.append(span)
        width -= size
    return tuple(kept)


def apart(left: Line, right: Line, width: int, role: str = "") -> Line:
    """One at each end of the row."""
    return fit(left, max(0, width - width_of(right)), role) + right


def centred(spans: Line, width: int) -> Line:
    return space((width - width_of(spans)) // 2) + spans


def centred_block(rows: Block, width: int) -> list[Line]:
    """The rows stay aligned with each other."""
    return indented(rows, (width - max(map(width_of, rows), default=0)) // 2)


def indented(rows: Block, margin: int) -> list[Line]:
    start = space(margin)
    return list(map(start.__add__, rows))


@lru_cache(maxsize=4096)
def wrap(text: str, width: int) -> tuple[str, ...]:
    width = max(2, width)
    if text_width(text) <= width:
        return (text,)
    rows = [""]
    for word in _WORD.findall(text):
        joined = f"{rows[-1]} {word}" if rows[-1] else word
        if text_width(joined) <= width:
            rows[-1] = joined
        elif text_width(word) <= width:
            rows.append(word)
        else:
            rows[-1:] = _chopped(joined, width)
    return tuple(rows)


def _chopped(text: str, width: int) -> list[str]:
    rows = []
    while text:
        row = start_of(text, width) or text[0]
        rows.append(row.rstrip())
        text = text[len(row) :].lstrip()
    return rows


def paragraph(text: str, width: int, role: str = "", lead: Line = BLANK, target: str = "") -> list[Line]:
    """Wrapped text, with its later rows indented under the lead."""
    indent = width_of(lead)
    hang = space(indent)
    return [
        (hang if at else lead) + line(row, role, target) for at, row in enumerate(wrap(text, width - indent))
    ]


def run_on(rows: Block, text: str, width: int, role: str = "") -> list[Line]:
    """The text starts on the last of these rows if it can, and hangs under it."""
    left = width - width_of(rows[-1]) - 1
    ends = [word.end() for word in _WORD.finditer(text) if text_width(text[: word.end()]) <= left]
    start = text[: max(ends, default=0)]
    rest = text[len(start) :].strip()
    last = rows[-1] + line(f" {start}", role) if start else rows[-1]
    return [*rows[:-1], last, *(paragraph(rest, width, role, space(2)) if rest else ())]


def centred_text(text: str, width: int, role: str = "") -> list[Line]:
    return [centred(line(row, role), width) for row in wrap(text, width)] if text else []


def flowed(items: Iterable[Line], width: int, gap: int = 2) -> list[Line]:
    """As many to a row as fit."""
    rows: list[Line] = []
    used = 0
    for item in items:
        size = width_of(item)
        if rows and used + gap + size <= width:
            rows[-1] += space(gap) + item
            used += gap + size
        else:
            rows.append(item)
            used = size
    return rows


def joined(items: Iterable[Line], gap: int = 1) -> Line:
    row = BLANK
    for item in items:
        row += space(gap) + item if row else item
    return row


def beside(blocks: Sequence[Block], widths: Sequence[int], gap: int = 0) -> list[Line]:
    """Side by side, each at its own width."""
    return [
        joined([fit(part, width) for part, width in zip(parts, widths, strict=False)], gap)
        for parts in zip_longest(*blocks, fillvalue=BLANK)
    ]


def stacked(blocks: Iterable[Block], gap: int = 0) -> list[Line]:
    rows: list[Line] = []
    for block in blocks:
        rows += [*[BLANK] * gap, *block] if rows and block else block
    return rows


def in_columns(blocks: Sequence[Block], count: int, width: int, gap: int = 0) -> list[Line]:
    """To be read downwards. Each column is this wide, and the gap is between the blocks in it."""
    each = max(1, -(-len(blocks) // count))
    columns = [stacked(blocks[at : at + each], gap) for at in range(0, len(blocks), each)]
    return beside(columns, [width] * count, 1)


def padded(rows: Block, height: int) -> list[Line]:
    """Exactly this high."""
    return [*rows, *[BLANK] * (height - len(rows))][: max(0, height)]


@lru_cache(maxsize=2048)
def laid_on(spans: Line, width: int, ground: str, target: str = "") -> Line:
    """On a background of one colour, this wide. A span that has its own background keeps it."""
    return tuple(
        [
            Span(text, role if " on " in f" {role}" else f"{role} on {ground}".lstrip(), own or target)
            for text, role, own in fit(spans, width)
        ]
    )


def card(inside: Block, width: int, ground: str, edges: int = 2, target: str = "") -> list[Line]:
    """What is inside has `width - 2` columns. `edges` counts its half rows: below, then above."""
    rows = [laid_on(space(1) + fit(row, width - 2), width, ground, target) for row in inside]
    top = [line("▄" * width, f"edge {ground}", target)] if edges > 1 else []
    bottom = [line("▀" * width, f"edge {ground}", target)] if edges else []
    return [*top, *rows, *bottom]
