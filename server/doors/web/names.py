"""The names that this server answers to.

Any site can point its own name at a home address, and so have a visitor's browser reach a server there.
"""

import asyncio
import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from server.settings.config import Config

# What home networks add to a machine's name. Nobody can register a name under these.
_HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")


class OwnNames:
    def __init__(self, config: Config) -> None:
        machine = socket.gethostname()
        short = machine.partition(".")[0]
        names = (
            *(machine, short, *(f"{short}.{domain}" for domain in _HOME_DOMAINS)),
            *(config.host, config.web_host, config.public_host, *config.web_names),
            urlsplit(config.public_url).hostname or "",
        )
        self._names = set(map(_as_browsers_send, names))
        self._full_name: asyncio.Future[str] | None = None

    async def include(self, host: str) -> bool:
        """`host` is a Host header, which may have a port."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        name = name.lower().removesuffix(".")
        # Every browser sends a name, so a request with none is no site's doing.
        if not host or (name and name in self._names) or is_localhost(name):
            return True
        with suppress(ValueError):
            ip_address(name)
            return True
        # Asked only when needed, since it can take many seconds.
        self._full_name = self._full_name or asyncio.ensure_future(asyncio.to_thread(socket.getfqdn))
        return name == _as_browsers_send(await asyncio.shield(self._full_name))


def is_localhost(name: str) -> bool:
    return name.rpartition(".")[2] == "localhost"


def _as_browsers_send(name: str) -> str:
    with suppress(UnicodeError):
        name = name.encode("idna").decode()
    return name.lower().removesuffix(".")
