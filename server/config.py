"""The server's settings. A flag beats a PARLOUR_* variable, which beats the config file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated

import tomli
from platformdirs import user_data_path
from pydantic import Field, TypeAdapter, ValidationError

from decks.encoding import decode
from decks.problems import likely
from server.errors import CommandError

_PREFIX = "PARLOUR_"
_CONFIG_VARIABLE = f"{_PREFIX}CONFIG"
_MAX_FILE_BYTES = 100_000
_HOST = re.compile(r"[\w.:%-]*")

Count = Annotated[int, Field(ge=1, le=1_000_000_000)]
Port = Annotated[int, Field(ge=0, le=65535)]


@dataclass(frozen=True, kw_only=True)
class Config:
    """deploy/parlour.example.toml explains each key."""

    host: str = ""
    port: Port = 2222
    public_host: str = ""
    public_port: Port = 0
    data_dir: str = ""
    decks: tuple[str, ...] = ()
    password: str = field(default="", repr=False)
    authorized_keys: str = ""

    max_connections: Count = 500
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
    unplayed_room_days: Count = 1
    played_room_days: Count = 365

    def folder(self, *, local: bool = False) -> Path:
        default = user_data_path("parlour", appauthor=False) / ("local" if local else "server")
        return Path(self.data_dir).expanduser() if self.data_dir else default

    @property
    def deck_files(self) -> list[Path]:
        return [Path(deck).expanduser() for deck in self.decks]


KEYS = tuple(one.name for one in fields(Config))
_PATHS = ("data_dir", "decks", "authorized_keys")


def load_config(flags: Mapping[str, object], environ: Mapping[str, str], file: Path | None) -> Config:
    """Raises a CommandError that lists everything wrong, each with its source."""
    if file is None and environ.get(_CONFIG_VARIABLE):
        file = Path(environ[_CONFIG_VARIABLE])
    problems: list[str] = []
    given = _from_file(file, problems) if file else {}
    for key in KEYS:
        if text := environ.get(_PREFIX + key.upper()):
            given[key] = (_PREFIX + key.upper(), text.split(",") if key == "decks" else text)
        if flags.get(key) is not None:
            given[key] = (f"--{key.replace('_', '-')}", flags[key])
    values = {key: _tidied(key, value) for key, (_, value) in given.items()}
    for key, value in values.items():
        if isinstance(value, bool):
            problems.append(f"{given[key][0]}: {key} can't be true or false")
        elif key.endswith("host") and isinstance(value, str) and not _HOST.fullmatch(value):
            problems.append(f"{given[key][0]}: {key} should be a bare name or address, like play.example.org")
        elif key.endswith("host") and isinstance(value, str) and value.count(":") == 1:
            problems.append(
                f"{given[key][0]}: {key} takes no port; put that in {key.replace('host', 'port')}"
            )
    try:
        config = TypeAdapter(Config).validate_python(values)
    except ValidationError as error:
        for one in error.errors():
            key = str(one["loc"][0])
            problems.append(f"{given[key][0]}: {one['msg'].replace('Input', key)}")
    if problems:
        raise CommandError("\n".join(problems))
    return config


def unknown_variables(environ: Mapping[str, str]) -> list[str]:
    """Warnings only, since other programs may set these: Kubernetes makes PARLOUR_SERVICE_HOST, say."""
    known = [_CONFIG_VARIABLE, *(_PREFIX + key.upper() for key in KEYS)]
    unknown = (name for name in sorted(environ) if name.startswith(_PREFIX) and name not in known)
    return [f"{name} is ignored: {_fix(name, known)}" for name in unknown]


def _fix(name: str, known: list[str]) -> str:
    guess = likely(name, known)
    return f"did you mean {guess}?" if guess else "there is no such setting (see docs/hosting.md)"


def _tidied(key: str, value: object) -> object:
    if key == "password":
        return str(value) if type(value) is int else value
    if key == "decks":
        names = [value] if isinstance(value, str) else value
        return (
            [name.strip() if isinstance(name, str) else name for name in names]
            if isinstance(names, list)
            else value
        )
    if isinstance(value, str):
        return value.strip().strip("[]") if key.endswith("host") else value.strip()
    return value


def _from_file(file: Path, problems: list[str]) -> dict[str, tuple[str, object]]:
    try:
        with file.open("rb") as stream:
            data = stream.read(_MAX_FILE_BYTES + 1)
        if len(data) > _MAX_FILE_BYTES:
            raise ValueError("is too large to be a config file")
        text = decode(data)
        table = tomli.loads(text)
    except OSError as error:
        raise CommandError(f"cannot read the config file {file}: {error.strerror}") from None
    except tomli.TOMLDecodeError as error:
        hint = 'write each line as key = 2222 or key = "text"'
        raise CommandError(f"{file}:{error.lineno}: {error.msg}; {hint}") from None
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
            problems.append(f"{place}: unknown key {written!r}; {_fix(key, list(KEYS))}")
        elif key in given:
            problems.append(f"{place}: {key} is given twice; keep one")
        else:
            given[key] = (place, _beside(file, _tidied(key, value)) if key in _PATHS else value)
    return given


def _beside(file: Path, value: object) -> object:
    """A relative path in the file means the same from whichever folder the server is started."""
    if isinstance(value, list):
        return [_beside(file, one) for one in value]
    return (
        str(file.absolute().parent / Path(value).expanduser()) if isinstance(value, str) and value else value
    )
