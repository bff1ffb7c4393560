"""Every use of asyncssh's private API."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from asyncssh import SSHServerChannel, SSHServerConnection
from asyncssh.constants import MSG_IGNORE

_VARIABLES = frozenset(name.encode() for name in ("LANG", "LC_ALL", "LC_MESSAGES", "COLORTERM", "NO_COLOR"))
_MAX_VALUE = 64
_READ_BYTES = 16_384
# The share of the processor that one connection's packets may take, over any second.
_SHARE = 0.1
_LONGEST_READ = 0.1
# Twice the largest packet that asyncssh takes.
_MAX_UNREAD_BYTES = 2 * 262_144
_MAX_WAITING_REQUESTS = 1000
_PACKET_OVERHEAD = 128


def backlog(connection: SSHServerConnection, channel: SSHServerChannel[bytes] | None = None) -> int:
    """Bytes that the client has yet to take. The channel's buffer can be empty while the socket's grows."""
    transport = connection._transport
    size = transport.get_write_buffer_size() if transport else 0
    # Output is held back during a change of keys, which a client can begin and never finish.
    for _, parts in connection._deferred_packets:
        size += _PACKET_OVERHEAD + sum(map(len, parts))
    return size + (channel.get_write_buffer_size() if channel else 0)


def packet_size(channel: SSHServerChannel[bytes]) -> int:
    """The most that the client takes in one packet."""
    return channel._send_pktsize


async def answers_keepalive(connection: SSHServerConnection, seconds: float) -> bool:
    try:
        await asyncio.wait_for(connection._make_global_request(b"keepalive@openssh.com"), seconds)
    except TimeoutError:
        return False
    # asyncssh answers for a connection that it has lost.
    return connection._transport is not None


class _FewVariables(dict[bytes, bytes]):
    def __setitem__(self, name: bytes, value: bytes) -> None:
        if name in _VARIABLES:
            super().__setitem__(name, value[:_MAX_VALUE])


def keep_few_variables(channel: SSHServerChannel[bytes]) -> None:
    """asyncssh keeps every environment variable that a client sends."""
    channel._env = _FewVariables()


def variables(channel: SSHServerChannel[bytes]) -> dict[str, str]:
    return {name.decode(): value.decode(errors="replace") for name, value in channel._env.items()}


def start_tasks_lazily(connection: SSHServerConnection) -> None:
    """From Python 3.12, Textual makes the loop's tasks eager, and asyncssh then never answers a login."""
    create_task = connection.create_task

    def create_lazy_task(coro: Any, task_logger: Any = None) -> "asyncio.Task[None]":
        return create_task(asyncio.Task(coro) if asyncio.iscoroutine(coro) else coro, task_logger)

    connection.create_task = create_lazy_task  # type: ignore[method-assign]


def send_no_empty_packets(connection: SSHServerConnection) -> None:
    """asyncssh sends one before every other, which doubles the cost of a frame.

    They hide the state of CBC ciphers, and the listener offers none.
    """
    send_packet = connection.send_packet

    def send_unless_empty(kind: int, *parts: bytes, handler: Any = None) -> None:
        if kind != MSG_IGNORE:
            send_packet(kind, *parts, handler=handler)

    connection.send_packet = send_unless_empty  # type: ignore[method-assign, assignment]


def _swamped(connection: SSHServerConnection) -> bool:
    """asyncssh answers logins and some requests one at a time, and queues any number behind them."""
    waiting = len(connection._global_request_queue)
    for channel in connection._channels.values():
        waiting += len(channel._request_queue)
    return waiting > _MAX_WAITING_REQUESTS or len(connection._inpbuf) > _MAX_UNREAD_BYTES


class _Throttle:
    def __init__(self, connection: SSHServerConnection, max_backlog: int, drop: Callable[[], None]) -> None:
        self._connection = connection
        self._transport: Any = connection._transport
        self._receive = connection._recv_data
        self._max_backlog = max_backlog
        self._drop = drop
        self._loop = asyncio.get_running_loop()
        self._rests_until = 0.0

    def receive(self) -> None:
        connection = self._connection
        if connection._transport is None:
            return
        began = time.thread_time()
        self._receive()
        now, cost = self._loop.time(), min(time.thread_time() - began, _LONGEST_READ)
        self._rests_until = max(self._rests_until, now - 1) + cost / _SHARE
        if backlog(connection) > self._max_backlog or _swamped(connection):
            self._drop()
        elif self._rests_until > now and self._transport.is_reading():
            self._transport.pause_reading()
            self._loop.call_at(self._rests_until, self._resume)

    def _resume(self) -> None:
        if self._rests_until > self._loop.time():
            self._loop.call_at(self._rests_until, self._resume)
        else:
            self._transport.resume_reading()


def throttle(connection: SSHServerConnection, max_backlog: int, drop: Callable[[], None]) -> None:
    """Slow a client that floods with any packets, and drop one whose requests or unread replies pile up."""
    transport: Any = connection._transport
    transport.max_size = _READ_BYTES
    # Rather than data_received, which misses the packets that had to wait for an earlier one.
    connection._recv_data = _Throttle(connection, max_backlog, drop).receive  # type: ignore[method-assign]


def transport_of(connection: SSHServerConnection) -> asyncio.Transport | None:
    return connection._transport


def take_apart(connection: SSHServerConnection, transport: asyncio.Transport | None) -> None:
    """Once it is lost. Each of these points back at its owner, which only a collection would then free."""
    # What is left unread must stay so, now that nothing throttles it.
    connection._recv_handler = bool
    for replaced in ("_recv_data", "create_task", "send_packet"):
        vars(connection).pop(replaced, None)
    if transport and transport.is_closing():
        vars(transport).pop("_read_ready_cb", None)
