"""Answers that are turned over one by one."""

from tui.model.figures import Slot, Slots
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
    fit,
    flowed,
    joined,
    laid_on,
    line,
    padded,
    paragraph,
    space,
    stacked,
    width_of,
)
from tui.screen.viewport import BARE, LAVISH, ROOMY, SNUG, Viewport

_LOOKS = {"hidden": ("felt", "?"), "right": ("good", "✓"), "wrong": ("bad", "✗")}
_NARROWEST, _WIDEST = 14, 26


def _face(slot: Slot, width: int) -> list[Line]:
    answer = centred_text(f"{_LOOKS[slot.state][1]} {slot.answer}".strip(), width, "bold")
    people = [centred(row, width) for row in chips(slot.people, width)]
    return [*answer, *centred_text(slot.note, width), *people]


def _tiles(figure: Slots, view: Viewport) -> list[Line]:
    most = max(1, (view.width + 1) // (_NARROWEST + 1))
    count = -(-len(figure.slots) // -(-len(figure.slots) // most))
    width = min(_WIDEST, (view.width + 1) // count - 1)
    rows: list[Line] = []
    for start in range(0, len(figure.slots), count):
        hand = figure.slots[start : start + count]
        faces = [_face(slot, width - 2) for slot in hand]
        height = max(4 if view.squeeze == LAVISH else 2, *map(len, faces))
        tiles = []
        for at, (slot, face) in enumerate(zip(hand, faces, strict=True), start):
            inside = padded([*[BLANK] * ((height - len(face)) // 2), *face], height)
            tile = card(inside, width, _LOOKS[slot.state][0], view.edges)
            if at == view.step:
                # Seen from its side, half way over.
                tile = centred_block(card([BLANK] * height, 4, "paper", view.edges), width)
            tiles.append([centred(chip(slot.person, width), width), *tile])
        rows += centred_block(beside(tiles, [width] * len(tiles), 1), view.width)
    return rows


def _strips(figure: Slots, view: Viewport) -> list[Line]:
    count = 2 if view.width >= 70 and len(figure.slots) > 4 and view.squeeze > SNUG else 1
    width = (view.width + 1) // count - 1
    names = min(width // 3, max(width_of(chip(slot.person)) for slot in figure.slots))
    left = width - names - 1
    strips = []
    for slot in figure.slots:
        ground, sign = _LOOKS[slot.state]
        rows = paragraph(slot.answer, left, "bold", line(f" {sign} ", "bold"))
        for extra in filter(None, (line(slot.note) if slot.note else BLANK, chip_row(slot.people, left - 3))):
            if width_of(rows[-1] + extra) + 2 <= left:
                rows[-1] += space(2) + extra
            elif view.squeeze < BARE:
                rows += paragraph(slot.note, left, "", space(3)) if not extra[0].role else [space(3) + extra]
        face = [laid_on(row, left, ground) for row in rows]
        strips.append(beside([[fit(chip(slot.person, names), names)], face], [names, left], 1))
    each = -(-len(strips) // count)
    return beside([stacked(strips[at : at + each]) for at in range(0, len(strips), each)], [width] * count, 1)


def _tally(figure: Slots, width: int) -> list[Line]:
    right = sum(slot.state == "right" for slot in figure.slots)
    pips = joined(line("●", "good") if at < right else line("○", "soft") for at in range(figure.needs))
    items = [pips] * bool(pips) + (paragraph(figure.line, width, "bold") if figure.line else [])
    return [centred(row, width) for row in flowed(items, width)]


def slots(figure: Slots, view: Viewport) -> Block:
    drawn = (_tiles if view.squeeze <= ROOMY else _strips)(figure, view) if figure.slots else []
    return stacked([drawn, _tally(figure, view.width)], view.squeeze == LAVISH)
