"""One player's SSH session: which interface they get, from its start to its exit status."""

import asyncio
import contextvars
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from asyncssh import DISC_BY_APPLICATION, SSHServerChannel, SSHServerConnection, SSHServerSession

from engine.actions import Event
from server.hub import codes
from server.hub.clock import Alarm
from server.hub.hub import Hub
from server.hub.session import Session
from server.hub.visit import Visitor
from server.log import log, where
from server.ssh import private
from server.ssh.driver import FullScreen
from server.ssh.limits import Limits
from server.ssh.lines import LineByLine
from tui.languages.words import Words
from tui.model import preferences
from tui.pages.root import new_flow

_REFUSALS = {
    "max_connections": "closed.server_full",
    "max_per_address": "closed.address_full",
    "stopping": "closed.shutdown",
}
_MAX_COMMAND = 100
# Real clients take 16 KB or more. One that took a byte at a time would cost seconds for each frame.
_MIN_PACKET_BYTES = 1024


@dataclass(frozen=True, slots=True)
class Caller:
    """What the connection knows of whoever opens a channel on it."""

    connection: SSHServerConnection
    user: str
    visitor: Visitor
    on_start: Callable[["Channel"], None]
    on_end: Callable[["Channel"], None]
    on_close: Callable[["Channel"], None]
    """Later than the end, for as long as the client leaves its side of the channel open."""


class Channel(SSHServerSession[bytes]):
    def __init__(self, hub: Hub, limits: Limits, caller: Caller, tasks: set[asyncio.Task[None]]) -> None:
        self._hub = hub
        self._limits = limits
        self._caller = caller
        self._tasks = tasks
        self._session: Session | None = None
        self._open = True
        self._interface: FullScreen | LineByLine | None = None
        self._typed_at = 0.0
        self._idle: Alarm | None = None
        self._early = b""
        """What came before the interface was there to take it."""
        self._ended = False

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan
        private.keep_few_variables(chan)
        # Or asyncssh would keep megabytes of input for a session that never starts.
        chan.resume_reading()
        if private.packet_size(chan) < _MIN_PACKET_BYTES:
            log.info("connection dropped address=%s limit=packet_size", self._caller.visitor.address)
            self._caller.connection.disconnect(DISC_BY_APPLICATION, "Your client's packets are too small.")
            self._open = False

    def shell_requested(self) -> bool:
        return self._open

    def exec_requested(self, command: str) -> bool:
        # Accepted so that it can be answered in words. It is only ever read as a room code.
        return self._open

    def session_started(self) -> None:
        caller, channel = self._caller, self._channel
        term = channel.get_terminal_type()
        environ = {**private.variables(channel), "TERM": term or ""}
        t = Words(preferences.guess(environ)["language"])
        command = channel.get_command()
        wants = codes.room_code((command or caller.user)[:_MAX_COMMAND]) or ""
        if command and not wants:
            self._refuse(t("closed.no_commands"))
        elif limit := self._limits.start_playing(caller.visitor.address):
            log.info("connection refused address=%s limit=%s", caller.visitor.address, limit)
            self._refuse(t(_REFUSALS[limit]))
        else:
            caller.on_start(self)
            plain = term in (None, "dumb") or caller.user == "plain"
            # In a context of its own, since Textual keeps the running app there.
            serving = self._serve(replace(caller.visitor, wants=wants), environ, plain)
            task = asyncio.create_task(serving, context=contextvars.Context())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def _refuse(self, why: str) -> None:
        self._channel.write_stderr(f"{why}\r\n".encode())
        self._channel.exit(1)

    async def _serve(self, visitor: Visitor, environ: dict[str, str], plain: bool) -> None:
        mode = "plain" if plain else "screen"
        log.info("connected address=%s mode=%s key=%s", visitor.address, mode, bool(visitor.key))
        well, farewell = False, ""
        try:
            self._session = session = Session(self._hub, visitor)
            try:
                well, farewell = await self._play(session, environ, plain)
            finally:
                session.close()
        except Exception as error:
            log.error("a player's session failed: %s", where(error))
            well, farewell = False, Words(preferences.guess(environ)["language"])("closed.fault")
        finally:
            self._interface = None
            self._limits.stop_playing(visitor.address)
            if self._idle:
                self._idle.cancel()
            log.info("disconnected address=%s", visitor.address)
            self.send("".join(f"{line}\r\n" for line in farewell.splitlines()))
            self._channel.exit(0 if well else 1)
            self._caller.on_end(self)

    async def _play(self, session: Session, environ: dict[str, str], plain: bool) -> tuple[bool, str]:
        """Whether it ended well, and what is left to say."""
        # The client may have gone, or the server begun to stop, since this task was made.
        if not self._open or self._limits.stopping:
            session.close(Event("closed.shutdown"))
        session.begin()
        flow, config, channel = new_flow(session, environ), self._hub.config, self._channel
        self._interface = interface = (
            LineByLine(flow, self, config, terminal=channel.get_terminal_type() is not None)
            if plain
            else FullScreen(flow, self, config, channel.get_terminal_size()[:2])
        )
        self._typed_at = self._hub.clock.now()
        self._watch_idleness()
        interface.feed(self._early)
        if self._ended:
            interface.end_of_input()
        well = await interface.run()
        session.close(None if well else Event("closed.fault"))
        return well, "" if plain else flow.farewell()

    def _watch_idleness(self) -> None:
        assert self._session is not None
        clock, limit = self._hub.clock, self._hub.config.idle_minutes * 60
        if self._session.stage == "room":
            self._typed_at = clock.now()
        left = self._typed_at + limit - clock.now()
        if left > 0:
            self._idle = clock.call_later(left, self._watch_idleness)
        else:
            self._session.close(Event("closed.idle"))

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._typed_at = self._hub.clock.now()
        if self._interface:
            self._interface.feed(data)
        else:
            # One byte over, so that the interface can tell that there was too much.
            self._early = (self._early + data)[: self._hub.config.max_input_bytes + 1]

    def eof_received(self) -> bool:
        self._ended = True
        if self._interface:
            self._interface.end_of_input()
        # Stay open, for the answers to what was sent before it.
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._interface:
            self._interface.resize(width, height)

    def connection_lost(self, exc: Exception | None) -> None:
        self._open = False
        self._caller.on_close(self)
        if self._session:
            self._session.close()

    def send(self, text: str) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(text.encode(errors="replace"))

    def backlog(self) -> int:
        return private.backlog(self._caller.connection, self._channel)
