"""Carrying a relay's visitors to one of our doors. The relay has no say in where they go."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from ipaddress import ip_address

import asyncssh
from asyncssh import SSHReader, SSHWriter

_CHUNK_BYTES = 65_536
_STALL_SECONDS = 60
_LOOPBACK = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
_UNNAMED = "127.0.0.2"
"""Whoever a relay gives no address for. They share its limits, but not with the host at localhost."""

_Handler = Callable[[SSHReader[bytes], SSHWriter[bytes]], Awaitable[None]]


class Forwarder:
    def __init__(
        self, host: str, port: int, max_visitors: int, relayed: dict[tuple[str, int], str] | None = None
    ) -> None:
        """The door listens on `host` and `port`. In `relayed` it can look up where a visitor came from."""
        found = socket.getaddrinfo(_LOOPBACK.get(host, host), port, type=socket.SOCK_STREAM)
        # Version 4, if the name has both.
        first = min(found)
        self._family, self._door = first[0], first[4]
        self._max_visitors = max_visitors
        self._relayed = {} if relayed is None else relayed
        self._visitors = 0

    async def open(
        self, connection: asyncssh.SSHClientConnection, host: str, port: int, *, local_only: bool = False
    ) -> bool:
        """Whether the relay agreed to listen there. `local_only` admits only the relay's own programs."""

        def accept(origin: str, _port: int) -> _Handler:
            origin = _as_address(origin)
            if local_only and not (origin and ip_address(origin).is_loopback):
                raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "Use the proxy")
            return partial(self._carry, _UNNAMED if origin in ("", *_LOOPBACK.values()) else origin)

        try:
            await connection.start_server(accept, host, port, window=2 * _CHUNK_BYTES)
        except asyncssh.ChannelListenError:
            return False
        return True

    async def _carry(self, origin: str, reader: SSHReader[bytes], writer: SSHWriter[bytes]) -> None:
        with closing(writer), suppress(OSError), ExitStack() as cleanup:
            if self._visitors >= self._max_visitors:
                return
            self._visitors += 1
            cleanup.callback(self._count_out)
            door_reader, door_writer = await self._connect(origin, cleanup)
            cleanup.callback(door_writer.transport.abort)
            cleanup.callback(asyncio.create_task(_copy(reader, door_writer)).cancel)
            # A door closes once its visitor has, so this direction is always the last to end.
            await _copy(door_reader, writer)

    def _count_out(self) -> None:
        self._visitors -= 1

    async def _connect(
        self, origin: str, cleanup: ExitStack
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        local = socket.socket(self._family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            local.setblocking(False)
            # Bound first, so that the door finds the origin as soon as it sees the connection.
            local.bind((self._door[0], 0))
            self._relayed[local.getsockname()[:2]] = origin
            cleanup.callback(self._relayed.pop, local.getsockname()[:2], None)
            await asyncio.get_running_loop().sock_connect(local, self._door)
        except BaseException:
            local.close()
            raise
        return await asyncio.open_connection(sock=local)


def _as_address(origin: str) -> str:
    """OpenSSH gives each visitor's IP address. Other relays give a name, which is of no use."""
    try:
        return str(ip_address(origin.partition("%")[0]))
    except ValueError:
        return ""


async def _copy(
    reader: asyncio.StreamReader | SSHReader[bytes], writer: asyncio.StreamWriter | SSHWriter[bytes]
) -> None:
    with suppress(OSError, asyncssh.Error):
        while (data := await reader.read(_CHUNK_BYTES)) and not writer.is_closing():
            writer.write(data)
            async with asyncio.timeout(_STALL_SECONDS):
                await writer.drain()
    if not writer.is_closing():
        with suppress(OSError):
            writer.write_eof()
