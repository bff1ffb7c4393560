"""Every use of asyncssh's private API."""

import asyncio
import time
from typing import Any

from asyncssh import SSHServerChannel, SSHServerConnection

_VARIABLES = frozenset(name.encode() for name in ("LANG", "LC_ALL", "LC_MESSAGES", "COLORTERM", "NO_COLOR"))
_MAX_VALUE = 64
_READ_BYTES = 16_384
# The share of the processor that one connection's packets may take, over any second.
_SHARE = 0.1
_LONGEST_READ = 0.1


def backlog(connection: SSHServerConnection, channel: SSHServerChannel[bytes] | None = None) -> int:
    """Bytes that the client has yet to take. The channel's buffer can be empty while the socket's grows."""
    transport = connection._transport
    return (transport.get_write_buffer_size() if transport else 0) + (
        channel.get_write_buffer_size() if channel else 0
    )


class _FewVariables(dict[bytes, bytes]):
    def __setitem__(self, name: bytes, value: bytes) -> None:
        if name in _VARIABLES:
            super().__setitem__(name, value[:_MAX_VALUE])


def keep_few_variables(channel: SSHServerChannel[bytes]) -> None:
    """asyncssh keeps every environment variable that a client sends."""
    channel._env = _FewVariables()


def variables(channel: SSHServerChannel[bytes]) -> dict[str, str]:
    return {name.decode(): value.decode(errors="replace") for name, value in channel._env.items()}


def throttle(connection: SSHServerConnection, max_backlog: int) -> None:
    """Slow a client that floods with any packets, and drop one that asks for replies but reads none."""
    transport: Any = connection._transport
    transport.max_size = _READ_BYTES
    receive = connection.data_received
    loop = asyncio.get_running_loop()
    rests_until = 0.0

    def data_received(data: bytes, datatype: int | None = None) -> None:
        nonlocal rests_until
        began = time.thread_time()
        receive(data, datatype)
        now = loop.time()
        rests_until = max(rests_until, now - 1) + min(time.thread_time() - began, _LONGEST_READ) / _SHARE
        if backlog(connection) > max_backlog:
            connection.abort()
        elif rests_until > now:
            transport.pause_reading()
            loop.call_at(rests_until, transport.resume_reading)

    connection.data_received = data_received  # type: ignore[method-assign]
