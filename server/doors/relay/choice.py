"""The relay that `--share` names."""

import re
import shutil
from dataclasses import dataclass
from typing import Literal

from server.base.errors import CommandError
from server.settings.values import host_fault

CLOUDFLARED = "cloudflared"
ANONYMOUS_USER = "nokey"
_LOCALHOST_RUN = "localhost.run"
_RELAY = re.compile(
    r"(?:(?P<user>[\w.+-]+)@)?(?P<host>\w[\w.-]*|\[[0-9a-fA-F:.]+\])(?::(?P<port>[0-9]{1,5}))?", re.ASCII
)


@dataclass(frozen=True, slots=True)
class Relay:
    kind: Literal["localhost.run", "sish", "own server", "cloudflared"]
    host: str
    """For cloudflared, the program's path."""
    user: str | None = None
    port: int | None = None
    """None, like `user`, leaves it to ~/.ssh/config."""


def relay_named(text: str, public_url: str) -> Relay:
    if text == CLOUDFLARED:
        if public_url:
            raise CommandError("cloudflared picks the link; for a named tunnel, use --behind URL instead")
        if program := shutil.which(CLOUDFLARED):
            return Relay("cloudflared", program)
        raise CommandError("cloudflared is not installed; install it, or use --share alone")
    match = _RELAY.fullmatch(text)
    host = match["host"].strip("[]").lower() if match else ""
    if not match or host_fault("host", host) or not 1 <= int(match["port"] or 22) <= 65535:
        raise CommandError("--share takes [user@]host[:port], like me@example.org, or cloudflared")
    user, port = match["user"], int(match["port"]) if match["port"] else None
    if user == ANONYMOUS_USER or f".{host}".endswith(f".{_LOCALHOST_RUN}"):
        if public_url:
            raise CommandError(f"{host} picks the link; unset public_url, or give --share your own server")
        return Relay("localhost.run", host, user or ANONYMOUS_USER, port)
    return Relay("own server" if public_url else "sish", host, user, port)
