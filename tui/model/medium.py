"""The little that pages may know of the medium that shows them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Medium:
    name: str
    """Its help is in the catalogues under `help.medium`."""
    preferences: tuple[str, ...]
    """Those that mean something here."""
    copies: bool = False
    downloads: bool = False
    """It can also send a file."""
    follows_device: tuple[str, ...] = ()
    """The preferences that it takes from the device until they are chosen."""
