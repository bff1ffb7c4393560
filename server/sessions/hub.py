"""What all the connections of one process share: the rooms, the people and the gate."""

from collections.abc import Sequence
from math import inf
from random import Random, SystemRandom
from typing import Protocol

from engine.actions import Event
from engine.cards import Deck
from server.access.gate import Gate
from server.access.visitor import Visitor
from server.base.clock import Clock, SystemClock
from server.base.garbage import Activity
from server.base.jobs import Jobs
from server.posts.outbox import Outbox
from server.rooms.expiry import Expiry
from server.rooms.registry import Rooms
from server.rooms.scheduler import Scheduler
from server.rooms.services import Services
from server.sessions.links import Links
from server.sessions.people import People
from server.settings.config import Config
from server.store.store import Store
from server.store.writer import Writer
from tui.languages.words import LANGUAGES


class Connection(Protocol):
    touched_at: float

    def changed(self) -> None: ...

    def close(self, why: Event | None = None) -> None: ...


class Hub:
    def __init__(
        self,
        store: Store,
        decks: Sequence[Deck],
        config: Config,
        clock: Clock | None = None,
        chance: Random | None = None,
        writer: Writer | None = None,
        jobs: Jobs | None = None,
    ) -> None:
        self.store = store
        self.writer = writer or Writer(store)
        self.config = config
        self.clock = clock or SystemClock()
        self.jobs = jobs or Jobs()
        self.gate = Gate(config, self.clock)
        self.people = People(store, self.writer, self.clock)
        self.links = Links(self.clock)
        chance = chance or SystemRandom()
        self.rooms = Rooms(Services(store, self.writer, config, self.clock, self.jobs, chance, tuple(decks)))
        self.expiry = Expiry(self.rooms)
        self.scheduler = Scheduler(self.rooms)
        self.outbox = Outbox(store, self.writer, config, self.clock, self.jobs)
        self.sessions: list[Connection] = []
        self.invitation = "{code}"
        """The ssh command, for those who came by another door."""
        self.web_address = ""
        self.tunnelled = False
        """Friends come through a tunnel, so every invitation gives its addresses, however its reader came."""

    def invite_through_tunnel(self, link: str, invitation: str) -> None:
        """Either is empty while the tunnel doesn't carry that door. Open pages show the change at once."""
        self.tunnelled, self.web_address, self.invitation = True, link, invitation
        for session in tuple(self.sessions):
            session.changed()

    def addresses_for(self, visitor: Visitor) -> tuple[str, str]:
        """The start of a link, and the ssh command with {code} in it. Either may be empty."""
        if self.tunnelled:
            return self.web_address, self.invitation
        return visitor.web_address or self.web_address, visitor.invitation

    def language_of(self, visitor: Visitor) -> str:
        """For turning someone away: the one that they chose last time, or else the one that they ask for."""
        chosen = (
            self.people.of_device(visitor.key).person.preferences.get("language") if visitor.key else None
        )
        return chosen if chosen and chosen in LANGUAGES else visitor.language

    def activity(self) -> Activity:
        touched_at = max((session.touched_at for session in self.sessions), default=-inf)
        return Activity(len(self.sessions), self.clock.now() - touched_at)

    def stop(self, why: Event | None = None) -> None:
        """Each session learns why. All that anyone was shown is on disk, and `settled` waits for the rest."""
        if self.gate.stopping:
            return
        self.gate.stopping = True
        self.expiry.stop()
        self.scheduler.stop()
        self.outbox.stop()
        self.rooms.stop()
        for session in tuple(self.sessions):
            session.close(why)

    async def settled(self) -> None:
        await self.jobs.settled()
