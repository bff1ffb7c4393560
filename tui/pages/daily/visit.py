"""One person's visit to the daily card, and what each of its pages is given."""

from dataclasses import dataclass

from engine.actions import SeatId
from engine.daily.playing import Move
from engine.daily.view import DailyView
from engine.room.view import RoomView
from tui.languages.words import Words
from tui.model.flow import Flow
from tui.model.presenter import RoomPresenter


@dataclass
class Visit:
    """Where they have got to. All that they have confirmed is in the room, so this may be lost."""

    game_id: str
    """The live game that there was when it began. If another starts, the table comes first."""
    offered: tuple[int, SeatId] = (0, "")
    """The card and the person that they were last asked to guess. Once they have, its truth shows."""
    finished: int = 0
    """The latest card, once they have reached its results. Someone's answer mustn't snatch that page away."""
    shared: bool = False
    """The device has been shared during it. Someone who has moved to their own may still be looking."""


@dataclass(frozen=True)
class Context:
    flow: Flow
    room: RoomView
    seat: SeatId
    view: DailyView
    visit: Visit

    @property
    def words(self) -> Words:
        return self.flow.words

    @property
    def presenter(self) -> RoomPresenter:
        return self.flow.presenter

    async def play(self, move: Move) -> None:
        await self.flow.link.daily.play(self.seat, move)

    def stopped_at(self, number: int, subject: SeatId = "") -> bool:
        return self.flow.drafts.cards.get(_bookmark(self.seat)) == [str(number), subject]

    def stop_at(self, number: int, subject: SeatId = "") -> None:
        """At the truth about someone, or else to add a line. As a draft, this outlasts a reload."""
        self.flow.drafts.cards[_bookmark(self.seat)] = [str(number), subject]

    def go_on(self) -> None:
        self.visit.offered = 0, ""
        self.flow.drafts.cards.pop(_bookmark(self.seat), None)


def _bookmark(seat: SeatId) -> str:
    return f"{seat}:daily_bookmark"


def hosts(flow: Flow, room: RoomView) -> bool:
    return any(held.seat == room.host for held in flow.update.held)
