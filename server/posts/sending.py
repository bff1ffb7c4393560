"""One request to a chat service. Only `serve` imports this, so that local play needs no aiohttp."""

import json
from contextlib import suppress

import aiohttp

from server.posts.addresses import Address
from server.posts.formats import Message, request_for
from server.posts.replies import Outcome, outcome_of

SECONDS = 8
"""Less than a stopping server is given, so that a post under way is recorded."""
_MOST_REPLY_BYTES = 2048
_HEADERS = {"Content-Type": "application/json; charset=utf-8", "User-Agent": "Parlour"}


async def send(address: Address, message: Message, seconds: float = SECONDS) -> Outcome:
    """No error gets out, since aiohttp's quote the address."""
    url, body = request_for(address, message)
    data = json.dumps(body, ensure_ascii=False).encode()
    timeout = aiohttp.ClientTimeout(total=seconds, connect=seconds / 2, ceil_threshold=seconds + 1)
    try:
        # A new connection each time: on an old one that breaks, there is no telling whether the post went.
        async with (
            aiohttp.ClientSession(timeout=timeout, headers=_HEADERS, auto_decompress=False) as session,
            session.post(
                url, data=data, allow_redirects=False, skip_auto_headers=["Accept-Encoding"]
            ) as reply,
        ):
            start = b""
            if reply.status == 429:
                with suppress(aiohttp.ClientError, TimeoutError):
                    start = await reply.content.read(_MOST_REPLY_BYTES)
            return outcome_of(address.service, reply.status, reply.headers.get("Retry-After", ""), start)
    except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.InvalidURL):
        return Outcome("unreachable")
    except (aiohttp.ClientError, OSError):
        return Outcome("silent")
