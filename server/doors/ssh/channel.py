"""One player's SSH session: which interface they get, from its start to its exit status."""

import asyncio
import contextvars
from collections.abc import Callable
from dataclasses import dataclass, replace

from asyncssh import SSHServerChannel, SSHServerConnection, SSHServerSession

from engine.actions import Event
from server.access.gate import TurnedAway
from server.access.visitor import Visitor
from server.base.log import log, where
from server.doors.ssh import private
from server.doors.ssh.driver import FullScreen
from server.doors.ssh.lines import LineByLine
from server.rooms import codes
from server.sessions.hub import Hub
from server.sessions.session import Session
from tui.languages.words import Words
from tui.model import preferences
from tui.pages.root import new_flow
from tui.plain import PLAIN
from tui.screen.medium import SCREEN

_MAX_COMMAND = 100
_MAX_VARIABLE_BYTES = 64


@dataclass(frozen=True, slots=True)
class Caller:
    """What the connection knows of whoever opens a channel on it."""

    connection: SSHServerConnection
    user: str
    visitor: Visitor
    on_start: Callable[["Channel"], None]
    on_end: Callable[["Channel"], None]
    on_close: Callable[["Channel"], None]
    """Called once the client has closed its side too, which can be long after `on_end`."""


class Channel(SSHServerSession[bytes]):
    def __init__(self, hub: Hub, caller: Caller, tasks: set[asyncio.Task[None]]) -> None:
        self._hub = hub
        self._caller = caller
        self._tasks = tasks
        self._session: Session | None = None
        self._interface: FullScreen | LineByLine | None = None
        self._early_input = b""
        """What came before the interface was there to take it."""
        self._input_ended = False
        self.language = ""
        self.farewell = ""

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan
        # Or asyncssh would keep megabytes of input for a session that never starts.
        chan.resume_reading()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        # Accepted so that it can be answered in words. It is only ever read as a room code.
        return True

    def session_started(self) -> None:
        caller, channel = self._caller, self._channel
        term = channel.get_terminal_type()
        variables = {
            name.decode(): value[:_MAX_VARIABLE_BYTES].decode(errors="replace")
            for name, value in channel.get_environment_bytes().items()
        }
        guessed = preferences.guess({**variables, "TERM": term or ""})
        command = channel.get_command()
        wants = codes.room_code((command or caller.user)[:_MAX_COMMAND]) or ""
        visitor = replace(caller.visitor, wants=wants, language=guessed["language"])
        self.language = self._hub.language_of(visitor)
        t = Words(self.language)
        if command and not wants:
            self._refuse(t("closed.no_commands"))
            return
        try:
            self._session = Session.admit(self._hub, visitor)
        except TurnedAway as turned_away:
            self._refuse(t(turned_away.code))
            return
        caller.on_start(self)
        plain = term in (None, "dumb") or caller.user == "plain"
        # In a context of its own, since Textual keeps the running app there.
        task = asyncio.create_task(self._serve(self._session, guessed, plain), context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _refuse(self, why: str) -> None:
        self._channel.write_stderr(f"{why}\r\n".encode())
        self._channel.exit(1)

    async def _serve(self, session: Session, guessed: dict[str, str], plain: bool) -> None:
        visitor, mode = self._caller.visitor, "plain" if plain else "screen"
        log.info("connected address=%s mode=%s key=%s", visitor.address, mode, bool(visitor.key))
        ended_well, farewell = False, ""
        try:
            ended_well, farewell = await self._play(session, guessed, plain)
        except Exception as error:
            log.error("a player's session failed: %s", where(error))
            ended_well, farewell = False, Words(self.language)("closed.fault")
        finally:
            session.close()
            self._interface = self._session = None
            log.info("disconnected address=%s", visitor.address)
            self.send("".join(f"{line}\r\n" for line in farewell.splitlines()))
            self._channel.exit(0 if ended_well else 1)
            self._caller.on_end(self)

    async def _play(self, session: Session, guessed: dict[str, str], plain: bool) -> tuple[bool, str]:
        """Whether it ended well, and what is left to say."""
        await session.begin()
        flow = new_flow(session, PLAIN if plain else SCREEN, guessed)
        config, channel = self._hub.config, self._channel
        term = channel.get_terminal_type()
        self._interface = interface = (
            LineByLine(flow, self, config, term=term)
            if plain
            else FullScreen(flow, self, config, channel.get_terminal_size()[:2])
        )
        interface.feed(self._early_input)
        if self._input_ended:
            interface.end_of_input()
        ended_well = await interface.run()
        session.close(None if ended_well else Event("closed.fault"))
        self.farewell = flow.farewell()
        return ended_well, "" if plain else self.farewell

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._session:
            self._session.touch()
        if self._interface:
            self._interface.feed(data)
        else:
            # One byte over, so that the interface can tell that there was too much.
            self._early_input = (self._early_input + data)[: self._hub.config.max_input_bytes + 1]

    def eof_received(self) -> bool:
        self._input_ended = True
        if self._interface:
            self._interface.end_of_input()
        # Stay open, for the answers to what was sent before it.
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._interface:
            self._interface.resize(width, height)

    def connection_lost(self, exc: Exception | None) -> None:
        self._caller.on_close(self)
        if self._session:
            self._session.close()

    def send(self, text: str) -> None:
        if not self._channel.is_closing():
            self._channel.write(text.encode(errors="replace"))

    def backlog(self) -> int:
        """Bytes that the client has yet to take."""
        return self._channel.get_write_buffer_size() + private.unsent_bytes(self._caller.connection)
