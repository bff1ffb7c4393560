"""People, and the devices that they come from."""

import json
import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Literal

from server.store.tables import Row

DeviceKind = Literal["ssh", "browser", "local", ""]


def new_person_id() -> str:
    return f"person:{secrets.token_hex(12)}"


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str = ""
    preferences: dict[str, str] = field(default_factory=dict)
    visited: float = 0
    way_back: str = ""
    """The hash of their private link, if they have one."""

    def row(self) -> Row:
        return {**asdict(self), "preferences": json.dumps(self.preferences)}


@dataclass(frozen=True, slots=True)
class KnownDevice:
    key: str
    """An SSH key's fingerprint, or a cookie's hash."""
    person: str
    kind: DeviceKind = ""
    used: float = 0
    password_proof: str = ""
    """Shows that it has given the server's present password."""

    def row(self) -> Row:
        return asdict(self)


def read_preferences(text: str) -> dict[str, str]:
    """Damaged ones are no reason to lock their owner out."""
    with suppress(ValueError, TypeError):
        return dict(json.loads(text))
    return {}
