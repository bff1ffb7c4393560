"""One player's SSH session: which interface they get, from its start to its exit status."""

import asyncio
import contextvars
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from asyncssh import SSHServerChannel, SSHServerConnection, SSHServerSession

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
from tui import preferences
from tui.pages.root import new_flow
from tui.words import Words

_FULL = {"max_connections": "closed.server_full", "max_per_address": "closed.address_full"}


@dataclass(frozen=True, slots=True)
class Caller:
    """What the connection knows of whoever opens a channel on it."""

    connection: SSHServerConnection
    user: str
    visitor: Visitor
    on_start: Callable[["Channel"], None]
    on_end: Callable[["Channel"], None]


class Channel(SSHServerSession[bytes]):
    def __init__(self, hub: Hub, limits: Limits, caller: Caller, tasks: set[asyncio.Task[None]]) -> None:
        self._hub = hub
        self._limits = limits
        self._caller = caller
        self._tasks = tasks
        self._session: Session | None = None
        self._interface: FullScreen | LineByLine | None = None
        self._typed_at = 0.0
        self._idle: Alarm | None = None
        self._early = b""
        """What came before the interface was there to take it."""
        self._ended = False

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan
        private.keep_few_variables(chan)

    def shell_requested(self) -> bool:
        return self._session is None

    def exec_requested(self, command: str) -> bool:
        # Accepted so that it can be answered in words. It is only ever read as a room code.
        return self._session is None

    def session_started(self) -> None:
        caller, channel = self._caller, self._channel
        term = channel.get_terminal_type()
        environ = {**private.variables(channel), "TERM": term or ""}
        t = Words(preferences.guess(environ)["language"])
        command = channel.get_command()
        if command and not codes.room_code(command[:100]):
            self._refuse(t("closed.no_commands"))
        elif limit := self._limits.start_playing(caller.visitor.address):
            log.info("connection refused address=%s limit=%s", caller.visitor.address, limit)
            self._refuse(t(_FULL[limit]))
        else:
            caller.on_start(self)
            wants = codes.room_code(command or caller.user) or ""
            self._session = Session(self._hub, replace(caller.visitor, wants=wants))
            plain = term in (None, "dumb") or caller.user == "plain"
            # In a context of its own, since Textual keeps the running app there.
            task = asyncio.create_task(
                self._serve(self._session, environ, plain), context=contextvars.Context()
            )
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def _refuse(self, why: str) -> None:
        self._channel.write_stderr(f"{why}\r\n".encode())
        self._channel.exit(1)

    async def _serve(self, session: Session, environ: dict[str, str], plain: bool) -> None:
        address, config = session.visitor.address, self._hub.config
        log.info(
            "connected address=%s mode=%s key=%s", address, "plain" if plain else "screen", bool(session.key)
        )
        terminal = self._channel.get_terminal_type() is not None
        well, farewell = False, ""
        try:
            session.begin()
            flow = new_flow(session, environ)
            if plain:
                self._interface = LineByLine(flow, self, config, terminal=terminal)
            else:
                self._interface = FullScreen(flow, self, config, self._channel.get_terminal_size()[:2])
            self._typed_at = self._hub.clock.now()
            self._watch_idleness()
            self._take_early_input()
            well = await self._interface.run()
            session.close(None if well else Event("closed.fault"))
            farewell = "" if plain else flow.farewell()
        except Exception as error:
            log.error("a player's session failed: %s", where(error))
            farewell = Words(preferences.guess(environ)["language"])("closed.fault")
        finally:
            self._interface = None
            self._limits.stop_playing(address)
            if self._idle:
                self._idle.cancel()
            session.close()
            log.info("disconnected address=%s", address)
            self.send("".join(f"{line}\r\n" for line in farewell.splitlines()))
            self._channel.exit(0 if well else 1)
            self._caller.on_end(self)

    def _take_early_input(self) -> None:
        assert self._interface is not None
        self._interface.feed(self._early)
        if self._ended:
            self._interface.end_of_input()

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
            self._early = (self._early + data)[: self._hub.config.max_input_bytes]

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
        if self._session:
            self._session.close()
        self._caller.on_end(self)

    def send(self, text: str) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(text.encode(errors="replace"))

    def backlog(self) -> int:
        return private.backlog(self._caller.connection, self._channel)
