"""The line of everything in a valid TOML document, which tomli doesn't keep."""

import re
from collections.abc import Iterator
from functools import cache

import tomli

from decks.format.syntax import STRING
from decks.source.report import Report, SourceLocation, Trail

_TOKEN = re.compile(rf"{STRING}|#.*|[\[\]{{}}=,.\n]|[^\s\[\]{{}}=,.#\"']+")


def locate(text: str, report: Report) -> SourceLocation:
    """The top of a document. A sound one never pays for line numbers."""
    numbers = cache(lambda: LineNumbers(text))
    return SourceLocation(report, lambda trail: numbers().of(trail))


class LineNumbers:
    """Scans the document once, however many lines are then asked for."""

    def __init__(self, text: str) -> None:
        self._lines: dict[Trail, int] = {}
        self._last_block: dict[Trail, int] = {}
        self._line = 1
        self._tokens = self._scan(text)
        table: Trail = ()
        for token in self._tokens:
            if token == "[":
                table = self._heading()
            elif token != "\n":
                self._pair(table, token)

    def of(self, trail: Trail) -> int:
        """The line of this value, or else of the nearest that holds it."""
        while trail and trail not in self._lines:
            trail = trail[:-1]
        return self._lines.get(trail, 1)

    def _scan(self, text: str) -> Iterator[str]:
        for match in _TOKEN.finditer(text):
            token = match[0]
            if token[0] != "#":
                yield token
                self._line += token.count("\n")

    def _next(self) -> str:
        return next(self._tokens, "")

    def _mark(self, trail: Trail) -> Trail:
        self._lines.setdefault(trail, self._line)
        return trail

    def _key(self, token: str) -> list[str]:
        """The parts of a dotted key. Also consumes the = or ] after it."""
        parts = [_unquote(token)]
        while self._next() == ".":
            parts.append(_unquote(self._next()))
        return parts

    def _heading(self) -> Trail:
        token = self._next()
        is_block = token == "["
        *parents, last = self._key(self._next() if is_block else token)
        trail: Trail = ()
        for part in parents:
            trail = self._mark((*trail, part))
            if trail in self._last_block:
                trail = (*trail, self._last_block[trail])
        trail = self._mark((*trail, last))
        if not is_block:
            return trail
        self._next()
        self._last_block[trail] = self._last_block.get(trail, -1) + 1
        return self._mark((*trail, self._last_block[trail]))

    def _pair(self, trail: Trail, token: str) -> str:
        for part in self._key(token):
            trail = self._mark((*trail, part))
        return self._value(trail, self._next())

    def _value(self, trail: Trail, token: str) -> str:
        """Consume the value that starts with this token, and return the token after it."""
        if token not in ("[", "{"):
            while token not in (",", "]", "}", "\n", ""):
                token = self._next()
            return token
        is_array, index = token == "[", 0
        token = self._next()
        while token not in ("]", "}", ""):
            if token in (",", "\n"):
                token = self._next()
            elif is_array:
                token = self._value(self._mark((*trail, index)), token)
                index += 1
            else:
                token = self._pair(trail, token)
        return self._next()


def _unquote(token: str) -> str:
    return str(tomli.loads(f"key = {token}")["key"]) if token.startswith(('"', "'")) else token
