"""From a client's bytes to Textual's key, paste and mouse events, within a budget.

Textual's parser only names whole sequences. Left to find them, it turns those that it doesn't know, and
any inside a paste, into one key for each character, and here a stray digit is a vote.
"""

import asyncio
import codecs
import re
from collections.abc import Callable

from textual import events

from decks.importing.paste import MAX_PASTE
from server.doors.ssh.input_limit import PAUSE_SECONDS, TYPED_BYTES, InputRateLimit
from tui.screen.private import XTermParser

_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
# How long an Esc waits to see whether it starts a sequence.
_ESCAPE_SECONDS = 0.1
_LONGEST_SEQUENCE = 32
# After the Esc: an old-style mouse report, a function key of the Linux console, CSI, SS3, or a key with Alt.
_SEQUENCE = re.compile(r"(\x1b(?:\[M[^\x1b]{3}|\[\[[A-E]|\[[0-?]*[ -/]*[@-~]|O[0-9;]*[@-~]|[^\x1b])?)")
_UNFINISHED = re.compile(rb"\x1b(?:\[M[^\x1b]{0,2}|\[\[|\[[0-?]{0,64}[ -/]{0,4}|O[0-9;]{0,8})?\Z")
# Always more characters than a list of cards may have, so that its reader can tell when it was cut.
_MAX_PASTE_BYTES = 4 * (MAX_PASTE + 1)
# A paste with no marks is over once nothing has come for this long.
_UNMARKED_PASTE_SECONDS = 0.15
_CONTROL = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{2}")


def _looks_pasted(data: bytes) -> bool:
    """Not every terminal marks a paste. Nobody types several lines of words, or a long sentence, at once."""
    if len(data) < 5 or _CONTROL.search(data):
        return False
    lines = data.splitlines()
    worded = sum(bool(_WORD.search(line)) for line in lines)
    return worded > 1 or (worded == 1 and lines == [data] and len(data) > TYPED_BYTES and b" " in data)


class KeyReader:
    def __init__(self, deliver: Callable[[events.Event], None], max_bytes: int) -> None:
        self._deliver = deliver
        self._input_limit = InputRateLimit(max_bytes)
        self._loop = asyncio.get_running_loop()
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._parser = XTermParser()
        self._unfinished = b""
        """The start of a sequence whose end is yet to come."""
        self._paste: bytes | None = None
        """As much as is kept of the paste under way."""
        self._unmarked = False
        """The paste under way has no marks, so it ends when nothing more comes."""
        self._last_input_at = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def feed(self, data: bytes) -> None:
        self._cancel_timer()
        now = self._loop.time()
        paused, self._last_input_at = now - self._last_input_at >= PAUSE_SECONDS, now
        data, self._unfinished = self._unfinished + data, b""
        if self._paste is not None and paused and len(data) <= TYPED_BYTES and _PASTE_END not in data:
            # They are typing again, so the paste's end was lost.
            self._end_paste()
        while data:
            data = self._take_keys(data, now) if self._paste is None else self._take_paste(self._paste, data)
        if self._unmarked:
            self._timer = self._loop.call_later(_UNMARKED_PASTE_SECONDS, self._end_paste)
        elif self._unfinished == b"\x1b" and self._paste is None:
            self._timer = self._loop.call_later(_ESCAPE_SECONDS, self._lone_escape)

    def close(self) -> None:
        self._cancel_timer()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _take_keys(self, data: bytes, now: float) -> bytes:
        if _looks_pasted(data) and self._input_limit.admits(len(_PASTE_START), now):
            self._paste, self._unmarked = b"", True
            return data
        keys, start, rest = data.partition(_PASTE_START)
        if start:
            self._paste = b""
        else:
            keys = self._hold_unfinished(keys)
        if self._input_limit.admits(len(keys) + len(start), now):
            self._press(self._decoder.decode(keys))
        else:
            self._decoder.reset()
        return rest

    def _take_paste(self, so_far: bytes, data: bytes) -> bytes:
        if self._unmarked and len(data) <= TYPED_BYTES and _CONTROL.search(data):
            self._end_paste()
            return data
        text, end, rest = data.partition(_PASTE_END)
        self._paste = (
            so_far + (text if end else self._hold_unfinished(text))[: _MAX_PASTE_BYTES - len(so_far)]
        )
        if end:
            self._end_paste()
        return rest

    def _hold_unfinished(self, data: bytes) -> bytes:
        at = data.rfind(b"\x1b")
        if at < 0 or not _UNFINISHED.match(data, at):
            return data
        self._unfinished = data[at:]
        return data[:at]

    def _end_paste(self) -> None:
        pasted, self._paste, self._unmarked = self._paste, None, False
        if pasted and not self._input_limit.flooded:
            self._deliver(events.Paste(pasted.decode(errors="replace")))

    def _lone_escape(self) -> None:
        self._unfinished = b""
        if self._input_limit.admits(1, self._loop.time()):
            self._press("\x1b")

    def _press(self, text: str) -> None:
        # To the parser, no text means the end of input.
        for piece in filter(None, _SEQUENCE.split(text)):
            for event in self._events_for_sequence(piece) if piece[0] == "\x1b" else self._parsed(piece):
                self._deliver(event)

    def _events_for_sequence(self, sequence: str) -> list[events.Event]:
        known = self._parsed(sequence) if 1 < len(sequence) <= _LONGEST_SEQUENCE else []
        # Textual takes Esc and a digit for a symbol typed with Alt on a Mac.
        if len(sequence) > 2 or (known and not sequence[1].isdigit()):
            return known
        return [events.Key("escape", "\x1b"), *(self._parsed(sequence[1]) if sequence[1:] else ())]

    def _parsed(self, text: str) -> list[events.Event]:
        try:
            messages = list(self._parser.feed(text))
        except Exception:
            messages = []
        # Nothing else: a resize sent this way, for one, would get round the limit on size.
        wanted: list[events.Event] = [
            one for one in messages if isinstance(one, events.Key | events.MouseEvent)
        ]
        if not wanted:
            # It has raised and is dead, or waits for more, or has taken up a mode that we never asked for.
            self._parser = XTermParser()
        return wanted
