"""Drawing a page's choices."""

from collections.abc import Sequence

from rich.cells import cell_len

from tui.model.page import Choice
from tui.screen.lines import BLANK, Line, Span, fit, line, paragraph, width_of

_TICKS = {None: "", True: "[x] ", False: "[ ] "}


def key_name(key: str) -> str:
    """The tenth choice is on the 0 key, and later ones are reached with the arrows."""
    return "0" if key == "10" else "·" if key.isdigit() and len(key) > 1 else key


def lead(key: str, cursor: str) -> Line:
    return (Span("▸" if key == cursor else " ", "accent", key), Span(f"{key_name(key)} ", "key", key))


def choice_line(choice: Choice, cursor: str) -> Line:
    role = "selected" if choice.key == cursor else ""
    return lead(choice.key, cursor) + line(_TICKS[choice.ticked] + choice.label, role, choice.key)


def choice_list(choices: Sequence[Choice], cursor: str, width: int, *, keys: bool = True) -> list[Line]:
    """Details go in a column of their own where they fit, and otherwise under their label."""
    detailed = [choice for choice in choices if choice.detail]
    column = max((width_of(choice_line(choice, "")) for choice in detailed), default=0) + 2
    roomy = column + min(30, max((cell_len(choice.detail) for choice in detailed), default=0)) <= width
    rows: list[Line] = []
    for choice in choices:
        start = lead(choice.key, cursor) if keys else line(" ")
        role = "selected" if choice.key == cursor else ""
        label = paragraph(_TICKS[choice.ticked] + choice.label, width, role, start, choice.key)
        if choice.detail and roomy:
            rows += paragraph(choice.detail, width, "dim", fit(label[0], column))
        else:
            rows += label + (paragraph(choice.detail, width, "dim", line("     ")) if choice.detail else [])
    return rows or [BLANK]
