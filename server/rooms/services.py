"""What every room of one process works with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from decks.personalities import load_cast
from engine.cards import Deck
from engine.room.state import Room, World
from server.base.clock import Clock
from server.base.jobs import Jobs
from server.settings.config import Config
from server.store.store import Store
from server.store.writer import Writer


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    writer: Writer
    config: Config
    clock: Clock
    jobs: Jobs
    chance: Random
    decks: tuple[Deck, ...]
    homes: dict[Callable[[], None], str] = field(default_factory=dict)
    """For each open home page, how to refresh it, and the person whose rooms it lists."""

    def refresh_homes(self, *rooms: Room) -> None:
        people = (
            {key for room in rooms for member in room.members for key in member.keys} if self.homes else ()
        )
        for refresh in [refresh for refresh, person in self.homes.items() if person in people]:
            refresh()

    def world(self, now: float) -> World:
        return World(now, self.clock.date(), self.chance.getrandbits(128), self.decks, load_cast())

    def view_context(self, now: float = 0) -> World:
        """The world with no seed, for looking at a room rather than changing it."""
        return World(now, self.clock.date(), 0, self.decks, load_cast())
