"""Tidying each setting's value, and saying what is wrong with one."""

import os
import re
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any, get_args
from urllib.parse import urlsplit

from pydantic import TypeAdapter, ValidationError

LISTS = {
    "decks": 'should be a list of files, like ["ours.toml"]',
    "trusted_proxies": 'should be a list of IP addresses or networks, like ["127.0.0.1", "10.0.0.0/8"]',
    "web_names": 'should be a list of bare names, like ["games.example.org"]',
    "webhook_hosts": 'should be a list of origins with no path, like ["https://chat.example.org"], or "off"',
}
PATHS = ("data_dir", "decks", "authorized_keys")
BACKSLASH_FIX = "put a text with backslashes in single quotes, like 'C:\\games'"
_HOST = re.compile(r"[\w.:%-]*")
_CONTROL = re.compile(r"[\x00-\x1f]")


def tidied(key: str, value: object) -> object:
    if key == "web_port" and (value is False or str(value).strip().lower() in ("", "off")):
        return None
    if key == "public_url" and isinstance(value, str):
        return origin_of(value.strip()) or value.strip()
    if key in LISTS and isinstance(value, str | list):
        names = [value] if isinstance(value, str) else value
        trimmed = [name.strip() if isinstance(name, str) else name for name in names]
        if key == "webhook_hosts":
            # An empty variable counts as unset, so there has to be a word for an empty list.
            trimmed = [] if trimmed == ["off"] else [_webhook_origin(name) or name for name in trimmed]
        return [name for name in trimmed if name != ""]
    if key == "password" or not isinstance(value, str):
        return value
    return re.sub(r"^\[(.*)\]$", r"\1", value.strip()) if key.endswith("host") else value.strip()


def fault_in(key: str, value: object, annotation: Any) -> str | None:
    """What is wrong with a value, to be read after its key. It never shows the value: that may be secret."""
    if int in get_args(annotation):
        return _number_fault(value, annotation)
    if key == "web_port":
        fault = None if value is None else _number_fault(value, annotation)
        return fault and f'{fault}, or "off"'
    if key in LISTS:
        if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
            return LISTS[key]
        check = {
            "decks": _path_fault,
            "trusted_proxies": _proxy_fault,
            "web_names": _name_fault,
            "webhook_hosts": _webhook_host_fault,
        }[key]
        return next(filter(None, map(check, value)), None)
    if not isinstance(value, str):
        return "should be text in quotes"
    if key == "password":
        return "is only spaces; leave it empty for no password" if value.isspace() else None
    if limit := {"notice": 500, "contact": 200}.get(key):
        return f"should be at most {limit} characters" if len(value) > limit else None
    if key == "public_url":
        return url_fault(value)
    return _path_fault(value) if key in PATHS else host_fault(key, value)


def _number_fault(value: object, annotation: Any) -> str | None:
    whole = "should be a whole number, in digits alone"
    # Pydantic would take true for 1, and 1.000, which is a thousand to many people, for 1 as well.
    if type(value) not in (int, str) or (isinstance(value, str) and "." in value):
        return whole
    try:
        TypeAdapter(annotation).validate_python(value)
    except ValidationError as error:
        bound = error.errors()[0].get("ctx", {})
        if "ge" in bound:
            return f"should be at least {bound['ge']}"
        return f"should be at most {bound['le']}" if "le" in bound else whole
    return None


def host_fault(key: str, host: str) -> str | None:
    if re.fullmatch(r"([^:]*|\[.*\]):\d+", host):
        return f"takes no port; put that in {key.replace('host', 'port')}"
    with suppress(UnicodeError):
        # As the resolver will, which refuses a name with an empty or overlong part.
        host.encode("idna")
        if _HOST.fullmatch(host) and host.count(":") != 1:
            return None
    return "should be a bare name or address, like play.example.org"


def _name_fault(name: str) -> str | None:
    return LISTS["web_names"] if host_fault("host", name) else None


def _webhook_origin(name: object) -> str | None:
    """Its name may start with *. for every name under a domain."""
    if not isinstance(name, str):
        return None
    origin = origin_of(name.replace("://*.", "://", 1))
    return origin.replace("://", "://*.") if origin and "://*." in name else origin


def _webhook_host_fault(name: str) -> str | None:
    return None if _webhook_origin(name) else LISTS["webhook_hosts"]


def _proxy_fault(proxy: str) -> str | None:
    try:
        network = ip_network(proxy, strict=False)
    except ValueError:
        return LISTS["trusted_proxies"]
    return None if network.prefixlen else "would let anyone claim any address; name the proxy's own"


def origin_of(url: str) -> str | None:
    """As a browser would write it, or None if this is more or less than an origin."""
    with suppress(ValueError):
        parts = urlsplit(url)
        host, usual_port = parts.hostname, {"http": 80, "https": 443}.get(parts.scheme)
        extras = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
        if host and usual_port and parts.port != 0 and not extras and not host_fault("host", host):
            host = f"[{host}]" if ":" in host else host.encode("idna").decode()
            return f"{parts.scheme}://{host}" + ("" if parts.port in (None, usual_port) else f":{parts.port}")
    return None


def url_fault(url: str) -> str | None:
    if not url or origin_of(url):
        return None
    return "should be http:// or https:// and a name, with no path, like https://play.example.org"


def _path_fault(path: str) -> str | None:
    if _CONTROL.search(path):
        return f"holds a control character; {BACKSLASH_FIX}"
    try:
        os.fsencode(path)
        Path(path).expanduser()
    except UnicodeError:
        return "has letters that this locale can't spell; set LANG=C.UTF-8"
    except RuntimeError:
        return "starts with a home folder that doesn't exist; write the path in full"
    return None
