"""The choices that are drawn as cards where there is room: a person's rooms, and a setting's tiles."""

from tui.screen.cells import text_width
from tui.screen.chips import colour
from tui.screen.items import Item
from tui.screen.lines import (
    BLANK,
    Line,
    apart,
    beside,
    card,
    fit,
    flowed,
    laid_on,
    line,
    paragraph,
    space,
    width_of,
)
from tui.screen.viewport import Viewport

_MOST_FACES = 8


def _room(item: Item, view: Viewport) -> list[Line]:
    width, lead = view.width - 2, item.lead(view.cursor)
    badge = line(f" {item.badge} ", "bold on accent") if item.badge else BLANK
    name = paragraph(item.label, width - width_of(badge) - 1, item.ink(view.cursor) or "bold", lead)
    faces = sum((line(f" {one.letters} ", f"bold on {colour(one)}") for one in item.people[:_MOST_FACES]), ())
    name[-1] = flowed([name[-1], faces], width - width_of(badge) - 1)[0]
    name[0] = apart(name[0], badge, width)
    rest = item.detail.removeprefix(item.badge).removeprefix(" · ")
    return [*name, *(paragraph(rest, width, "soft", space(width_of(lead))) if rest else ())]


def rooms(listed: list[Item], view: Viewport) -> list[Line]:
    rows: list[Line] = []
    for item in listed:
        rows += card(_room(item, view), view.width, "felt", 1 if rows else view.edges, item.id)
    return rows


def tiles(item: Item, start: Line, view: Viewport) -> list[Line]:
    """A strip for each value, after the setting's key and label. The present one is on paper."""
    width = view.width - width_of(start)
    column = max(text_width(label) for _, label, _ in item.values) + 3
    strips: list[Line] = []
    for (value_id, label, ticked), detail in zip(item.values, item.tiles, strict=True):
        name = fit(line(f"[{label}]" if ticked else f" {label}", "bold"), column)
        rows = paragraph(detail, width, "soft", name)
        strips += [laid_on(row, width, "paper" if ticked else "felt", value_id) for row in rows]
    return beside([[start], strips], [width_of(start), width])
