"""Finding out whether a client is still there."""

import asyncio

from asyncssh import SSHServerConnection

from server.doors.ssh.throttle import Throttle

INTERVAL_SECONDS = 15
MAX_UNANSWERED = 3
_QUICK_INTERVAL_SECONDS, _QUICK_TRIES = 0.1, 30


async def answers(connection: SSHServerConnection, throttle: Throttle) -> bool:
    """asyncssh has no call that sends one keepalive, so its timer runs quickly until the client is heard."""
    reads = throttle.reads
    if connection.is_closed():
        return False
    connection.set_keepalive(_QUICK_INTERVAL_SECONDS, count_max=_QUICK_TRIES + MAX_UNANSWERED)
    try:
        for _ in range(_QUICK_TRIES):
            await asyncio.sleep(_QUICK_INTERVAL_SECONDS)
            if connection.is_closed() or throttle.reads > reads:
                return not connection.is_closed()
        return False
    finally:
        if not connection.is_closed():
            connection.set_keepalive(INTERVAL_SECONDS, MAX_UNANSWERED)
