"""Committing a turn of the daily card together with all that follows from it."""

from collections.abc import Callable

from engine.daily.news import News, news
from engine.room.state import Room, World
from server.rooms.live import LiveRoom
from server.rooms.services import Services
from server.store.transactions import Write


async def turn(services: Services, live: LiveRoom, change: Callable[[Room, World], Room | None]) -> None:
    """For any change that can turn or close a card."""
    also: list[Write] = []

    def with_its_rows(room: Room, world: World) -> Room | None:
        changed = change(room, world)
        if changed and (happened := news(room.memory.daily, changed.memory.daily)):
            also.extend(rows_for(services, changed, happened))
        return changed

    await live.change(with_its_rows, also=also)


def rows_for(services: Services, room: Room, happened: News) -> list[Write]:
    """They are written in the turn's own transaction, so a crash keeps both or neither."""
    return []
