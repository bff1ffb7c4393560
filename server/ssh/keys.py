"""From a client's bytes to Textual's key, paste and mouse events, within a budget."""

import asyncio
import codecs
from collections.abc import Callable, Iterable

from textual import events
from textual.message import Message

from server.hub.budget import Budget
from tui.screen.private import XTermParser

REFILL_SECONDS = 10
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# Just over the time for which Textual's parser waits to see whether an Esc starts a sequence.
_ESCAPE_SECONDS = 0.105
_QUIET_SECONDS = 1.0


class KeyReader:
    def __init__(self, deliver: Callable[[events.Event], None], max_bytes: int) -> None:
        self._deliver = deliver
        self._max_bytes = max_bytes
        self._budget = Budget(max_bytes, REFILL_SECONDS)
        self._loop = asyncio.get_running_loop()
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._parser = XTermParser()
        self._tail = ""
        self._pasted: int | None = None
        """The size of the paste under way."""
        self._discarding = False
        self._timer: asyncio.TimerHandle | None = None

    def feed(self, data: bytes) -> None:
        if self._discarding:
            # The rest of a flood or of a long paste must not arrive as keys.
            end = _PASTE_END.encode()
            self._discarding = end not in data
            data = data.rpartition(end)[2] if end in data else b""
        allowed = self._budget.take(self._loop.time(), len(data))
        self._parse(self._decoder.decode(data[:allowed]))
        if allowed < len(data) or (self._pasted or 0) > self._max_bytes:
            self._end_paste()
            self._discarding = not data.endswith(_PASTE_END.encode())
        self.stop()
        if self._discarding or self._pasted is not None:
            self._timer = self._loop.call_later(_QUIET_SECONDS, self._quiet)
        elif "\x1b" in self._tail:
            self._timer = self._loop.call_later(_ESCAPE_SECONDS, self._tick)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _tick(self) -> None:
        self._tail = ""
        self._pass_on(self._parser.tick())

    def _quiet(self) -> None:
        self._discarding = False
        self._end_paste()

    def _end_paste(self) -> None:
        if self._pasted is not None:
            self._parse(_PASTE_END)
        self._reset()

    def _reset(self) -> None:
        self._parser, self._pasted, self._tail = XTermParser(), None, ""
        self._decoder.reset()

    def _parse(self, text: str) -> None:
        # To the parser, no text means the end of input.
        if not text:
            return
        recent = self._tail + text
        start, end = recent.rfind(_PASTE_START), recent.rfind(_PASTE_END)
        if start > end or (end < 0 and self._pasted is not None):
            self._pasted = (self._pasted or 0) + len(text)
        else:
            self._pasted = None
        self._tail = recent[-40:]
        self._pass_on(self._parser.feed(text))

    def _pass_on(self, parsed: Iterable[Message]) -> None:
        messages: list[Message] = []
        try:
            messages.extend(parsed)
        except Exception:
            # Some malformed sequences make the parser raise, after which it is dead.
            self._reset()
        for message in messages:
            # Nothing else: a resize sent this way, for one, would get round the limit on size.
            if isinstance(message, events.Key | events.Paste | events.MouseEvent):
                self._deliver(message)
