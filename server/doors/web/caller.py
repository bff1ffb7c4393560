"""What a request says of whoever sent it, as far as that can be believed."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from aiohttp import web

from server.access.addresses import network_of
from server.rooms import codes
from server.settings.config import Config
from tui.languages.words import LANGUAGES

_COOKIE = re.compile(r"[\w-]{43}", re.ASCII)
_HOST = re.compile(r"([a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(:[0-9]{1,5})?")
_WISH = re.compile(r"([a-z]{2,3})(?:-[a-z0-9-]*)?(?: *; *q=([01](?:\.[0-9]{0,3})?))?")
_PATH = re.compile(r"/(?:(?P<code>[A-Za-z]{6})/?)?(?P<screen>(?<=/)screen/?)?", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True, slots=True)
class Caller:
    address: str
    """As the limits count it."""
    origin: str
    """Where they reached this server. Empty if the request doesn't say."""
    language: str

    @property
    def secure(self) -> bool:
        return self.origin.startswith("https:")

    @property
    def cookie_name(self) -> str:
        # With this prefix, a browser lets neither plain HTTP nor a neighbouring domain set it.
        return "__Host-parlour" if self.secure else "parlour"

    @property
    def shareable_origin(self) -> str:
        """Whoever plays on the server's own machine reached it at an address that is no use to friends."""
        with suppress(ValueError):
            host = urlsplit(self.origin).hostname or "localhost"
            if host.rpartition(".")[2] == "localhost":
                return ""
            address = ip_address(host)
            if address.is_loopback or address.is_unspecified:
                return ""
        return self.origin


@dataclass(frozen=True, slots=True)
class Place:
    code: str = ""
    screen: bool = False


def place_at(path: str) -> Place | None:
    """Any six letters will do, so that a mistyped code is told so in the player's own words."""
    if path.lower().rstrip("/") == "/screen":
        return Place(screen=True)
    match = _PATH.fullmatch(path)
    return Place((match["code"] or "").upper(), bool(match["screen"])) if match else None


def wanted(place: Place, fragment: str) -> str:
    """A link can carry a rejoin code after its #, which browsers never put in a request."""
    return fragment if not place.screen and codes.room_of_rejoin_code(fragment) else place.code


def is_proxy(address: str, config: Config) -> bool:
    if not config.trusted_proxies:
        return False
    parsed = ip_address(address.partition("%")[0])
    if isinstance(parsed, IPv6Address):
        parsed = parsed.ipv4_mapped or parsed
    return any(parsed in network for network in config.proxy_networks)


def caller_of(request: web.BaseRequest, peer: str, config: Config) -> Caller:
    headers = request.headers
    host = headers.get("Host", "").lower()
    forwarded = headers.get("X-Forwarded-Proto", "") if is_proxy(peer, config) else ""
    secure = forwarded.rpartition(",")[2].strip() == "https" or config.public_url == f"https://{host}"
    origin = f"{'https' if secure else 'http'}://{host}" if _HOST.fullmatch(host) else ""
    address = _true_address(peer, headers.getall("X-Forwarded-For", []), config)
    return Caller(network_of(address), origin, language_of(headers.get("Accept-Language", "")))


def _true_address(peer: str, forwarded: list[str], config: Config) -> str:
    """Each proxy adds its own caller at the end, so everything before our proxies' entries may be made up."""
    address = peer
    for entry in reversed(",".join(forwarded).split(",")):
        if not is_proxy(address, config):
            break
        try:
            address = str(ip_address(entry.strip().partition("%")[0]))
        except ValueError:
            break
    return address


def language_of(accept_language: str) -> str:
    wishes = (_WISH.fullmatch(part.strip()) for part in accept_language[:300].lower().split(","))
    known = [(wish[1], float(wish[2] or 1)) for wish in wishes if wish and wish[1] in LANGUAGES]
    language, weight = max(known, key=lambda wish: wish[1], default=("en", 1))
    return language if weight else "en"


def from_own_page(request: web.BaseRequest, caller: Caller, config: Config) -> bool:
    """Any site can make a browser open a socket to this one, but not hide which site it is."""
    host = caller.origin.partition("://")[2]
    # HTTPS may have ended at a proxy that the config doesn't name.
    own = {config.public_url, caller.origin, host and f"https://{host}"} - {""}
    return request.headers.get("Origin", "").lower() in own


def cookie_of(request: web.BaseRequest, caller: Caller) -> str | None:
    cookie = request.cookies.get(caller.cookie_name, "")
    return cookie if _COOKIE.fullmatch(cookie) else None


def new_cookie() -> str:
    return secrets.token_urlsafe(32)
