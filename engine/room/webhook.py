"""Where a room's posts go."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Webhook:
    address: str = field(default="", repr=False)
    """A secret. Empty if there is none, or if it has been switched off."""
    service: str = ""
    language: str = ""
    """The host's, when they gave the address."""
    trouble: str = ""
    """Why the latest post failed, as a code."""
