"""The choices that no figure holds, as a list."""

from collections.abc import Mapping
from typing import NamedTuple

from tui.model.page import Page
from tui.model.people import Person
from tui.screen.cells import text_width
from tui.screen.chips import colour
from tui.screen.hints import lone_choice
from tui.screen.keyboard import waits_for_digits
from tui.screen.lines import Block, Line, fit, in_columns, joined, line, paragraph, space, stacked, width_of
from tui.screen.viewport import BARE, LAVISH, SNUG, TIGHT, Viewport

_TICKS = {None: "", True: "[x] ", False: "[ ] "}


class Item(NamedTuple):
    """What shows of a choice."""

    id: str
    key: str
    label: str
    detail: str
    main: bool
    person: Person | None
    values: tuple[tuple[str, str, bool], ...]
    """Each one's id and label, and whether it is the present one."""


def items(page: Page, keys: Mapping[str, str]) -> tuple[Item, ...]:
    listed = [] if lone_choice(page, keys) else page.listed_choices()
    two_digits = bool(listed) and waits_for_digits(page)

    def key_name(key: str) -> str:
        if two_digits:
            return key.rjust(2)
        return "0" if key == "10" else key if len(key) == 1 or page.scale else "·"

    return tuple(
        Item(
            choice.id,
            key_name(keys.get(choice.id, "·")),
            _TICKS[choice.ticked] + choice.label,
            choice.detail,
            choice.main,
            choice.person,
            tuple([(value.id, value.label, bool(value.ticked)) for value in choice.values]),
        )
        for choice in listed
    )


def _lead(item: Item, cursor: str) -> Line:
    selected = item.id == cursor
    cap = line(f" {item.key} ", "bold on accent" if item.main or selected else "bold on key", item.id)
    return cap + line("▸" if selected else " ", "bold accent", item.id)


def _ink(item: Item, cursor: str) -> str:
    if item.id == cursor:
        return "bold accent"
    return f"bold {colour(item.person)}" if item.person else "bold" if item.main else ""


def _every_value(item: Item) -> Line:
    return joined(
        line(f"[{label}]", "bold on paper", value_id)
        if ticked
        else line(f" {label} ", "soft on felt", value_id)
        for value_id, label, ticked in item.values
    )


def _present_value(item: Item, cursor: str) -> Line:
    label = next((label for _, label, ticked in item.values if ticked), "")
    return line(f"‹{label}›" if item.id == cursor else f"[{label}]", "bold on paper", item.id)


def _head(item: Item, column: int, view: Viewport) -> list[Line]:
    """Its key and label, and a setting's values: all of them where they fit."""
    lead, ink = _lead(item, view.cursor), _ink(item, view.cursor)
    rows = paragraph(item.label, view.width, ink, lead, item.id)
    if not item.values:
        return rows
    label, present = lead + line(item.label, ink, item.id), _present_value(item, view.cursor)
    start = fit(label, max(column, width_of(label) + 1))
    forms = (start + _every_value(item), start + present, label + space(1) + present)
    return [form for form in forms if width_of(form) <= view.width][:1] or [*rows, space(4) + present]


def _list(listed: tuple[Item, ...], view: Viewport, details: bool) -> list[Block]:
    """Details line up in a column where they can, and otherwise follow their label or go under it."""
    width = view.width
    column = min(width // 2, max((text_width(item.label) for item in listed if item.values), default=0) + 6)
    heads = [_head(item, column, view) for item in listed]
    described = (head for head, item in zip(heads, listed, strict=True) if item.detail and not item.values)
    ends = [width_of(head[-1]) + 2 for head in described]
    # Settings' values make a ragged edge, so their details keep to the right.
    ragged = any(item.values for item in listed)
    aligned = max((end for end in ends if end <= width * 2 // 3), default=0)
    for item, rows in zip(listed, heads, strict=True):
        if not item.detail or not (details or item.id == view.cursor):
            continue
        size, end = text_width(item.detail), width_of(rows[-1]) + 2
        wraps = not ragged and width - aligned >= 30
        if not item.values and end <= aligned and (aligned + size <= width or wraps):
            rows[-1:] = paragraph(item.detail, width, "soft", fit(rows[-1], aligned))
        elif end + size <= width:
            rows[-1] = fit(rows[-1], width - size) + line(item.detail, "soft")
        elif item.id == view.cursor or (
            view.squeeze <= SNUG if item.values else view.squeeze <= TIGHT and not ragged
        ):
            rows += paragraph(item.detail, width, "soft", space(4))
    return list(heads)


def choice_list(listed: tuple[Item, ...], view: Viewport) -> Block:
    if not listed:
        return ()
    blocks = _list(listed, view, details=True)
    if view.squeeze >= SNUG and len(listed) > 4:
        widest = max(width_of(row) for block in blocks for row in block)
        count = min((view.width + 2) // (widest + 2), -(-len(listed) // (3 if view.squeeze == BARE else 4)))
        if count < 2 and view.squeeze >= TIGHT and view.width >= 70 and any(item.values for item in listed):
            count = 2
            blocks = _list(listed, view._replace(width=view.width // 2 - 1), details=False)
        if count > 1:
            return in_columns(blocks, count, (view.width + 1) // count - 1)
    return stacked(
        blocks, view.squeeze == LAVISH and len(listed) <= 8 and any(item.detail for item in listed)
    )
