"""One SSH client. The same code talks to Parlour and to the echo."""

import asyncio
import time

import asyncssh

from tests.bench.screen import HEIGHT, WIDTH, Screen
from tests.bench.servers import PATIENCE, Invalid

# What OpenSSH 9.2 picks from those that Parlour offers.
_CIPHER, _MAC = "aes128-ctr", "hmac-sha2-256-etm@openssh.com"


class Client(asyncssh.SSHClientSession):
    def __init__(self):
        self.screen = Screen()
        self.received = 0
        self.pressed_at = self.shown_at = 0.0
        self.presses, self.arrivals = [], []
        self._changed = asyncio.Event()

    async def connect(self, server, user="game", port=None):
        """Each has a key of its own, as most players do."""
        self._connection = await asyncssh.connect(
            "127.0.0.1",
            port or server.port,
            username=user,
            client_keys=[asyncssh.generate_private_key("ssh-ed25519")],
            known_hosts=None,
            config=None,
            agent_path=None,
            gss_host=None,
            kex_algs=["curve25519-sha256"],
            encryption_algs=[_CIPHER],
            mac_algs=[_MAC],
            compression_algs=None,
            connect_timeout=PATIENCE,
        )
        server.clients.append(self)
        self._channel, _ = await self._connection.create_session(
            lambda: self, term_type="xterm-256color", term_size=(WIDTH, HEIGHT), encoding=None
        )
        return self

    def data_received(self, data, datatype):
        self.arrivals.append(time.monotonic())
        self.received += len(data)
        self.screen.feed(data)
        self._changed.set()

    def send(self, keys):
        self.pressed_at = time.monotonic()
        self.presses.append(self.pressed_at)
        self._channel.write(keys.encode())

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (result := condition()):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise Invalid(
                "a client gave up waiting on this screen:\n" + "\n".join(self.screen.rows)
            ) from None
        return result

    async def expect(self, key):
        return await self.until(lambda: self.screen.shows(key))

    async def press(self, key, shown):
        """The seconds until `shown` holds."""
        self.send(key)
        await self.until(shown)
        self.shown_at = time.monotonic()
        return self.shown_at - self.pressed_at

    def abort(self):
        self._connection.abort()

    async def close(self):
        self.abort()
