"""Every use of aiohttp's and asyncio's private parts. Both break cycles that a closed socket would leave."""

import asyncio

from aiohttp import web


def untie_connection(handler: web.RequestHandler, transport: asyncio.Transport) -> None:
    """Each keeps a callback that points back at its owner."""
    handler._data_received_cb = None
    vars(transport).pop("_read_ready_cb", None)


def untie_socket(socket: web.WebSocketResponse) -> None:
    """An error's traceback leads back to the socket that keeps it."""
    for error in (socket.exception(), socket._reader.exception() if socket._reader is not None else None):
        if error:
            error.__traceback__ = error.__context__ = None
