"""How `parlour status` and `parlour rooms` reach a running server: a socket in its data folder.

Only the folder's owner can open it. One line of JSON goes each way.
"""

import asyncio
import json
import os
import select
import socket
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import chdir, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from server.base.errors import CommandError
from server.store import faults

_SOCKET = "control.sock"
_SECONDS = 5

Message = dict[str, Any]


@contextmanager
def _path(folder: Path) -> Iterator[str]:
    """A socket's path is limited to about a hundred bytes, so a deep one is named from inside its folder."""
    if len(bytes(folder / _SOCKET)) < 100:
        yield str(folder / _SOCKET)
    else:
        with chdir(folder):
            yield _SOCKET


async def listen(folder: Path, answer: Callable[[Message], Awaitable[Message]]) -> asyncio.Server:
    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, ValueError):
            request = json.loads(await asyncio.wait_for(reader.readline(), _SECONDS))
            reply = await answer(request if isinstance(request, dict) else {})
            writer.write(json.dumps(reply).encode() + b"\n")

    listener = socket.socket(socket.AF_UNIX)
    try:
        with _path(folder) as path:
            Path(path).unlink(missing_ok=True)
            listener.bind(path)
            os.chmod(path, 0o600)
    except OSError as error:
        listener.close()
        raise CommandError(
            f"cannot make the socket {folder / _SOCKET}: {faults.cause(error, folder)}"
        ) from None
    return await asyncio.start_unix_server(serve, sock=listener)


def ask(folder: Path, request: Message) -> Message | None:
    """For a request that changes nothing. None if no server is running there."""
    try:
        return _exchange(folder, request, patient=False)
    except (OSError, ValueError):
        raise CommandError(f"the server in {folder} does not answer") from None


def order(folder: Path, request: Message) -> Message | None:
    """For a request that changes something. None if no server is running there.

    Once it is sent the server will act on it, however late. So it goes only to a server that has just
    answered, and its outcome is waited for with no time limit.
    """
    if ask(folder, {"ask": "online"}) is None:
        return None
    try:
        reply = _exchange(folder, request, patient=True)
    except (OSError, ValueError, KeyboardInterrupt):
        raise CommandError("no answer came from the server, so that may or may not have been done") from None
    if reply and "error" in reply:
        raise CommandError(reply["error"])
    return reply


def _exchange(folder: Path, request: Message, *, patient: bool) -> Message | None:
    with socket.socket(socket.AF_UNIX) as client:
        client.settimeout(_SECONDS)
        try:
            with _path(folder) as path:
                client.connect(path)
        except (FileNotFoundError, NotADirectoryError, ConnectionRefusedError):
            return None
        except PermissionError:
            raise CommandError(f"cannot open {folder}: run this as the user that runs the server") from None
        client.sendall(json.dumps(request).encode() + b"\n")
        if patient and not select.select([client], [], [], _SECONDS)[0]:
            print("Waiting for the server, whose disk may be slow...", file=sys.stderr, flush=True)
            client.settimeout(None)
        with client.makefile("rb") as stream:
            answer: Message = json.loads(stream.readline())
    return answer
