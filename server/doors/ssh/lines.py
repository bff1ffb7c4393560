"""Plain mode over an SSH channel."""

import asyncio
from functools import partial

from engine.actions import Event
from server.doors.line_buffer import WIPE, LineBuffer, can_erase
from server.doors.ssh.driver import Wire
from server.doors.ssh.input_limit import InputRateLimit
from server.settings.config import Config
from tui.model.flow import Flow
from tui.plain import Plain, converse

# Times max_backlog_bytes. A dropped line can't be repainted, so a slow reader gets more, and is then let go.
_BACKLOG_FACTOR = 4


class LineByLine:
    def __init__(self, flow: Flow, wire: Wire, config: Config, *, term: str | None) -> None:
        self._flow = flow
        self._wire = wire
        self._config = config
        self._terminal = terminal = term is not None
        wipe = partial(self._send, WIPE) if can_erase(term) else None
        self._plain = Plain(flow, self._write, wipe)
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._buffer = LineBuffer(self._deliver, self._echo if terminal else None)
        self._input_limit = InputRateLimit(config.max_input_bytes)
        self._finished = False

    async def run(self) -> bool:
        try:
            self._plain.start("plain.full_screen")
            await converse(self._plain, self._lines)
        finally:
            self._finished = True
        return True

    def feed(self, data: bytes) -> None:
        if self._finished:
            return
        already_told = self._input_limit.flooded
        if self._input_limit.admits(len(data), asyncio.get_running_loop().time()):
            self._buffer.feed(data)
        elif not already_told:
            # Nothing marks a paste here, so the lines still waiting are taken for its beginning.
            while not self._lines.empty():
                self._lines.get_nowait()
            self._buffer.clear()
            self._send(f"\n{self._flow.words('refusal.slow_down')}\n")

    def end_of_input(self) -> None:
        if not self._finished:
            self._buffer.end()

    def resize(self, width: int, height: int) -> None:
        """Lines are left for the terminal to wrap."""

    def _deliver(self, line: str | None) -> None:
        if self._lines.qsize() < self._config.max_input_bytes:
            self._lines.put_nowait(line)
        elif line is None:
            self._flow.link.close()

    def _echo(self, text: str) -> None:
        if shown := "\n" * text.count("\n") if self._plain.masked else text:
            self._send(shown)

    def _write(self, text: str) -> None:
        # News that arrives mid-sentence goes above the sentence, which is then written out again.
        typed = self._buffer.typed if self._terminal and not self._plain.masked else ""
        self._send(f"\n{text}{typed}" if typed else text)

    def _send(self, text: str) -> None:
        # The farewell always goes, since it says why, and how to come back.
        if self._wire.backlog() > _BACKLOG_FACTOR * self._config.max_backlog_bytes and not self._flow.closed:
            self._flow.link.close(Event("closed.not_reading"))
        else:
            self._wire.send(text.replace("\n", "\r\n") if self._terminal else text)
