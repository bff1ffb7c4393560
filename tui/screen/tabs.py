"""The row of keys for the room's parts, or for the ways to look at one page, under the header."""

from collections.abc import Iterator, Sequence

from tui.model.page import Choice, Page
from tui.screen.keyboard import Keyboard
from tui.screen.lines import Block, Line, cut, joined, line, space, width_of

TAB_LOOKS = ("tab", "row")


def _tab(choice: Choice, key: str, label: str, *, padded: bool) -> Line:
    cap = line(f" {key} " if padded else key, "bold on key", choice.id) if key else ()
    if choice.ticked:
        return cap + line(f"[{label}]", "bold on paper", choice.id)
    return cap + line(f" {label} ", "soft", choice.id)


def _forms(tabs: Sequence[tuple[Choice, str]], width: int) -> Iterator[Line]:
    """From the roomiest to the shortest."""
    yield joined([_tab(tab, key, tab.label, padded=True) for tab, key in tabs], 2)
    for size in range(width, 0, -1):
        yield joined([_tab(tab, key, cut(tab.label, size), padded=False) for tab, key in tabs])


def tab_row(keyboard: Keyboard, page: Page, width: int) -> Block:
    """No row at all on a page that has no tabs."""
    tabs = [choice for choice in page.commands if choice.look in TAB_LOOKS]
    if not tabs:
        return ()
    # While text is being typed, a letter goes into it, and only a click opens a tab.
    keys = {} if keyboard.typing_in(page) else keyboard.keys
    for row in _forms([(tab, keys.get(tab.id, "")) for tab in tabs], width):
        if width_of(row) < width:
            break
    return [space(1) + row]
