"""Which devices have been signed out, erased or shut out, noted apart from the hub's own books."""

from contextlib import contextmanager

from server.rooms import codes
from server.sessions.client import clients


class StillIn(AssertionError):
    pass


class CutOff:
    """A device stays cut off until its person gives a private code or knocks."""

    def __init__(self):
        self.count = 0
        self._lost = {}
        """By a device's key, what it must not open: people's ids, and seats as (room code, seat)."""
        self._links = []
        """Each link code, with the key that made it, its person's id, and the seat that it opens."""
        self._proving = []
        """The connections that are in the middle of giving a code or knocking."""

    def check(self, hub):
        for client in clients(hub.sessions):
            me, lost = client.identity, self._lost.get(client.identity.key, set())
            seat = (client.live.room.code, client.device.owner) if client.device else None
            if (opened := lost & {me.id, seat}) and client not in self._proving:
                raise StillIn(f"{me.key} was cut off, and still opens {opened}")

    @contextmanager
    def proving(self, client):
        self._proving.append(client)
        self._forgive(client)
        try:
            yield
        finally:
            self._proving.remove(client)
            self._forgive(client)

    def _forgive(self, client):
        devices = client.hub.store.devices_of(client.identity.person.id)
        for key in (client.visitor.key, client.visitor.tab_key, *(device.key for device in devices)):
            self._lost.pop(key, None)

    def note_link(self, client, seat):
        place = (client.live.room.code, seat) if seat else None
        self._links.append((client.link_code, client.identity.key, client.identity.person.id, place))

    @contextmanager
    def signing_out(self, client, known, only_in):
        """`only_in` is a room's code, if the device is somebody else's and only shares a seat there."""
        hub = client.hub
        seats = _seats_of(hub, known.person)
        yield
        lost = {seat for seat in seats if seat[0] == only_in} if only_in else {known.person, *seats}
        self._cut(hub, [known.key], lost)
        self._check_links(
            hub, lambda key, person, seat: key == known.key and not (only_in and seat not in lost)
        )

    @contextmanager
    def erasing(self, client):
        hub, me = client.hub, client.identity.person.id
        keys, seats = [device.key for device in hub.store.devices_of(me)], _seats_of(hub, me)
        yield
        self._cut(hub, keys, {me, *seats})
        self._check_links(hub, lambda key, person, seat: person == me)
        if hub.store.person(me) or hub.store.devices_of(me) or _seats_of(hub, me):
            raise StillIn(f"{me} was erased, and is still stored")

    @contextmanager
    def undoing(self, client, number):
        hub, room = client.hub, client.live and client.live.room
        knock = next((knock for knock in room.knocks if knock.number == number), None) if room else None
        yield
        seat = room.code, knock.seat
        strangers = set(room.member(knock.seat).keys) - set(knock.told)
        self._cut(hub, [device.key for one in strangers for device in hub.store.devices_of(one)], {seat})
        self._check_links(hub, lambda key, person, opens: opens == seat and person not in knock.told)

    def _cut(self, hub, keys, lost):
        self.count += 1
        for key in keys:
            self._lost.setdefault(key, set()).update(lost)
        self.check(hub)

    def _check_links(self, hub, is_void):
        for code, *maker in self._links:
            if is_void(*maker) and hub.links.find(code):
                raise StillIn(
                    f"a link into {codes.room_of_private_code(code)} outlasts its maker's place there"
                )


def _seats_of(hub, person):
    rooms = filter(None, map(hub.store.read, hub.store.rooms_of(person)))
    return {(room.code, member.id) for room in rooms for member in room.members if person in member.keys}
