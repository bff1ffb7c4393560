"""A listener in the test's own process, and asyncssh clients whose screens can be read."""

import asyncio
import time

import asyncssh
import pyte

from server.doors.ssh.listener import Listener
from tests.processes import PATIENCE
from tui.languages.words import Words

ENTER_SCREEN, LEAVE_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"


def says(key, language="en", **params):
    """The start of a text, short enough not to be wrapped."""
    return Words(language)(key, **params)[:32].strip()


def new_key(kind="ssh-ed25519"):
    return asyncssh.generate_private_key(kind)


async def until(condition, describe=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting\n{describe()}"
        await asyncio.sleep(0.005)
    return result


class Client(asyncssh.SSHClientSession):
    """`raw` is every byte received, and `text` what they show."""

    def __init__(self, size, plain):
        self.raw = self.errors = b""
        self.closed = False
        self.screen = pyte.Screen(*size)
        self._stream, self._shown, self._plain = pyte.ByteStream(self.screen), 0, plain

    def connection_made(self, channel):
        self.channel, self.connection = channel, channel.get_connection()

    def data_received(self, data, datatype):
        if datatype:
            self.errors += data
        else:
            self.raw += data

    def connection_lost(self, error):
        self.closed = True

    @property
    def text(self):
        if self._plain:
            return self.raw.decode(errors="replace")
        self._stream.feed(self.raw[self._shown :])
        self._shown = len(self.raw)
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in rows)

    @property
    def farewell(self):
        return self.raw.rpartition(LEAVE_SCREEN)[2].decode()

    def type(self, keys):
        self.channel.write(keys.encode() if isinstance(keys, str) else keys)
        return self

    def say(self, text):
        """On the full screen, this leaves the keys with the chat."""
        return self.type(f"/say {text}\r" if self._plain else f"t{text}\r")

    async def sees(self, text):
        await until(lambda: text in self.text, lambda: f"for {text!r} in\n{self.text}")
        return self

    async def named(self, name):
        await self.sees(says("door.name"))
        return await self.type(f"{name}\r").sees(says("home.new"))

    async def hosting(self, name):
        await self.named(name)
        return await self.type("n\r" if self._plain else "n").sees("ssh -p")

    async def heard(self):
        """Once the server has handled every packet sent so far, which it does in order."""
        await self.channel._make_request(b"keepalive@openssh.com")

    async def exit_status(self):
        await until(lambda: self.closed, lambda: self.text)
        return self.channel.get_exit_status()


async def open_session(connection, term="xterm", size=(80, 24), screen=None, **options):
    plain = term in (None, "dumb") or connection.get_extra_info("username") == "plain"
    _, client = await connection.create_session(
        lambda: Client(screen or size, plain), term_type=term, term_size=size, encoding=None, **options
    )
    return client


class Dialler:
    """Connects to a port on loopback, with nothing of the developer's own keys or settings."""

    def __init__(self, port):
        self.port = port
        self.connections = []

    async def connect(self, user="game", key=None, **options):
        # asyncssh tries keyboard-interactive only if it has a password to answer with.
        defaults = {"client_keys": [key] if key else None, "password": "unused", "login_timeout": PATIENCE}
        fixed = {"username": user, "known_hosts": None, "config": None, "agent_path": None, "gss_host": None}
        connection = await asyncssh.connect("127.0.0.1", self.port, **defaults | fixed | options)
        self.connections.append(connection)
        return connection

    async def visit(self, user="game", key=None, **options):
        return await open_session(await self.connect(user, key), **options)

    async def hang_up(self):
        while self.connections:
            connection = self.connections.pop()
            connection.abort()
            await connection.wait_closed()


class Served(Dialler):
    def __init__(self, parlour):
        super().__init__(0)
        self.hub, self.clock = parlour.hub, parlour.clock
        self.listener = Listener(self.hub, new_key())

    async def start(self):
        await self.listener.start()
        self.port = self.listener.port
        return self

    @property
    def accepted(self):
        """The server's ends of the connections."""
        return self.listener._shared.connections

    @property
    def code(self):
        (code,) = self.hub.rooms
        return code

    async def join(self, name, **options):
        client = await self.visit(self.code, **options)
        await until(lambda: client.raw)
        return await client.type(f"{name}\r").sees("ssh -p")

    async def stop(self):
        await self.hang_up()
        await self.listener.stop()
