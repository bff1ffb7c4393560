"""What a relay prints is untrusted: only well-formed addresses are taken, and the rest is mere text."""

import json
import re
from contextlib import suppress

from engine.text import harmless
from server.doors.relay.tunnel import SshAddress
from server.settings.values import host_fault, origin_of

_COLOUR = re.compile(r"\x1b\[[0-9;?]{0,32}[A-Za-z]")
# Their banners hold other links, so only these lines count: localhost.run's, and sish's.
_LINK = re.compile(r"(?:\S+ tunneled with tls termination,|HTTPS:) +(https://\S+)")
_SSH = re.compile(r"TCP: +([a-z0-9][a-z0-9.-]*):([0-9]{1,5})", re.IGNORECASE | re.ASCII)
_SAFE_LINK = re.compile(r"https://[a-z0-9][a-z0-9.-]*(:[0-9]+)?")
_MAX_LINE, _MAX_QUOTED = 1000, 200


def plain(line: str) -> str:
    return harmless(_COLOUR.sub("", line[:_MAX_LINE])).strip()


def quoted(said: str) -> str:
    """A sentence to add to an error, or nothing."""
    text = plain(said)[:_MAX_QUOTED]
    return f' It said: "{text}"' if text else ""


def safe_link(url: str) -> str | None:
    link = origin_of(url)
    return link if link and _SAFE_LINK.fullmatch(link) else None


def link_in(line: str) -> str | None:
    event = _event(line)
    if event.get("event") == "tcpip-forward" and event.get("status", "success") == "success":
        address = event.get("address")
        if isinstance(address, str):
            return safe_link(f"https://{address}") if event.get("tls_termination", True) else None
    match = _LINK.match(plain(message_in(line)))
    return safe_link(match[1]) if match else None


def ssh_address_in(line: str) -> SshAddress | None:
    match = _SSH.fullmatch(plain(line))
    if match and not host_fault("host", match[1]) and 1 <= int(match[2]) <= 65535:
        return SshAddress(match[1].lower(), int(match[2]))
    return None


def message_in(line: str) -> str:
    """What a line says to people."""
    return str(_event(line).get("message", line))


def _event(line: str) -> dict[str, object]:
    """localhost.run prints one JSON object a line."""
    with suppress(ValueError, RecursionError):
        if isinstance(event := json.loads(line), dict):
            return event
    return {}
