"""Which rows of a long page are in view."""

from collections.abc import Sequence

from tui.screen.lines import Block


class Scrolling:
    def __init__(self) -> None:
        self.top = 0
        self.overflow = 0
        """How many rows were last out of view."""
        self.follow = ""
        """The id of a choice to bring into view."""
        self._height = 1
        self._shown_once = False

    def press(self, key: str) -> None:
        leap = max(1, self._height - 1)
        if key == "space" and self.top >= self.overflow:
            self.top = 0
        else:
            step = {"up": -1, "down": 1, "pageup": -leap}.get(key, leap)
            self.top = max(0, min(self.overflow, self.top + step))

    def show_once(self, found: Sequence[int], height: int) -> None:
        """Brings these rows into view when they first appear. The player may then scroll away."""
        if found and not self._shown_once:
            self.top = min(found[0], max(self.top, found[-1] + 1 - height))
        self._shown_once = bool(found)

    def turn_pages(self, count: int) -> int:
        """Has the keys turn this many pages in place of moving rows, and returns the one that is open."""
        self._height, self.overflow = 1, count - 1
        self.top = min(self.top, self.overflow)
        return self.top

    def window(self, rows: Block, height: int) -> Block:
        self._height, self.overflow = height, max(0, len(rows) - height)
        if self.follow and self.overflow:
            found = [at for at, row in enumerate(rows) if any(span.target == self.follow for span in row)]
            if found:
                self.top = min(found[0], max(self.top, found[-1] + 1 - height))
        self.follow, self.top = "", min(self.top, self.overflow)
        return rows[self.top : self.top + height]
