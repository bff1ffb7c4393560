"""The choices that no figure holds, as a list."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tui.model.page import Page
from tui.model.people import Person
from tui.screen.cells import text_width
from tui.screen.chips import colour
from tui.screen.keyboard import waits_for_digits
from tui.screen.lines import Block, Line, beside, fit, joined, line, paragraph, space, stacked, width_of
from tui.screen.viewport import BARE, LAVISH, ROOMY, SNUG, TIGHT, Viewport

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
    listed = page.listed_choices()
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
        line(f"[{label}]", "bold on paper", value_id) if ticked else line(f" {label} ", "soft", value_id)
        for value_id, label, ticked in item.values
    )


def _present_value(item: Item, cursor: str) -> Line:
    label = next((label for _, label, ticked in item.values if ticked), "")
    return line(f"‹{label}›" if item.id == cursor else f" {label} ", "bold on paper", item.id)


def _list(listed: tuple[Item, ...], view: Viewport, details: bool) -> list[Block]:
    width, cursor = view.width, view.cursor
    labels = [_lead(item, cursor) + line(item.label, _ink(item, cursor), item.id) for item in listed]
    followed = [label for label, item in zip(labels, listed, strict=True) if item.values or item.detail]
    column = min(width // 2, max(map(width_of, followed), default=0) + 2)
    blocks: list[Block] = []
    for item, label in zip(listed, labels, strict=True):
        rows = paragraph(item.label, width, _ink(item, cursor), _lead(item, cursor), item.id)
        start = fit(label, max(column, width_of(label) + 1))
        if item.values:
            present = _present_value(item, cursor)
            forms = (start + _every_value(item), start + present, label + space(1) + present)
            fitting = [form for form in forms if width_of(form) <= width]
            rows = fitting[:1] or [*rows, space(4) + present]
            start = rows[-1] + space(2)
        if item.detail and (details or item.id == cursor):
            left = width - width_of(start)
            if len(rows) == 1 and (left >= text_width(item.detail) or (left >= 30 and view.squeeze <= ROOMY)):
                rows = paragraph(item.detail, width, "soft", start)
            elif item.id == cursor or view.squeeze <= (ROOMY if item.values else TIGHT):
                rows += paragraph(
                    item.detail, width, "soft", space(column if item.values and width > 70 else 4)
                )
        blocks.append(rows)
    return blocks


@lru_cache(maxsize=256)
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
            each = -(-len(blocks) // count)
            columns = [stacked(blocks[at : at + each]) for at in range(0, len(blocks), each)]
            return beside(columns, [(view.width + 2) // count - 2] * count, 2)
    return stacked(blocks, view.squeeze == LAVISH and len(listed) <= 8)
