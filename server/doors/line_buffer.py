"""Plain mode on a terminal: from its bytes to lines, and wiping a secret off it."""

import codecs
from collections.abc import Callable

from rich.cells import cell_len

from tui.editor import Editor

WIPE = "\x1b[H\x1b[2J\x1b[3J"
"""Clears the screen and its scrollback."""
_MAX_LINE = 2000


def can_erase(term: str | None) -> bool:
    """Whether a terminal of this type can take back what it has shown. None stands for no terminal."""
    return term not in (None, "dumb")


class LineBuffer:
    """A line ends with LF, CR or both. `echo` serves a terminal that doesn't echo or erase by itself."""

    def __init__(
        self, deliver: Callable[[str | None], None], echo: Callable[[str], None] | None = None
    ) -> None:
        self._deliver = deliver
        self._echo = echo
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._editor = Editor(_MAX_LINE)
        self._after_cr = False
        self._escape = ""

    @property
    def typed(self) -> str:
        return self._editor.text

    def feed(self, data: bytes) -> None:
        # Echoed in one piece, since every write costs a packet.
        self._show("".join([self._take(char) for char in self._decoder.decode(data)]))

    def clear(self) -> None:
        self._editor.clear()
        self._decoder.reset()
        self._escape = ""

    def end(self) -> None:
        if self.typed:
            self._show(self._end_line())
        self._deliver(None)

    def _show(self, text: str) -> None:
        if self._echo and text:
            self._echo(text)

    def _take(self, char: str) -> str:
        """Applies one typed character, and returns what to echo."""
        after_cr, self._after_cr = self._after_cr, char == "\r"
        before = self.typed
        if char in "\r\n":
            self._escape = ""
            return self._end_line() if char == "\r" or not after_cr else ""
        if char in "\x03\x04":
            self._deliver(None)
        elif char == "\x1b" or self._escape:
            self._skip_escape(char)
        elif char in "\b\x7f\x15":
            self._editor.edit("ctrl+u" if char == "\x15" else "backspace")
            return "\b \b" * cell_len(before[len(self.typed) :])
        else:
            self._editor.insert(char)
        return self.typed[len(before) :]

    def _end_line(self) -> str:
        self._deliver(self.typed)
        self._editor.clear()
        return "\n"

    def _skip_escape(self, char: str) -> None:
        """Arrow keys and the like, which would otherwise leave their letters in the line."""
        self._escape = char if char == "\x1b" else self._escape + char
        opening = self._escape in ("\x1b", "\x1b[", "\x1bO")
        if not opening and (len(self._escape) == 2 or "@" <= char <= "~" or len(self._escape) > 16):
            self._escape = ""
