"""Answers that are turned over one by one."""

from collections.abc import Sequence

from tui.model.figures import Slot, Slots
from tui.screen.cells import text_width
from tui.screen.chips import chip, chip_row, chips
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    beside,
    card,
    centred,
    centred_block,
    centred_text,
    flowed,
    in_columns,
    joined,
    laid_on,
    line,
    padded,
    paragraph,
    run_on,
    space,
    stacked,
    width_of,
    wrap,
)
from tui.screen.viewport import BARE, LAVISH, SNUG, TIGHT, Viewport

_LOOKS = {"hidden": ("felt", "?"), "right": ("good", "✓"), "wrong": ("bad", "✗")}
_NARROWEST, _WIDEST = 14, 26
_USUAL_TEXT = 108


def _verdict(slot: Slot, width: int) -> list[Line]:
    people = [centred(row, width) for row in chips(slot.people, width)]
    return [*centred_text(f"{_LOOKS[slot.state][1]} {slot.note}".strip(), width), *people]


def _tile(slot: Slot, width: int, answer_rows: int, height: int, edges: int) -> list[Line]:
    """The answer is on paper, and under it the guess is in the colour of its fate."""
    ground, sign = _LOOKS[slot.state]
    if slot.state == "hidden":
        back = [*[BLANK] * ((height - 1) // 2), *centred_text(sign, width - 2, "bold")]
        return card(padded(back, height), width, ground, edges)
    answer = padded(centred_text(slot.answer, width - 2, "bold"), answer_rows)
    return [
        *[line("▄" * width, "edge paper")] * (edges > 1),
        *card(answer, width, "paper", 0),
        *card(padded(_verdict(slot, width - 2), height - answer_rows), width, ground, min(1, edges)),
    ]


def _tiles(figure: Slots, view: Viewport) -> list[Line]:
    most = max(1, (view.width + 1) // (_NARROWEST + 1))
    count = -(-len(figure.slots) // -(-len(figure.slots) // most))
    width = min(_WIDEST, (view.width + 1) // count - 1)
    rows: list[Line] = []
    for start in range(0, len(figure.slots), count):
        hand = figure.slots[start : start + count]
        answer_rows = max(len(wrap(slot.answer, width - 2)) for slot in hand)
        verdict_rows = max(len(_verdict(slot, width - 2)) for slot in hand)
        # High enough for most answers, so that the tiles keep their size as they turn.
        height = max(_USUAL_TEXT // (width - 2), 3, answer_rows + verdict_rows)
        tiles = []
        for at, slot in enumerate(hand, start):
            tile = _tile(slot, width, answer_rows, height, view.edges)
            if at == view.step:
                # Seen from its side, half way over.
                tile = centred_block(card([BLANK] * height, 4, "paper", view.edges), width)
            tiles.append([centred(chip(slot.person, width), width), *tile])
        rows += centred_block(beside(tiles, [width] * len(tiles), 1), view.width)
    return rows


def _strip(slot: Slot, width: int, noted: bool) -> list[Line]:
    """Unless it is `noted`, the guess shows only if it needs no row of its own."""
    ground, sign = _LOOKS[slot.state]
    ground, ink = ("felt", "bold bad") if slot.state == "wrong" else (ground, "bold")
    rows = paragraph(slot.answer, width, "bold", line(f" {sign} ", ink))
    if slot.note and (noted or width_of(rows[-1]) + text_width(slot.note) < width):
        rows = run_on(rows, slot.note, width, "soft")
    if people := chip_row(slot.people, width - 3):
        fits = width_of(rows[-1] + people) < width
        rows[-1:] = [rows[-1] + space(1) + people] if fits else [rows[-1], space(3) + people]
    return [laid_on(row, width, ground) for row in rows]


def _columns(figure: Slots, total: int, count: int, noted: Sequence[Slot]) -> list[Line]:
    width = (total + 1) // count - 1
    names = min(width // 4, max(width_of(chip(slot.person)) for slot in figure.slots))
    left = width - names - 1
    strips = [
        beside([[chip_row((slot.person,), names)], _strip(slot, left, slot in noted)], [names, left], 1)
        for slot in figure.slots
    ]
    return in_columns(strips, count, width)


def _strips(figure: Slots, view: Viewport, one_row: bool) -> list[Line]:
    turned = [slot for slot in figure.slots if slot.state != "hidden"]
    if view.squeeze < BARE:
        # With no room for every guess, the one just turned over still has its moment.
        latest_only = view.squeeze == TIGHT and not one_row
        return _columns(figure, view.width, 1, turned[-1:] if latest_only else turned)
    if view.width >= 70 and len(figure.slots) > 5:
        rows = _columns(figure, view.width, 2, ())
        if len(rows) < len(figure.slots):
            return rows
    return _columns(figure, view.width, 1, ())


def _tally(figure: Slots, width: int) -> list[Line]:
    pips = joined(line("●", "good") if at < figure.right else line("○", "soft") for at in range(figure.needs))
    items = [pips] * bool(pips) + (paragraph(figure.line, width, "bold") if figure.line else [])
    return [centred(row, width) for row in flowed(items, width)]


def slots(figure: Slots, view: Viewport) -> Block:
    one_row = len(figure.slots) * (_NARROWEST + 1) <= view.width + 1
    tiles = view.squeeze == LAVISH or (view.squeeze <= SNUG and one_row)
    drawn: list[Line] = []
    if figure.slots:
        drawn = _tiles(figure, view) if tiles else _strips(figure, view, one_row)
    return stacked([drawn, _tally(figure, view.width)], view.squeeze == LAVISH)
