"""Taking what someone wrote out of a room and its scrapbook. Each adds to `writes`, to be committed too."""

from engine.actions import SeatId
from engine.room import moderation
from engine.room.state import Room
from server.rooms.live import LiveRoom
from server.store.transactions import Write


def writings(live: LiveRoom, room: Room, seat: SeatId, writes: list[Write]) -> Room:
    for author in moderation.authors_with(room, seat):
        room = live.scrapbook.remove_moments_of(room, author, writes)
    return moderation.forget_answers(cards(live, room, moderation.cards_of(room, seat), writes), seat)


def cards(live: LiveRoom, room: Room, card_ids: set[str], writes: list[Write]) -> Room:
    # The scrapbook first, since it tells the room's own cards by their being in the room.
    for card_id in sorted(card_ids):
        room = live.scrapbook.remove_card(room, card_id, writes)
    return moderation.remove_cards(room, card_ids)
