"""The server's settings. Flags come first, then PARLOUR_* variables, then the file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any

from platformdirs import user_data_path
from pydantic import Field, TypeAdapter

from server.base.errors import CommandError
from server.settings import envfile
from server.settings.configfile import read_file, suggestion
from server.settings.values import LISTS, fault_in, tidied
from server.settings.webhook_hosts import SERVICE_AT

_PREFIX = "PARLOUR_"
_CONFIG_VARIABLE = f"{_PREFIX}CONFIG"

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
    web_names: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    data_dir: str = ""
    decks: tuple[str, ...] = ()
    password: str = field(default="", repr=False)
    authorized_keys: str = ""
    webhook_hosts: tuple[str, ...] = tuple(SERVICE_AT)
    notice: str = ""
    contact: str = ""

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


def load_config(flags: Mapping[str, object], environ: Mapping[str, str], file: Path | None) -> Config:
    """Raises a CommandError that lists everything wrong, each with its source."""
    return read_config(flags, environ, file)[0]


def read_config(
    flags: Mapping[str, object], environ: Mapping[str, str], file: Path | None
) -> tuple[Config, set[str], list[str]]:
    """With the keys that were given, whether or not at their default, and any warnings."""
    if file is None and environ.get(_CONFIG_VARIABLE):
        file = Path(environ[_CONFIG_VARIABLE])
    problems: list[str] = []
    warnings: list[str] = []
    given = read_file(file, KEYS, problems, warnings) if file else {}
    for key in KEYS:
        if text := environ.get(_PREFIX + key.upper()):
            given[key] = (_PREFIX + key.upper(), text.split(",") if key in LISTS else text)
        if flags.get(key) is not None:
            given[key] = (f"--{key.replace('_', '-')}", flags[key])
    values = {key: tidied(key, value) for key, (_, value) in given.items()}
    for key, value in values.items():
        if fault := fault_in(key, value, _TYPES[key]):
            problems.append(f"{given[key][0]}: {key} {fault}")
    if problems:
        raise CommandError("\n".join(problems))
    config = TypeAdapter(Config).validate_python(values)
    if config.web_port and (config.web_listens_on, config.web_port) == (config.host, config.port):
        raise CommandError(f"{given['web_port'][0]}: web_port should differ from port, which is for SSH")
    return config, set(given), warnings


def unknown_variables(environ: Mapping[str, str]) -> list[str]:
    """Warnings only, since other programs may set these: Kubernetes makes PARLOUR_SERVICE_HOST, say."""
    known = [_CONFIG_VARIABLE, envfile.VARIABLE, *(_PREFIX + key.upper() for key in KEYS)]
    unknown = (name for name in sorted(environ) if name.startswith(_PREFIX) and name not in known)
    return [f"{name} is ignored: {suggestion(name, (*KEYS, 'config'), _PREFIX)}" for name in unknown]
