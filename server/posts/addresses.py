"""Which webhook addresses are taken. Anyone can be a host, so this decides whom the server will call."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from engine.actions import Refusal
from server.settings.values import origin_of
from server.settings.webhook_hosts import SERVICE_AT
from tui.model.posts import LONGEST_ADDRESS

# A service is known by the shape of its path, so that it can be self-hosted or behind a relay.
_PATHS = {
    "slack": r"/services/\w+/\w+/\w+",
    "discord": r"/api(/v\d+)?/webhooks/\d+/[\w-]+",
    "google_chat": r"/v1/spaces/[\w-]+/messages",
    "mattermost": r"(/[\w-]+)*/hooks/\w+",
    "ntfy": r"/[\w-]{1,64}",
}
_ADDRESS = re.compile(r"https?://[\w.:\[\]-]+(/[\w/.~%-]*)?(\?[\w.~%=&+/-]*)?", re.ASCII | re.IGNORECASE)
_AROUND_A_PASTE = " \t\r\n\u00a0\u200b\ufeff<>\"'`“”‘’«»"


@dataclass(frozen=True, slots=True)
class Address:
    service: str
    origin: str
    path: str = field(repr=False)
    query: str = field(repr=False)

    @property
    def whole(self) -> str:
        return self.origin + self.path + (f"?{self.query}" if self.query else "")


def read_address(typed: str, hosts: Sequence[str]) -> Address:
    """Raises a Refusal, which never quotes the address."""
    if not hosts:
        raise Refusal("posts.off")
    text = typed.strip(_AROUND_A_PASTE).replace("&amp;", "&")
    # ntfy's apps show a topic with no scheme.
    text = text if "://" in text else f"https://{text}"
    if len(text) > LONGEST_ADDRESS or not _ADDRESS.fullmatch(text):
        raise Refusal("posts.not_an_address")
    origin = origin_of("/".join(text.partition("?")[0].split("/")[:3]))
    if origin is None:
        raise Refusal("posts.not_an_address")
    if not _listed(origin, hosts):
        secure = origin.replace("http:", "https:")
        raise Refusal("posts.needs_https" if _listed(secure, hosts) else "posts.not_listed")
    parts = urlsplit(text)
    path = parts.path.rstrip("/")
    owners = [service for host, service in SERVICE_AT.items() if _listed(origin, [host])]
    for service in owners or _PATHS:
        if re.fullmatch(_PATHS[service], path):
            return Address(service, origin, path, parts.query)
    raise Refusal("posts.not_a_webhook")


def allowed(address: str, hosts: Sequence[str]) -> Address | None:
    """For one that was stored, since the list may have changed."""
    try:
        return read_address(address, hosts)
    except Refusal:
        return None


def _listed(origin: str, hosts: Sequence[str]) -> bool:
    return any(origin == host or ("*" in host and fnmatchcase(origin, host)) for host in hosts)
