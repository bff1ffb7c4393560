"""Every use of asyncssh's private API."""

import asyncio
import struct
import time
from collections.abc import Callable
from typing import Any

from asyncssh import SSHServerChannel, SSHServerConnection
from asyncssh.constants import MSG_CHANNEL_DATA, MSG_IGNORE
from asyncssh.encryption import ChachaEncryption

from server.doors.ssh.chacha import ChaCha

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


def _unlogged(*details: Any, **more: Any) -> None:
    """asyncssh words a log line for every packet, though nothing reads it."""


class _LeanChannel(SSHServerChannel[bytes]):
    log_sent_packet = log_received_packet = _unlogged

    def write(self, data: bytes, datatype: int | None = None) -> None:
        """Nearly every frame can go at once in one packet, and so needn't pass through the buffer."""
        size, plain = len(data), datatype is None and self._send_state == "open" and not self._send_buf
        if plain and self._conn and 0 < size <= min(self._send_window, self._send_pktsize):
            self._send_window -= size
            self._conn.send_packet(MSG_CHANNEL_DATA, struct.pack(">II", self._send_chan, size), data)
        else:
            super().write(data, datatype)


class _LeanConnection(SSHServerConnection):
    log_sent_packet = log_received_packet = _unlogged
    _heard_at = 0.0

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        # asyncssh sends an empty packet before every other, which doubles the cost of a frame.
        # They hide the state of CBC ciphers, and the listener offers none.
        if pkttype != MSG_IGNORE:
            super().send_packet(pkttype, *args, handler=handler)

    def send_newkeys(self, k: bytes, h: bytes) -> None:
        super().send_newkeys(k, h)
        self._send_encryption = _quicker(self._send_encryption)
        self._next_recv_encryption = _quicker(self._next_recv_encryption)

    def _reset_keepalive_timer(self) -> None:
        """The timer is moved on when it goes off, rather than for every key."""
        self._heard_at = self._loop.time()
        if self._keepalive_timer is None:
            super()._reset_keepalive_timer()

    def _keepalive_timer_callback(self) -> None:
        due = self._heard_at + self._keepalive_interval
        if due > self._loop.time():
            self._keepalive_timer = self._loop.call_at(due, self._keepalive_timer_callback)
        else:
            super()._keepalive_timer_callback()


def _quicker(encryption: Any) -> Any:
    if not isinstance(encryption, ChachaEncryption):
        return encryption
    return ChaCha(encryption._cipher._key, encryption._cipher._adkey)


def make_lean(stock: SSHServerConnection | SSHServerChannel[bytes]) -> None:
    """Spare each packet the work that Parlour has no use for. asyncssh can't be told what class to make."""
    stock.__class__ = _LeanConnection if isinstance(stock, SSHServerConnection) else _LeanChannel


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
    for replaced in ("_recv_data", "create_task"):
        vars(connection).pop(replaced, None)
    if transport and transport.is_closing():
        vars(transport).pop("_read_ready_cb", None)
