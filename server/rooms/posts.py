"""A room's side of posting: the rows that it adds to the outbox, and what it hears back."""

from collections.abc import Sequence
from dataclasses import replace

from engine.daily.news import News
from engine.room.daily import with_daily
from engine.room.state import Room, World
from engine.room.webhook import Webhook
from server.posts.addresses import allowed
from server.posts.replies import SWITCHES_OFF
from server.rooms.registry import Rooms
from server.rooms.services import Services
from server.store import outbox
from server.store.outbox import Post
from server.store.transactions import Write
from tui.languages.words import Words
from tui.pages.daily.post import turn

STALE_SECONDS = 3 * 3600


def with_webhook(room: Room, webhook: Webhook) -> Room:
    """With no address, no card may say that its answers will be posted."""
    if not webhook.address:
        room = with_answers_posted(room, posted=False)
    return replace(room, memory=replace(room.memory, webhook=webhook))


def with_answers_posted(room: Room, *, posted: bool) -> Room:
    """Switching on counts from the next card. Switching off counts for the open ones too, for good."""
    daily = room.memory.daily
    cards = daily.cards if posted else tuple(replace(card, answers_posted=False) for card in daily.cards)
    return with_daily(room, replace(daily, post_answers=posted, cards=cards))


def rows(
    services: Services, room: Room, lines: Sequence[str], *, invites: bool = False, way_in: bool = True
) -> list[Write]:
    """Empty if the room has nowhere to post."""
    webhook, date = room.memory.webhook, services.clock.date()
    if not allowed(webhook.address, services.config.webhook_hosts):
        return []
    post = Post(webhook.service, webhook.address, tuple(lines), invites, date + STALE_SECONDS, way_in)

    def write() -> None:
        with services.store.writing() as db:
            outbox.add(db, room.code, post, date)

    return [write]


def rows_for_turn(services: Services, room: Room, news: News) -> list[Write]:
    webhook = room.memory.webhook
    if not webhook.address or news.turned is None:
        return []
    words = Words(webhook.language, names={member.id: member.name for member in room.members})
    return rows(services, room, turn(words, room.name, news, answers=room.memory.daily.post_answers))


async def report(rooms: Rooms, code: str, address: str, trouble: str) -> None:
    """It tells of no event, since that would count as a visit."""

    def note(room: Room, _: World) -> Room | None:
        webhook = room.memory.webhook
        if webhook.address != address or webhook.trouble == trouble:
            return None
        kept = "" if trouble in SWITCHES_OFF else address
        return with_webhook(room, replace(webhook, address=kept, trouble=trouble))

    # Most posts go well, and then no room need be loaded.
    if not rooms.stopping and (trouble or outbox.room_shows_trouble(rooms.services.store, code)):
        await rooms.change(code, note)
