"""The full screen over an SSH channel: one Textual app, and the driver that connects it."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from textual import events
from textual.driver import Driver
from textual.geometry import Size

from server.access.budget import Budget
from server.base.log import log, where
from server.doors.ssh.keys import KeyReader
from server.settings.config import Config
from tui.model.flow import Flow
from tui.screen.app import MOUSE_OFF, ParlourApp, Repaint

# The alternate screen, no cursor, no wrapping at the edge, and marked pastes.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
_LEAVE = f"{MOUSE_OFF}\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l"
_CLEAR = "\x1b[2J"
_MOUSE_MODE = "\x1b[?1000"
# A resize costs a whole layout, so a window that never stops changing is followed less closely.
_RESIZE_SECONDS, _SLOW_RESIZE_SECONDS = 0.1, 1.0
_QUICK_RESIZES_A_MINUTE = 30
_DRAIN_SECONDS = 0.25


class Wire(Protocol):
    """The way to the client. Its backlog is the bytes that the client has yet to take."""

    def send(self, text: str) -> None: ...

    def backlog(self) -> int: ...


class FullScreen:
    def __init__(self, flow: Flow, wire: Wire, config: Config, size: tuple[int, int]) -> None:
        self._flow = flow
        self._wire = wire
        self._config = config
        self._size = self._clamped(*size)
        self._loop = asyncio.get_running_loop()
        self._app = ParlourApp(flow, self._fault, partial(_ChannelDriver, self._write))
        self._keys = KeyReader(self._post, config.max_input_bytes)
        self._resizing: asyncio.TimerHandle | None = None
        self._resizes = Budget(_QUICK_RESIZES_A_MINUTE, 60)
        self._draining: asyncio.TimerHandle | None = None
        self._missed_mode = ""
        """The codes that turn the mouse on or off, if they were dropped with the frames."""
        self._failed = False
        self._running = True

    async def run(self) -> bool:
        """Whether it ended well."""
        self._wire.send(_ENTER)
        try:
            await self._app.run_async(size=self._size, mouse=False)
        finally:
            self._running = False
            self._keys.close()
            for timer in (self._resizing, self._draining):
                if timer:
                    timer.cancel()
            self._wire.send(_LEAVE)
        return not self._failed

    def feed(self, data: bytes) -> None:
        if self._running:
            self._keys.feed(data)

    def end_of_input(self) -> None:
        self._flow.link.close()

    def resize(self, width: int, height: int) -> None:
        self._size = self._clamped(width, height)
        if self._running and self._resizing is None:
            seconds = _RESIZE_SECONDS if self._resizes.take(self._loop.time()) else _SLOW_RESIZE_SECONDS
            self._resizing = self._loop.call_later(seconds, self._resized)

    def _clamped(self, width: int, height: int) -> Size:
        # Zero is how a client says that it doesn't know.
        return Size(min(width or 80, self._config.max_columns), min(height or 24, self._config.max_rows))

    def _resized(self) -> None:
        self._resizing = None
        self._write(_CLEAR)
        self._post(events.Resize(self._size, self._size))

    def _post(self, event: events.Event) -> None:
        self._app.post_message(event)

    def _write(self, text: str) -> None:
        """Frames for a client that has stopped reading are dropped, and it gets a whole one afterwards."""
        if self._draining is None and self._wire.backlog() > self._config.max_backlog_bytes:
            self._draining = self._loop.call_later(_DRAIN_SECONDS, self._drain)
        if self._draining is None:
            self._wire.send(text)
        elif text.startswith(_MOUSE_MODE):
            self._missed_mode = text

    def _drain(self) -> None:
        if self._wire.backlog():
            self._draining = self._loop.call_later(_DRAIN_SECONDS, self._drain)
        else:
            self._draining = None
            self._wire.send(self._missed_mode + _CLEAR)
            self._missed_mode = ""
            self._post(Repaint())

    def _fault(self, error: Exception) -> None:
        self._failed = True
        log.error("a player's screen failed: %s", where(error))


class _ChannelDriver(Driver):
    """FullScreen reads the channel and sets the terminal's modes, which leaves little to do here."""

    def __init__(self, output: Callable[[str], None], app: ParlourApp, **options: Any) -> None:
        super().__init__(app, **options)
        self._output = output

    def write(self, data: str) -> None:
        self._output(data)

    def start_application_mode(self) -> None:
        pass

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass

    # By default, these two would act on the server's own machine.

    def open_url(self, url: str, new_tab: bool = True) -> None:
        pass

    def deliver_binary(self, *args: Any, **kwargs: Any) -> None:
        pass
