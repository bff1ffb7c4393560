"""A person's rooms, as home lists them."""

from server.rooms import codes
from server.sessions.client import Client
from server.store.summary import Summary
from tui.model.link import RoomEntry, Waiting

_LISTED = 20
# Some of the latest will have been left.
_LOOKED_AT = 2 * _LISTED
_KNOCK_SECONDS = 7 * 86_400


def own_rooms(client: Client) -> list[str]:
    """The codes of all the rooms that know them, those that they have left included."""
    me = client.identity
    stored = client.hub.store.rooms_of(me.id) if me.id else []
    return list(dict.fromkeys([*stored, *(code for code, _ in reversed(me.rejoin_codes))]))


def summaries(client: Client) -> list[Summary]:
    """The latest rooms in which they have a seat."""
    me, store = client.identity, client.hub.store
    if client.visitor.local:
        return store.summaries(me.id, latest=_LOOKED_AT)
    found = (
        {one.code: one for one in store.summaries(me.id, latest=_LOOKED_AT) if me.id in one.keys}
        if me.id
        else {}
    )
    for (code, _), rejoin_code in reversed(me.rejoin_codes.items()):
        if code not in found and (one := store.summary(code)) and codes.hashed(rejoin_code) in one.codes:
            found[code] = one
    return list(found.values())


def first_room(client: Client) -> str:
    """Where someone goes who has asked for no room: to a game that they are in, or to their only room."""
    rooms = summaries(client)
    real = [room.code for room in rooms if not room.practice]
    return next((room.code for room in rooms if room.playing), real[0] if len(real) == 1 else "")


def entries(client: Client) -> tuple[RoomEntry, ...]:
    rooms = [room for room in summaries(client) if not room.practice][:_LISTED]
    return tuple(
        RoomEntry(
            room.code,
            room.name,
            room.names,
            _here(client, room),
            room.playing,
            _waiting(client, room),
            room.lasting,
        )
        for room in rooms
    )


def _here(client: Client, room: Summary) -> tuple[str, ...]:
    live = client.hub.rooms.get(room.code)
    return tuple(member.name for member in live.room.members if member.online) if live else ()


def _waiting(client: Client, room: Summary) -> Waiting:
    me = client.identity.id
    if me in room.told:
        return "let_in"
    if client.hub.clock.date() - room.knocked < _KNOCK_SECONDS:
        return "knock"
    if me in room.awaited and not client.visitor.local:
        return "turn"
    proofs = {me, *map(codes.hashed, client.identity.rejoin_codes.values())}
    return "" if proofs.isdisjoint(room.card_waits) else "card"
