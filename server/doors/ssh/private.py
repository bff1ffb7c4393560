"""Every use of asyncssh's private API. Each one guards against abuse that its public API gives no hold on.

pyproject.toml keeps asyncssh to one minor release for the sake of this file.
"""

import asyncio
from collections.abc import Callable

from asyncssh import SSHServerConnection

# About what Python needs to hold one small packet.
_PACKET_OVERHEAD = 128


def transport_of(connection: SSHServerConnection) -> asyncio.Transport | None:
    """To stop reading from a client that floods. None once the connection is closed."""
    return connection._transport


def unsent_bytes(connection: SSHServerConnection) -> int:
    """asyncssh keeps any amount for a client that opens a huge window and then doesn't read."""
    transport = transport_of(connection)
    size = transport.get_write_buffer_size() if transport else 0
    # Output is also held back during a change of keys, which a client can begin and never finish.
    for _, parts in connection._deferred_packets:
        size += _PACKET_OVERHEAD + sum(map(len, parts))
    return size


def unhandled_bytes(connection: SSHServerConnection) -> int:
    """asyncssh answers login requests one at a time, and keeps any amount that arrives behind them."""
    return len(connection._inpbuf)


def intercept_packets(connection: SSHServerConnection, instead: Callable[[], None]) -> Callable[[], None]:
    """Has `instead` called whenever packets are waiting, and returns the function that handles them.

    Timing data_received would miss packets that had to wait for an earlier one, such as a key exchange's.
    """
    handle_packets = connection._recv_data
    connection._recv_data = instead  # type: ignore[method-assign]
    return handle_packets
