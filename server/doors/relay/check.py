"""Visiting our own doors by their public addresses, as a friend would."""

import asyncio
import errno
import json
import socket
import ssl
from dataclasses import dataclass
from functools import cache, partial
from ipaddress import IPv6Address, ip_address
from typing import Any

import aiohttp
import asyncssh

from server.doors.relay.tunnel import Addresses

SECONDS = 8
_MAX_ANSWER_BYTES = 1000
_TOO_NEAR = "the relay named an address on this computer or its network, so it was not opened"


@dataclass(frozen=True, slots=True)
class Problem:
    cause: str
    advice: str
    answered: bool = False
    """Something answered in this server's place, so it isn't our own network that is down."""


class Checker:
    def __init__(self, server_id: str, fingerprint: str) -> None:
        """What this server's web door and SSH door identify themselves by."""
        self._server_id = server_id
        self._fingerprint = fingerprint
        self.sees_visitors = True
        """Whether, at the last check of the link, a trusted proxy said who the visitor was."""

    async def link_problem(self, addresses: Addresses) -> Problem | None:
        advice = addresses.link_advice
        connector = aiohttp.TCPConnector(
            ssl=await asyncio.to_thread(_trusted_authorities),
            socket_factory=partial(_socket_for, named_by=addresses.named_by),
        )
        try:
            async with aiohttp.ClientSession(connector=connector) as http:
                async with asyncio.timeout(SECONDS):
                    problem = await self._page_problem(http, addresses)
                return problem or await self._socket_problem(http, addresses.link)
        except aiohttp.ClientConnectorDNSError:
            return Problem("its name is not in DNS", advice)
        except aiohttp.ClientConnectorCertificateError:
            advice = "If browsers accept it, only this check is wrong: on a Mac, run Install Certificates."
            return Problem("its certificate is not trusted", advice)
        except aiohttp.ClientSSLError:
            return Problem("HTTPS is not set up for that name", advice)
        except aiohttp.ClientConnectorError as error:
            return Problem(_TOO_NEAR if error.strerror == _TOO_NEAR else "nothing answers there", advice)
        except (aiohttp.ClientError, OSError, ValueError):
            return Problem("no page came back", advice)

    async def _page_problem(self, http: aiohttp.ClientSession, addresses: Addresses) -> Problem | None:
        async with http.get(f"{addresses.link}/check", allow_redirects=False) as response:
            status, body = response.status, b""
            while len(body) < _MAX_ANSWER_BYTES and (more := await response.content.read(_MAX_ANSWER_BYTES)):
                body += more
        if status == 421:
            advice = "Have the proxy pass on the Host header, or add the name that it sends to web_names."
            return Problem("it arrives under another name", advice)
        if status == 429:
            return Problem("too many requests have come from this address", "Wait a minute.")
        if status != 200:
            return Problem(f"it answers with status {status}", addresses.link_advice, answered=True)
        if self._server_id.encode() not in body:
            return Problem("another server answers there", addresses.link_advice, answered=True)
        self.sees_visitors = json.loads(body) == {"server": self._server_id, "forwarded": True}
        return None

    async def _socket_problem(self, http: aiohttp.ClientSession, link: str) -> Problem | None:
        try:
            async with (
                asyncio.timeout(SECONDS),
                http.ws_connect(
                    f"{link}/socket?check", origin=link, max_msg_size=_MAX_ANSWER_BYTES
                ) as opened,
            ):
                if (await opened.receive()).data == self._server_id:
                    return None
        except (aiohttp.ClientError, OSError, ValueError):
            pass
        advice = "The proxy must pass on the Upgrade, Connection and Origin headers (see docs/hosting.md)."
        return Problem("the page loads, but its WebSocket does not get through", advice)

    async def ssh_problem(self, addresses: Addresses) -> Problem | None:
        assert addresses.ssh
        host, port = addresses.ssh
        try:
            async with asyncio.timeout(SECONDS):
                found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
                # Version 4 first, as in invitations.
                address = str(min(found)[4][0])
                if not _may_open(address, addresses.named_by):
                    return Problem(_TOO_NEAR, addresses.ssh_advice)
                key = await asyncssh.get_server_host_key(address, port, config=None, options=_no_keys())
        except socket.gaierror:
            return Problem("its name is not in DNS", addresses.ssh_advice)
        except (OSError, asyncssh.Error):
            return Problem("nothing answers there", addresses.ssh_advice)
        if key is None or key.get_fingerprint() != self._fingerprint:
            return Problem("another server answers there", addresses.ssh_advice)
        return None


def _no_keys() -> asyncssh.SSHClientConnectionOptions:
    """The check never logs in, so it needs nothing from ~/.ssh, which a service can't even read."""
    return asyncssh.SSHClientConnectionOptions(
        config=None, client_keys=None, x509_trusted_certs=None, x509_trusted_cert_paths=None
    )


@cache
def _trusted_authorities() -> ssl.SSLContext:
    return ssl.create_default_context()


def _socket_for(found: tuple[Any, ...], named_by: str | None) -> socket.socket:
    family, kind, protocol, _, address = found
    if not _may_open(address[0], named_by):
        raise OSError(errno.EACCES, _TOO_NEAR)
    return socket.socket(family, kind, protocol)


def _may_open(address: str, named_by: str | None) -> bool:
    """A relay must not use this check to reach a service that is nearer to us than it is itself."""
    return named_by is None or _distance(address) >= _distance(named_by)


def _distance(address: str) -> int:
    """0 for this computer, 1 for a private network, and 2 for the internet or an unknown place."""
    try:
        parsed = ip_address(address.partition("%")[0])
    except ValueError:
        return 2
    if isinstance(parsed, IPv6Address):
        parsed = parsed.ipv4_mapped or parsed
    if parsed.is_loopback:
        return 0
    try:
        # Only this computer's own addresses can be bound.
        with socket.socket(socket.AF_INET if parsed.version == 4 else socket.AF_INET6) as probe:
            probe.bind((str(parsed), 0))
    except OSError:
        return 2 if parsed.is_global else 1
    return 0
