"""Just enough of a terminal to read Parlour's rows. A real emulator is too slow for 500 clients."""

import codecs
import re
from functools import cache

from tui.languages.words import catalogue

WIDTH, HEIGHT = 100, 30
_MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
_IGNORED = re.compile(r"\x1b\[[\d;?<>=$]*[A-GI-Za-z]|[\r\n\a]")
_UNFINISHED = re.compile(r"\x1b(\[[\d;?<>=$]*)?")


@cache
def phrase(key):
    """A pattern for a text of the catalogue, so that rewording breaks nothing. Parameters are groups."""
    fixed = re.split(r"\{\w+\}", " ".join(catalogue("en")[key].split()))
    return re.compile(r"(\S+)".join(map(re.escape, fixed)))


def flat(rows):
    """As one line, so that a text is found wherever it wraps."""
    return " ".join(" ".join(rows).split())


class Screen:
    def __init__(self):
        self.rows = [""] * HEIGHT
        self.writes = 0
        """How often something was written under the top row, where the clock ticks."""
        self._x = self._y = 0
        self._held = ""
        self._decode = codecs.getincrementaldecoder("utf-8")().decode

    def feed(self, data):
        text, self._held = self._held + self._decode(data), ""
        if (at := text.rfind("\x1b")) >= 0 and _UNFINISHED.fullmatch(text, at):
            text, self._held = text[:at], text[at:]
        first, *rest = _MOVE.split(_IGNORED.sub("", text))
        self._write(first)
        for y, x, written in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            self._x, self._y = int(x) - 1, int(y) - 1
            self._write(written)

    def _write(self, text):
        row, start = self.rows[self._y], self._x
        self._x += len(text)
        self.rows[self._y] = row[:start].ljust(start) + text + row[self._x :]
        self.writes += bool(text and self._y)

    def shows(self, key):
        return phrase(key).search(flat(self.rows))
