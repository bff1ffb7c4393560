"""Ways to break the server, each of which the kills must find."""

from dataclasses import replace

from server.rooms.live import LiveRoom
from server.store import daily
from server.store.scrapbook import MOMENTS
from server.store.store import Store


def _games_are_shown_before_they_are_saved():
    LiveRoom._save = lambda live, room, also, save=LiveRoom._save: room.match or save(live, room, also)


def _daily_cards_are_not_saved():
    daily.save = lambda *_: False


def _vetoes_are_lost_on_loading():
    def read(store, code, honest=Store.read):
        room = honest(store, code)
        return room and replace(room, memory=replace(room.memory, vetoes=()))

    Store.read = read


def _links_are_not_saved():
    def save_device(store, device, honest=Store.save_device):
        others = "SELECT 1 FROM devices WHERE person = ? AND key != ?"
        if not store._db.execute(others, (device.person, device.key)).fetchall():
            honest(store, device)

    Store.save_device = save_device


def _signing_out_is_not_saved():
    Store.delete_device = lambda *_: None


def _a_moment_takes_the_place_of_the_last():
    def put(store, code, number, moment, honest=MOMENTS.put):
        store.erase("DELETE FROM moments WHERE code = ? AND moment LIKE '%\"game:%'", code)
        honest(store, code, number, moment)

    MOMENTS.put = put


def _a_moment_is_saved_without_its_room():
    async def commit(live, changed, world, presence, also, honest=LiveRoom._commit):
        if changed.memory.scrapbook.made > live.room.memory.scrapbook.made:
            await live._services.writer.commit(also[0])
        else:
            await honest(live, changed, world, presence, also)

    LiveRoom._commit = commit


FAULTS = {
    "games are shown before they are saved": _games_are_shown_before_they_are_saved,
    "daily cards are not saved": _daily_cards_are_not_saved,
    "vetoes are lost on loading": _vetoes_are_lost_on_loading,
    "links are not saved": _links_are_not_saved,
    "signing out is not saved": _signing_out_is_not_saved,
    "a moment takes the place of the last": _a_moment_takes_the_place_of_the_last,
    "a moment is saved without its room": _a_moment_is_saved_without_its_room,
}
