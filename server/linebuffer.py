"""From plain mode's bytes to its lines."""

import codecs
from collections.abc import Callable

from rich.cells import cell_len

from engine.text import harmless
from tui.editor import Editor

_MAX_LINE = 2000


class LineBuffer:
    """A line ends with LF, CR or both. `echo` serves a terminal that doesn't echo or erase by itself."""

    def __init__(
        self, deliver: Callable[[str | None], None], echo: Callable[[str], None] | None = None
    ) -> None:
        self._deliver = deliver
        self._echo = echo or (lambda _: None)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._editor = Editor(_MAX_LINE)
        self._after_cr = False
        self._escape = ""

    @property
    def typed(self) -> str:
        return self._editor.text

    def feed(self, data: bytes) -> None:
        for char in self._decoder.decode(data):
            after_cr, self._after_cr = self._after_cr, char == "\r"
            if char in "\r\n":
                self._escape = ""
                if char == "\r" or not after_cr:
                    self._end_line()
            elif char in "\x03\x04":
                self._deliver(None)
            elif char == "\x1b" or self._escape:
                self._skip(char)
            elif char in "\b\x7f\x15":
                before = cell_len(self.typed)
                self._editor.edit("ctrl+u" if char == "\x15" else "backspace")
                self._echo("\b \b" * (before - cell_len(self.typed)))
            else:
                before = len(self.typed)
                self._editor.insert(harmless(char))
                self._echo(self.typed[before:])

    def end(self) -> None:
        if self.typed:
            self._end_line()
        self._deliver(None)

    def _end_line(self) -> None:
        self._echo("\n")
        self._deliver(self.typed)
        self._editor.clear()

    def _skip(self, char: str) -> None:
        """Arrow keys and the like, which would otherwise leave their letters in the line."""
        self._escape += char
        opening = self._escape in ("\x1b", "\x1b[", "\x1bO")
        if not opening and (len(self._escape) == 2 or "@" <= char <= "~" or len(self._escape) > 16):
            self._escape = ""
