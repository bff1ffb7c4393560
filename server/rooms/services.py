"""What every room of one process works with."""

from dataclasses import dataclass
from random import Random

from decks.personalities import load_cast
from engine.cards import Deck
from engine.room.state import World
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

    def world(self, now: float) -> World:
        return World(now, self.clock.date(), self.chance.getrandbits(128), self.decks, load_cast())

    def view_context(self, now: float = 0) -> World:
        """The world with no seed, for looking at a room rather than changing it."""
        return World(now, self.clock.date(), 0, self.decks, load_cast())
