"""What a live room knows of a connection."""

from typing import Protocol

from engine.actions import Event, SeatId


class Watcher(Protocol):
    """A player's device, a shared screen, or someone at the door."""

    @property
    def seats(self) -> tuple[SeatId, ...]: ...

    @property
    def is_screen(self) -> bool: ...

    @property
    def readers(self) -> tuple[str, ...]:
        """As whom it reads the chat: its seats, or a shared screen's pass."""

    @property
    def language(self) -> str: ...

    def room_changed(self) -> None: ...

    def send_home(self, why: Event | None) -> None: ...
