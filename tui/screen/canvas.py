"""The app's one screen. It draws whole rows itself, and sends only those that changed.

Stock widgets, and Textual's round of messages for each refresh, cost several times the memory and
processor time that a small server can give each player.
"""

from collections.abc import Callable
from functools import lru_cache

from rich.color import ColorSystem
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from tui.screen import theme
from tui.screen.lines import Line, width_of

Ink = tuple[str, str, bool]
"""The theme, the depth of colour, and whether to keep to ASCII."""


@lru_cache(maxsize=512)
def _codes(row: Line, ink: Ink) -> str:
    return "".join(
        style.render(text, color_system=ColorSystem.TRUECOLOR) if style else text
        for text, style, _ in theme.segments(row, *ink)
    )


class Canvas(Screen[None]):
    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__()
        self.rows: list[Line] = []
        self.ink: Ink = ("dark", "256", False)
        self._write = write

    def show(self, rows: list[Line], ink: Ink, *, whole: bool) -> None:
        old, same = self.rows, ink == self.ink and len(rows) == len(self.rows) and not whole
        self.rows, self.ink = rows, ink
        changed = [
            f"\x1b[{y + 1};1H{_codes(row, ink)}" for y, row in enumerate(rows) if not same or row != old[y]
        ]
        if changed:
            self._write("".join(changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """For when Textual repaints by itself, as after a layout."""
        if self.rows and (width_of(self.rows[0]), len(self.rows)) == crop.size:
            return [Strip(theme.segments(row, *self.ink), crop.width) for row in self.rows]
        # The window has just changed size, and its rows are on their way.
        return [Strip([], crop.width)] * crop.height

    def update_pointer_shape(self) -> None:
        """Textual's code for it prints junk on some terminals."""

    def key_at(self, x: int, y: int) -> str:
        for span in self.rows[y] if 0 <= y < len(self.rows) else ():
            x -= width_of((span,))
            if x < 0:
                return span.key
        return ""
