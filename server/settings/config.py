"""The server's settings. Flags come first, then PARLOUR_* variables, then the file."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

import tomli
from platformdirs import user_data_path
from pydantic import Field, TypeAdapter, ValidationError

from decks.format.syntax import ODD_SPACES, STRING
from decks.source.encoding import decode
from decks.source.problems import likely
from server.base.errors import CommandError
from server.settings import envfile

_PREFIX = "PARLOUR_"
_CONFIG_VARIABLE = f"{_PREFIX}CONFIG"
_MAX_FILE_BYTES = 100_000
_HOST = re.compile(r"[\w.:%-]*")
_CONTROL = re.compile(r"[\x00-\x1f]")
# Pasting from a web page brings odd spaces and code fences, which only matter inside quotes.
_PASTED = re.compile(rf"({STRING}|#.*)|[{ODD_SPACES}]|^[ \t]*```.*", re.MULTILINE)
_BACKSLASH = "put a text with backslashes in single quotes, like 'C:\\games'"
_SYNTAX_FIXES = {
    "Cannot overwrite": "this key is given twice; keep one",
    "Unescaped": _BACKSLASH,
    "Invalid hex": _BACKSLASH,
}
_SYNTAX = 'write each line as key = 2222 or key = "text", with straight quotes'

Count = Annotated[int, Field(ge=1, le=1_000_000_000)]
Port = Annotated[int, Field(ge=0, le=65535)]


@dataclass(frozen=True, kw_only=True)
class Config:
    """deploy/parlour.example.toml explains each key."""

    host: str = ""
    port: Port = 2222
    public_host: str = ""
    public_port: Port = 0
    web_port: Port | None = None
    web_host: str = ""
    public_url: str = ""
    """Empty, or an origin as a browser writes it: lower case, ASCII, with no default port or last slash."""
    trusted_proxies: tuple[str, ...] = ()
    data_dir: str = ""
    decks: tuple[str, ...] = ()
    password: str = field(default="", repr=False)
    authorized_keys: str = ""

    max_connections: Count = 700
    max_per_address: Count = 100
    max_logging_in: Count = 100
    max_logging_in_per_address: Count = 25
    login_seconds: Count = 120
    max_channels: Count = 2
    max_rooms: Count = 2000
    max_rooms_per_address: Count = 20
    max_wrong_guesses: Count = 30
    max_chat_per_minute: Count = 40
    max_chat_length: Annotated[int, Field(ge=1, le=2000)] = 300
    max_requests_per_minute: Count = 600
    max_input_bytes: Annotated[int, Field(ge=64, le=1_000_000)] = 4096
    max_columns: Annotated[int, Field(ge=80, le=2000)] = 240
    max_rows: Annotated[int, Field(ge=24, le=1000)] = 80
    max_backlog_bytes: Annotated[int, Field(ge=1024, le=1_000_000_000)] = 65536
    idle_minutes: Count = 30
    unplayed_room_days: Count = 30
    played_room_days: Count = 365

    def folder(self, *, local: bool = False) -> Path:
        default = user_data_path("parlour", appauthor=False) / ("local" if local else "server")
        return Path(self.data_dir).expanduser() if self.data_dir else default

    @property
    def deck_files(self) -> list[Path]:
        return [Path(deck).expanduser() for deck in self.decks]

    @property
    def web_listens_on(self) -> str:
        """A server kept to one address for SSH must not open the web on all of them."""
        return self.web_host or self.host

    @property
    def proxy_networks(self) -> list[IPv4Network | IPv6Network]:
        return [ip_network(proxy, strict=False) for proxy in self.trusted_proxies]


_TYPES: dict[str, Any] = {setting.name: setting.type for setting in fields(Config)}
KEYS = tuple(_TYPES)
_LISTS = {
    "decks": 'should be a list of files, like ["ours.toml"]',
    "trusted_proxies": 'should be a list of IP addresses or networks, like ["127.0.0.1", "10.0.0.0/8"]',
}
_PATHS = ("data_dir", "decks", "authorized_keys")
# What other servers call the same things.
_OTHER_NAMES = {
    **dict.fromkeys(("address", "bind", "listen", "listen_address", "listenaddress"), "host"),
    **dict.fromkeys(("domain", "hostname"), "public_host"),
    **dict.fromkeys(("max_clients", "max_players"), "max_connections"),
    **dict.fromkeys(("http_port", "https_port", "web"), "web_port"),
    **dict.fromkeys(("base_url", "external_url", "url", "web_url"), "public_url"),
    **dict.fromkeys(("proxies", "proxy"), "trusted_proxies"),
}


def load_config(flags: Mapping[str, object], environ: Mapping[str, str], file: Path | None) -> Config:
    """Raises a CommandError that lists everything wrong, each with its source."""
    return read_config(flags, environ, file)[0]


def read_config(
    flags: Mapping[str, object], environ: Mapping[str, str], file: Path | None
) -> tuple[Config, set[str]]:
    """With the keys that were given, whether or not at their default."""
    if file is None and environ.get(_CONFIG_VARIABLE):
        file = Path(environ[_CONFIG_VARIABLE])
    problems: list[str] = []
    given = _from_file(file, problems) if file else {}
    for key in KEYS:
        if text := environ.get(_PREFIX + key.upper()):
            given[key] = (_PREFIX + key.upper(), text.split(",") if key in _LISTS else text)
        if flags.get(key) is not None:
            given[key] = (f"--{key.replace('_', '-')}", flags[key])
    values = {key: _tidied(key, value) for key, (_, value) in given.items()}
    problems += [f"{given[key][0]}: {key} {fault}" for key in values if (fault := _fault(key, values[key]))]
    if problems:
        raise CommandError("\n".join(problems))
    config = TypeAdapter(Config).validate_python(values)
    if config.web_port and (config.web_listens_on, config.web_port) == (config.host, config.port):
        raise CommandError(f"{given['web_port'][0]}: web_port should differ from port, which is for SSH")
    return config, set(given)


def _fault(key: str, value: object) -> str | None:
    """What is wrong with a value, to be read after its key. It never shows the value: that may be secret."""
    if isinstance(getattr(Config, key), int):
        return _number_fault(key, value)
    if key == "web_port":
        fault = None if value is None else _number_fault(key, value)
        return fault and f'{fault}, or "off"'
    if key in _LISTS:
        if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
            return _LISTS[key]
        return next(filter(None, map(_path_fault if key == "decks" else _proxy_fault, value)), None)
    if not isinstance(value, str):
        return "should be text in quotes"
    if key == "password":
        return "is only spaces; leave it empty for no password" if value.isspace() else None
    if key == "public_url":
        return _url_fault(value)
    return _path_fault(value) if key in _PATHS else _host_fault(key, value)


def _number_fault(key: str, value: object) -> str | None:
    whole = "should be a whole number, in digits alone"
    # Pydantic would take true for 1, and 1.000, which is a thousand to many people, for 1 as well.
    if type(value) not in (int, str) or (isinstance(value, str) and "." in value):
        return whole
    try:
        TypeAdapter(_TYPES[key]).validate_python(value)
    except ValidationError as error:
        bound = error.errors()[0].get("ctx", {})
        if "ge" in bound:
            return f"should be at least {bound['ge']}"
        return f"should be at most {bound['le']}" if "le" in bound else whole
    return None


def _host_fault(key: str, host: str) -> str | None:
    if re.fullmatch(r"([^:]*|\[.*\]):\d+", host):
        return f"takes no port; put that in {key.replace('host', 'port')}"
    with suppress(UnicodeError):
        # As the resolver will, which refuses a name with an empty or overlong part.
        host.encode("idna")
        if _HOST.fullmatch(host) and host.count(":") != 1:
            return None
    return "should be a bare name or address, like play.example.org"


def _proxy_fault(proxy: str) -> str | None:
    try:
        network = ip_network(proxy, strict=False)
    except ValueError:
        return _LISTS["trusted_proxies"]
    return None if network.prefixlen else "would let anyone claim any address; name the proxy's own"


def _origin(url: str) -> str | None:
    """As a browser would write it, or None if this is more or less than an origin."""
    with suppress(ValueError):
        parts = urlsplit(url)
        host, usual_port = parts.hostname, {"http": 80, "https": 443}.get(parts.scheme)
        extras = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
        if host and usual_port and parts.port != 0 and not extras and not _host_fault("host", host):
            host = f"[{host}]" if ":" in host else host.encode("idna").decode()
            return f"{parts.scheme}://{host}" + ("" if parts.port in (None, usual_port) else f":{parts.port}")
    return None


def _url_fault(url: str) -> str | None:
    if not url or _origin(url):
        return None
    return "should be http:// or https:// and a name, with no path, like https://play.example.org"


def _path_fault(path: str) -> str | None:
    if _CONTROL.search(path):
        return f"holds a control character; {_BACKSLASH}"
    try:
        os.fsencode(path)
        Path(path).expanduser()
    except UnicodeError:
        return "has letters that this locale can't spell; set LANG=C.UTF-8"
    except RuntimeError:
        return "starts with a home folder that doesn't exist; write the path in full"
    return None


def unknown_variables(environ: Mapping[str, str]) -> list[str]:
    """Warnings only, since other programs may set these: Kubernetes makes PARLOUR_SERVICE_HOST, say."""
    known = [_CONFIG_VARIABLE, envfile.VARIABLE, *(_PREFIX + key.upper() for key in KEYS)]
    unknown = (name for name in sorted(environ) if name.startswith(_PREFIX) and name not in known)
    return [f"{name} is ignored: {_fix(name, _PREFIX)}" for name in unknown]


def _fix(name: str, prefix: str = "") -> str:
    # Without the prefix, which would make every variable resemble every other.
    key = name.removeprefix(prefix).lower()
    guess = _OTHER_NAMES.get(key) or likely(key, (*KEYS, "config") if prefix else KEYS)
    if guess is None:
        return "there is no such setting (see docs/hosting.md)"
    return f"did you mean {prefix + guess.upper() if prefix else guess}?"


def _tidied(key: str, value: object) -> object:
    if key == "web_port" and (value is False or str(value).strip().lower() in ("", "off")):
        return None
    if key == "public_url" and isinstance(value, str):
        return _origin(value.strip()) or value.strip()
    if key in _LISTS and isinstance(value, str | list):
        names = [value] if isinstance(value, str) else value
        trimmed = [name.strip() if isinstance(name, str) else name for name in names]
        return [name for name in trimmed if name != ""]
    if key == "password" or not isinstance(value, str):
        return value
    return re.sub(r"^\[(.*)\]$", r"\1", value.strip()) if key.endswith("host") else value.strip()


def _from_file(file: Path, problems: list[str]) -> dict[str, tuple[str, object]]:
    try:
        with file.open("rb") as stream:
            data = stream.read(_MAX_FILE_BYTES + 1)
        if len(data) > _MAX_FILE_BYTES:
            raise ValueError("is too large to be a config file")
        text = _PASTED.sub(lambda match: match[1] or " ", decode(data))
        table = tomli.loads(text)
    except OSError as error:
        raise CommandError(f"cannot read the config file {file}: {error.strerror}") from None
    except tomli.TOMLDecodeError as error:
        fix = next((fix for start, fix in _SYNTAX_FIXES.items() if error.msg.startswith(start)), _SYNTAX)
        raise CommandError(f"{file}:{error.lineno}: {error.msg}; {fix}") from None
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{file}: {error}") from None
    given: dict[str, tuple[str, object]] = {}
    for written, value in table.items():
        start = re.search(rf"""^[ \t]*["'\[]*{re.escape(written)}(?![\w-])""", text, re.MULTILINE)
        place = f"{file}:{text.count(chr(10), 0, start.start()) + 1}" if start else str(file)
        key = re.sub(r"[\s-]+", "_", written.strip().lower())
        if isinstance(value, dict):
            problems.append(f"{place}: there are no sections; remove [{written}] and keep its keys")
        elif key not in KEYS:
            problems.append(f"{place}: unknown key {written!r}; {_fix(key)}")
        elif key in given:
            problems.append(f"{place}: {key} is given twice; keep one")
        else:
            given[key] = (place, _beside(file, _tidied(key, value)) if key in _PATHS else value)
    return given


def _beside(file: Path, value: object) -> object:
    """A relative path in the file means the same from whichever folder the server is started."""
    if isinstance(value, list):
        return [_beside(file, path) for path in value]
    if not isinstance(value, str) or not value or value.startswith("~"):
        return value
    return str(file.absolute().parent / value)
