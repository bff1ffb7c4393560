"""Committing a turn of the daily card together with all that follows from it."""

from collections.abc import Callable

from engine.daily.news import News, news
from engine.room.state import Room, World
from server.rooms import posts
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

    # Dealing from the built-in decks alone is quicker than the way to a thread and back.
    await live.change(with_its_rows, also=also, slow=bool(live.room.decks or live.room.memory.own_cards))


def rows_for(services: Services, room: Room, happened: News) -> list[Write]:
    """They are written in the turn's own transaction, so a crash keeps both or neither.

    This may run in a thread, so it only makes the writes. Whatever must be read, they read.
    """
    return posts.rows_for_turn(services, room, happened)
