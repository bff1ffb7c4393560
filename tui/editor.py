"""A line of text being typed."""

import unicodedata

from engine.text import harmless

# Characters allowed past a field's limit, so that too much text gets a clear refusal and no silent cut.
_SLACK = 100


class Editor:
    def __init__(self, limit: int, text: str = "") -> None:
        self.text = text
        self.at = len(text)
        """Where the cursor is."""
        self._capacity = limit + _SLACK

    def insert(self, text: str) -> None:
        text = harmless(text[: self._capacity])[: max(0, self._capacity - len(self.text))]
        self.text = self.text[: self.at] + text + self.text[self.at :]
        self.at += len(text)

    def clear(self) -> None:
        self.text, self.at = "", 0

    def edit(self, key: str) -> None:
        match key:
            case "left":
                self.at = self._step(-1)
            case "right":
                self.at = self._step(1)
            case "home" | "ctrl+a":
                self.at = 0
            case "end" | "ctrl+e":
                self.at = len(self.text)
            case "backspace":
                self._delete(self._step(-1), self.at)
            case "delete":
                self._delete(self.at, self._step(1))
            case "ctrl+u":
                self._delete(0, self.at)
            case "ctrl+w":
                self._delete(self.text[: self.at].rstrip().rfind(" ") + 1, self.at)

    def _step(self, direction: int) -> int:
        """Over a letter with its accents, or a whole joined emoji."""
        at = max(0, min(len(self.text), self.at + direction))
        while 0 < at < len(self.text) and (
            unicodedata.category(self.text[at]) in ("Mn", "Me", "Cf") or self.text[at - 1] == "\u200d"
        ):
            at += direction
        return at

    def _delete(self, start: int, end: int) -> None:
        self.text, self.at = self.text[:start] + self.text[end:], start
