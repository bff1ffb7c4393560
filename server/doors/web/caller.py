"""Who sent a request, as far as what it says can be believed."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import web

from server.access.addresses import network_of
from server.doors.web.connection import Connection
from server.doors.web.language import language_of
from server.doors.web.names import is_localhost
from server.doors.web.proxies import forwarded_address
from server.settings.config import Config

_COOKIE = re.compile(r"[\w-]{43}", re.ASCII)
_HOST = re.compile(r"([a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(:[0-9]{1,5})?")


@dataclass(frozen=True, slots=True)
class Caller:
    address: str
    """As the limits count it."""
    forwarded: bool
    """A trusted proxy gave that address."""
    host: str
    """The name and port at which they reached this server. Empty if the request doesn't say."""
    secure: bool
    """They came by HTTPS."""
    language: str

    @property
    def origin(self) -> str:
        return self.host and f"{'https' if self.secure else 'http'}://{self.host}"

    @property
    def shareable_origin(self) -> str:
        """Whoever plays on the server's own machine reached it at an address that is no use to friends."""
        with suppress(ValueError):
            name = urlsplit(self.origin).hostname or "localhost"
            if is_localhost(name):
                return ""
            address = ip_address(name)
            if address.is_loopback or address.is_unspecified:
                return ""
        return self.origin

    def is_on_our_page(self, page_origin: str, public_url: str) -> bool:
        """Any site can make a browser open a socket to this one, but not hide which site it is."""
        # HTTPS may have ended at a proxy that the config doesn't name.
        ours = {public_url, self.origin, self.host and f"https://{self.host}"} - {""}
        return page_origin.lower() in ours

    @property
    def cookie_name(self) -> str:
        # With this prefix, a browser lets neither plain HTTP nor a neighbouring domain set it.
        return "__Host-parlour" if self.secure else "parlour"


def caller_of(request: web.BaseRequest, connection: Connection, public_url: str, config: Config) -> Caller:
    headers = request.headers
    host = headers.get("Host", "").lower()
    # Some relays rewrite Host, but whatever comes through the tunnel was sent to the public link.
    secure = public_url == f"https://{host}" or (connection.from_tunnel and public_url.startswith("https:"))
    forwarded = None
    if connection.from_proxy:
        forwarded = forwarded_address(headers.getall("X-Forwarded-For", []), config)
        secure = secure or headers.get("X-Forwarded-Proto", "").rpartition(",")[2].strip() == "https"
    return Caller(
        address=network_of(forwarded or connection.peer),
        forwarded=forwarded is not None,
        host=host if _HOST.fullmatch(host) else "",
        secure=secure,
        language=language_of(headers.get("Accept-Language", "")),
    )


def cookie_of(request: web.BaseRequest, caller: Caller) -> str | None:
    cookie = request.cookies.get(caller.cookie_name, "")
    return cookie if _COOKIE.fullmatch(cookie) else None


def new_cookie() -> str:
    return secrets.token_urlsafe(32)
