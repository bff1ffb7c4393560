"""The part of the link that posts to the group's chat."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

LONGEST_ADDRESS = 500
SERVICES = {
    "slack": "Slack",
    "mattermost": "Mattermost",
    "discord": "Discord",
    "google_chat": "Google Chat",
    "ntfy": "ntfy",
}


class PostsView(NamedTuple):
    """The address is never in it."""

    may_set_up: bool = False
    """They are the host, on a server that posts."""
    service: str = ""
    """Its name, for as long as there is an address or a reason why it was switched off."""
    on: bool = False
    answers: bool = False
    trouble: str = ""
    """For the host: why the latest post failed."""


class PostsLink(Protocol):
    def view(self) -> PostsView: ...

    async def set_address(self, address: str, language: str) -> None:
        """It is kept only if a test post goes through."""

    async def test(self) -> None: ...

    async def remove_address(self) -> None: ...

    async def include_answers(self, *, included: bool) -> None: ...

    async def post(self, lines: Sequence[str], *, invites: bool = False, way_in: bool = True) -> None:
        """For any member. The lines go as plain text, and with `way_in` the room's link follows them."""
