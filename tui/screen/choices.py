"""The choices that no figure holds, as a list."""

from tui.screen import tiles
from tui.screen.cells import text_width
from tui.screen.items import Item
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    cut,
    fit,
    in_columns,
    indented,
    joined,
    line,
    paragraph,
    space,
    stacked,
    width_of,
)
from tui.screen.viewport import BARE, LAVISH, ROOMY, SNUG, TIGHT, Viewport

_TILES_FROM = 60
_LEAST_DETAIL = 30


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


def _box(item: Item) -> Line:
    if item.ticked is None:
        return BLANK
    return line("[x] ", "bold good", item.id) if item.ticked else line("[ ] ", "soft", item.id)


def _is_tiled(item: Item, view: Viewport) -> bool:
    return bool(item.tiles) and view.squeeze <= SNUG and view.width >= _TILES_FROM


def _head(item: Item, column: int, view: Viewport) -> list[Line]:
    """Its key and label, and a setting's values: all of them where they fit."""
    lead, ink = item.lead(view.cursor) + _box(item), item.ink(view.cursor)
    rows = paragraph(item.label, view.width, ink, lead, item.id)
    if not item.values:
        return rows
    label, present = lead + line(item.label, ink, item.id), _present_value(item, view.cursor)
    start = fit(label, max(column, width_of(label) + 1))
    if _is_tiled(item, view):
        return tiles.tiles(item, start, view)
    forms = (start + _every_value(item), start + present, label + space(1) + present)
    return [form for form in forms if width_of(form) <= view.width][:1] or [*rows, space(4) + present]


def _describe_settings(settings: list[tuple[Item, list[Line]]], column: int, view: Viewport) -> None:
    """Their details go all in one column, or all under the values. Short of rows, each goes where it can."""
    width = view.width
    aligned = max((width_of(rows[-1]) + 2 for _, rows in settings), default=0)
    all_fit = all(aligned + text_width(item.detail) <= width for item, _ in settings)
    for item, rows in settings:
        size = text_width(item.detail)
        if all_fit:
            rows[-1] = fit(rows[-1], aligned) + line(item.detail, "soft")
        elif view.squeeze > ROOMY and width_of(rows[-1]) + 2 + size <= width:
            rows[-1] = fit(rows[-1], width - size) + line(item.detail, "soft")
        elif view.squeeze <= SNUG or item.id == view.cursor:
            rows += paragraph(item.detail, width, "soft", space(column if column + size <= width else 4))


def _describe(described: list[tuple[Item, list[Line]]], view: Viewport, *, among_settings: bool) -> None:
    """Details line up in a column where they can, and otherwise follow their label or go under it."""
    width = view.width
    ends = [width_of(rows[-1]) + 2 for _, rows in described]
    aligned = max((end for end in ends if end <= width * 2 // 3), default=0)
    left = width - aligned
    sizes = [text_width(item.detail) for item, _ in described]
    # A whole row under the label reads better than two short ones beside it.
    under = view.squeeze <= ROOMY and not among_settings and left < max(sizes, default=0) <= width - 4
    for (item, rows), end, size in zip(described, ends, sizes, strict=True):
        selected = item.id == view.cursor
        if among_settings and item.ticked is not None and not selected:
            # A shelf has one row for each card, and the cursor shows the rest.
            if max(ends) == aligned and (size <= left or left >= _LEAST_DETAIL):
                rows[-1] = fit(rows[-1], aligned) + line(cut(item.detail, left), "soft")
        elif under:
            rows += paragraph(item.detail, width, "soft", space(4))
        elif end <= aligned and (size <= left or (left >= _LEAST_DETAIL and not among_settings)):
            rows[-1:] = paragraph(item.detail, width, "soft", fit(rows[-1], aligned))
        elif end + size <= width:
            rows[-1] = fit(rows[-1], width - size) + line(item.detail, "soft")
        elif selected or (view.squeeze <= TIGHT and not among_settings):
            rows += paragraph(item.detail, width, "soft", space(4))


def _list(listed: tuple[Item, ...], view: Viewport, details: bool) -> list[Block]:
    labels = [text_width(item.label) for item in listed if item.values]
    column = min(view.width // 2, max(labels, default=0) + 6)
    heads = [_head(item, column, view) for item in listed]
    described = [
        (item, rows)
        for item, rows in zip(listed, heads, strict=True)
        if item.detail and (details or item.id == view.cursor) and not _is_tiled(item, view)
    ]
    _describe_settings([one for one in described if one[0].values], column, view)
    _describe([one for one in described if not one[0].values], view, among_settings=bool(labels))
    return list(heads)


def choice_list(listed: tuple[Item, ...], view: Viewport) -> Block:
    if not listed:
        return ()
    if listed[0].people and view.squeeze <= SNUG and view.width >= _TILES_FROM:
        # Someone who has rooms has come for one of them, so the rest is close-set.
        inner = view._replace(width=view.width - 1)
        others = _list(tuple([item for item in listed if not item.people]), inner, details=True)
        return [*tiles.rooms([item for item in listed if item.people], view), *indented(stacked(others), 1)]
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
