"""The app's one screen. It draws whole rows itself, and sends only those that changed.

Stock widgets cost several times the memory and processor time that a small server can give each player.
"""

from functools import lru_cache

from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from tui.lines import Line, width_of
from tui.screen import private, theme

Ink = tuple[str, str, bool]
"""The theme, the depth of colour, and whether to keep to ASCII."""


@lru_cache(maxsize=1024)
def _strip(row: Line, ink: Ink) -> Strip:
    return Strip(theme.segments(row, *ink), width_of(row))


class Canvas(Screen[None]):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Line] = []
        self._strips: list[Strip] = []
        self._ink: Ink = ("dark", "256", False)

    def show(self, rows: list[Line], ink: Ink, *, whole: bool) -> None:
        old, same = self.rows, ink == self._ink and len(rows) == len(self.rows) and not whole
        self.rows, self._ink = rows, ink
        changed = [y for y, row in enumerate(rows) if not same or row != old[y]]
        if not same:
            self._strips = [_strip(row, ink) for row in rows]
        for y in changed if same else ():
            self._strips[y] = _strip(rows[y], ink)
        if changed:
            private.paint_now(self, changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        strips = self._strips
        if strips and (strips[0].cell_length, len(strips)) == crop.size:
            return strips
        # The window has just changed size, and its rows are on their way.
        return [Strip([], crop.width)] * crop.height

    def key_at(self, x: int, y: int) -> str:
        for span in self.rows[y] if 0 <= y < len(self.rows) else ():
            x -= width_of((span,))
            if x < 0:
                return span.key
        return ""
