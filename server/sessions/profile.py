"""A person's own affairs: their devices, their name in all their rooms, and erasing themselves."""

from contextlib import suppress

from engine.actions import Event, Refusal
from engine.room import claims, members
from engine.room.state import Room, World
from server.access.visitor import digest
from server.rooms.erasing import erase_seat
from server.sessions import home
from server.sessions.client import Client, clients
from server.store.people import KnownDevice
from server.store.reader import Unreadable
from server.store.transactions import Write
from tui.model.link import DeviceEntry

_DAY = 86_400
_SIGNED_OUT = Event("closed.signed_out")


def _devices(client: Client) -> dict[str, tuple[KnownDevice, str, str]]:
    """By an id that is safe to show. With each, the code and name of the one room that it opens, if so."""
    me, store = client.identity.id, client.hub.store
    if me is None:
        return {}
    found = [(device, "", "") for device in store.devices_of(me)]
    for room in home.summaries(client):
        # Only those who came to the seat later, or whoever was let in could shut its owner out.
        later = (other for keys in room.shared if me in keys for other in keys[keys.index(me) + 1 :])
        found += [(device, room.code, room.name) for other in later for device in store.devices_of(other)]
    return {digest(device.key, code)[:16]: (device, code, name) for device, code, name in found}


def _keyless(client: Client) -> dict[str, tuple[Client, Room]]:
    """By an id that is safe to show, the terminals that have a seat of theirs only while connected."""
    me = client.identity.id
    return {
        digest(other.nonce)[:16]: (other, other.live.room)
        for other in clients(client.hub.sessions)
        if me and other.live and not other.identity.key
        if any(me in other.live.room.member(seat).keys for seat in other.seats)
    }


def devices(client: Client) -> tuple[DeviceEntry, ...]:
    hub, entries = client.hub, []
    connected = {other.identity.key for other in clients(hub.sessions)}
    for device_id, (device, code, name) in _devices(client).items():
        days = 0 if device.key in connected else max(0, int((hub.clock.date() - device.used) // _DAY))
        owner = hub.people.by_id(device.person)
        borrowed = owner is not None and owner.borrowed
        this = device.key == client.identity.key
        entries.append(DeviceEntry(device_id, device.kind, days, this, name or code, borrowed))
    for device_id, (other, room) in _keyless(client).items():
        entries.append(DeviceEntry(device_id, "", 0, False, room.name or room.code, other.identity.borrowed))
    return tuple(sorted(entries, key=lambda entry: not entry.this))


async def sign_out(client: Client, device_id: str) -> None:
    """With no id, this device. Nothing is erased: the device just no longer opens anything."""
    client.check_stage("home", "room")
    client.pace()
    hub, me = client.hub, client.identity
    if connected := _keyless(client).get(device_id):
        connected[0].close(_SIGNED_OUT)
        client.changed()
        return
    found = _devices(client).get(device_id) if device_id else me.device and (me.device, "", "")
    if found is None and device_id:
        raise Refusal("too_late")
    if not found:
        client.close(_SIGNED_OUT)
        return
    device, code, _ = found
    owner = hub.people.by_id(device.person)
    borrowed = owner is not None and owner.borrowed

    def forget(room: Room, _: World) -> Room:
        return members.replace_key(room, device.person, None)

    # One write cuts it off, so that a failing disk can't leave it connected and yet unlisted.
    if borrowed or not code:
        await hub.people.sign_out(device.key)
    else:
        await hub.rooms.change(code, forget)
    hub.links.cancel(device.person)
    for other in clients(hub.sessions):
        if code and not borrowed:
            if other.identity.id == device.person:
                other.shut_out_of(code, Event("notice.seat_signed_out"))
        elif other.identity.key == device.key:
            other.close(_SIGNED_OUT)
    for room_code in hub.store.rooms_of(device.person) if borrowed else ():
        with suppress(Refusal):
            await hub.rooms.change(room_code, forget)
    client.changed()


async def rename_in_rooms(client: Client) -> tuple[str, ...]:
    """Gives the rooms in which the name is taken, or can't be changed just now."""
    client.check_stage("home", "room")
    client.pace("chat")
    me, refused = client.identity, []

    def rename(room: Room, _: World) -> Room | None:
        member = me.own_member(room)
        return claims.rename(room, member.id, me.person.name) if member else None

    for room in home.summaries(client):
        try:
            await client.hub.rooms.change(room.code, rename)
        except Refusal:
            refused.append(room.name or room.code)
    return tuple(refused)


async def erase(client: Client) -> None:
    hub, me = client.hub, client.identity
    if me.borrowed:
        raise Refusal("not_allowed")
    # Every table on this terminal is its owner's, so they all go.
    for summary in hub.store.summaries() if client.visitor.local else ():
        await hub.rooms.delete(summary.code)
    spared = await _erase_from_rooms(client)
    if me.key and me.id:
        # Or they would be told that all is erased, while a room that can't be read still names them.
        if hub.store.missed(me.key) or hub.store.missed(me.id):
            raise Refusal("data_damaged")
        await hub.people.erase(me.account)
        # Another of their devices may have come in while that was being stored.
        await _erase_from_rooms(client)
    # At once rather than in a lull, since they are about to be told that it is gone.
    await hub.writer.commit(hub.store.scrub, alone=True)
    client.close(Event("closed.erased_but_seat" if spared else "closed.erased"))


async def _erase_from_rooms(client: Client) -> bool:
    """Whether a seat has to wait, because a knock opened it to them and its owner may yet undo that."""
    hub, me, spared = client.hub, client.identity, set()
    writes: list[Write] = []

    def erase_seats(room: Room, world: World) -> Room | None:
        own = me.own_member(room)
        seats = {member.id for member in room.members if me.id in member.keys or member is own}
        if not seats:
            return None
        disputed = seats & claims.disputed(room, me.id, world.date)
        spared.update(disputed)
        for seat in sorted(seats):
            if seat in disputed:
                room = claims.erase_later(room, seat)
            else:
                room = erase_seat(hub.store, room, seat, writes, by=me.id)
        return members.replace_key(room, me.person.id, None)

    for other in clients(hub.sessions):
        if other is not client and other.identity.account is me.account:
            other.close(Event("closed.erased_elsewhere"))
    hub.links.cancel(me.person.id)
    for code in home.own_rooms(client):
        writes.clear()
        with suppress(Unreadable):
            await hub.rooms.change(code, erase_seats, player_left=True, also=writes)
    return bool(spared)
