"""What every kind of tunnel offers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, NoReturn, Protocol


class SshAddress(NamedTuple):
    host: str
    port: int


@dataclass(frozen=True, slots=True)
class Addresses:
    """Where friends should find the two doors. Nothing has checked it yet."""

    link: str = ""
    ssh: SshAddress | None = None
    link_advice: str = ""
    """What to try if the link leads nowhere."""
    ssh_advice: str = ""
    named_by: str | None = None
    """The IP address of the relay that named them, or None if the host did."""


class TunnelError(Exception):
    """Shown to the host as it is, so it says what failed and what to try."""


class Tunnel(Protocol):
    name: str
    silence_advice: str
    """What to try if it gives no address."""

    async def run(self, announce: Callable[[Addresses], None]) -> NoReturn:
        """Carries visitors until it raises a TunnelError. Its addresses may change meanwhile."""
