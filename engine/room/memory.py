"""What a room keeps from one game to the next."""

from dataclasses import dataclass, field

from engine.actions import SeatId
from engine.cards import Card
from engine.daily.state import Daily
from engine.room.history import Record
from engine.room.webhook import Webhook
from engine.scrapbook.state import Book


@dataclass(frozen=True, slots=True)
class OwnCard:
    card: Card
    author: SeatId


@dataclass(frozen=True, slots=True)
class Veto:
    card: str
    by: SeatId
    """Empty once they have erased their profile."""


Drafts = dict[SeatId, dict[str, tuple[str, ...]]]
"""For each seat, what its pages have asked to have kept, under names of their own."""


@dataclass(frozen=True, slots=True)
class Memory:
    """What outlasts a game."""

    seen: tuple[str, ...] = ()
    """Longest ago first."""
    own_cards: tuple[OwnCard, ...] = ()
    history: dict[str, Record] = field(default_factory=dict)
    vetoes: tuple[Veto, ...] = ()
    drafts: Drafts = field(default_factory=dict)
    """Cards and lists that are being written."""
    daily: Daily = field(default_factory=Daily)
    webhook: Webhook = field(default_factory=Webhook)
    scrapbook: Book = field(default_factory=Book)

    @property
    def left_out(self) -> frozenset[str]:
        return frozenset(veto.card for veto in self.vetoes)
