"""What a terminal shows, and the codes that redraw only the spans that have changed or moved.

People at one table mostly see the same rows change in the same way, so that work is shared between them.
"""

from functools import cache, lru_cache

from tui.screen import theme
from tui.screen.cells import as_ascii, text_width, uncertain
from tui.screen.lines import Block, Line, Span, fit
from tui.screen.theme import Palette

_Placed = tuple[int, str, str, int, bool]
"""A span on the screen: its column, text, role and width, and whether terminals disagree on that width."""

_Shown = tuple[frozenset[_Placed], int]
"""A row on the screen: its spans, and the column from which it is blank."""


@cache
def _change_pen(palette: Palette, old_role: str | None, role: str) -> str:
    return theme.change(None if old_role is None else palette.pen(old_role), palette.pen(role))


@cache
def _blanks_look_alike(palette: Palette, role: str, other: str) -> bool:
    first, second = palette.pen(role), palette.pen(other)
    return first.ground == second.ground and set(first.effects) ^ set(second.effects) <= {theme.BOLD}


def _beyond_ascii(span: Span, x: int, palette: Palette) -> _Placed:
    text, role = span.text, span.role
    if role.startswith("edge"):
        text = palette.edge(text, role)
    elif palette.ascii_only:
        text = as_ascii(text)
    elif uncertain(text):
        return x, text, role, text_width(text), True
    return x, text, role, len(text), False


def _place(row: Line, width: int, palette: Palette) -> tuple[list[_Placed], int]:
    """Its spans, and the column after the last."""
    placed, x = [], 0
    for span in row:
        if text := span.text:
            one = (
                (x, text, span.role, len(text), False) if text.isascii() else _beyond_ascii(span, x, palette)
            )
            placed.append(one)
            x += one[3]
    return (placed, x) if x <= width else _place(fit(row, width), width, palette)


@lru_cache(maxsize=1024)
def _patch(y: int, old: _Shown, row: Line, width: int, palette: Palette) -> tuple[_Shown, str, str, str]:
    """What the row then shows, the role that its codes start in, the codes, and the role that they end in."""
    old_spans, old_end = old
    spans, end = _place(row, width, palette)
    changed = [one for one in spans if one not in old_spans]
    if end < old_end:
        changed.append((end, " " * (old_end - end), "", old_end - end, False))
    codes, cursor = "", None
    first_role = pen = changed[0][2] if changed else ""
    for x, text, role, size, is_uncertain in changed:
        if x != cursor:
            codes += f"\x1b[{y + 1};{x + 1}H"
        if role != pen and not (text.isspace() and _blanks_look_alike(palette, pen, role)):
            codes += _change_pen(palette, pen, role)
            pen = role
        if is_uncertain:
            # It may fill only some of its cells, so all are cleared first, and the next span is moved to.
            codes, cursor = f"{codes}{' ' * size}\x1b[{y + 1};{x + 1}H{text}", None
        else:
            codes, cursor = codes + text, x + size
    return (frozenset(spans), end), first_role, codes, pen


class Canvas:
    def __init__(self) -> None:
        self.rows: list[Line] = []
        self.palette = theme.palette("dark", "256", False)
        self.width = 0
        self._shown: list[_Shown] = []
        self._role: str | None = None
        """The one that the terminal is set to write in, if that is known."""

    def show(self, rows: Block, width: int, palette: Palette, *, whole: bool = False) -> str:
        """The codes to send. `whole` is for a terminal that may show anything by now."""
        if whole or palette is not self.palette or (width, len(rows)) != (self.width, len(self.rows)):
            self.rows, self.width, self.palette = list(rows), width, palette
            self._shown, self._role = [(frozenset(), width)] * len(rows), None
            return "".join([self.show_row(y, row) for y, row in enumerate(rows)])
        shown = self.rows
        return "".join([self.show_row(y, row) for y, row in enumerate(rows) if row != shown[y]])

    def show_row(self, y: int, row: Line) -> str:
        self._shown[y], first_role, codes, last_role = _patch(
            y, self._shown[y], row, self.width, self.palette
        )
        self.rows[y] = row
        if codes:
            codes, self._role = _change_pen(self.palette, self._role, first_role) + codes, last_role
        return codes

    def target_at(self, x: int, y: int) -> str:
        """What a click on this cell does."""
        for span in self.rows[y] if 0 <= y < len(self.rows) else ():
            x -= text_width(span.text)
            if x < 0:
                return span.target
        return ""
