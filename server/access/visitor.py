"""What a door knows of whoever has come to it."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Visitor:
    address: str = ""
    key: str | None = None
    """The fingerprint of an SSH key that they have proved they hold, or a `cookie_key`."""
    wants: str = ""
    """The room code or rejoin code in their command or link."""
    invitation: str = "{code}"
    language: str = "en"
    """The one that their terminal or browser asks for."""
    screen: bool = False
    """They have come to be the shared screen of the room that they want."""
    tab: str = ""
    """Tells a browser's tab coming back from a second tab."""
    resuming: bool = False
    """Their page has reconnected by itself, so they have asked to go nowhere new."""
    web_address: str = ""
    """Where they reached the web door, if that makes a better link than the server's own guess."""
    local: bool = False
    """They are at the terminal on which Parlour runs."""
    answers: Callable[[], Awaitable[bool]] | None = None
    """Asks whether their line is still alive, where the door has a way to."""

    @property
    def tab_key(self) -> str | None:
        """For a second person who plays in another tab of the same browser."""
        return f"tab:{digest(self.key, self.tab)}" if self.key and self.tab else None


def cookie_key(cookie: str) -> str:
    """No fingerprint starts like this, so a cookie can't pass for an SSH key."""
    return f"cookie:{digest(cookie)}"


def digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="backslashreplace")).hexdigest()
