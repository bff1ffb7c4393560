"""Several people at one device: its owner, who came in by a door, and the guests whom they added.

A device goes by its owner's seat, since that is where its key or rejoin code leads. It still does once the
owner has left, so that their guests can play on. In local play everyone shares, and nobody is a guest.
"""

from collections.abc import Collection

from engine.actions import Refusal, SeatId, Who
from engine.room import members
from engine.room.state import Room


def owner_of(room: Room, seat: SeatId) -> SeatId:
    return room.member(seat).device or seat


def seats(room: Room, seat: SeatId) -> tuple[SeatId, ...]:
    """Everyone at this member's device who is still in the room, its owner first."""
    if room.local:
        return tuple(member.id for member in room.current if not member.bot)
    owner = owner_of(room, seat)
    return room.guests(owner) if room.member(owner).gone else (owner, *room.guests(owner))


def connect(room: Room, seat: SeatId, date: float) -> Room:
    """A device has shown that it is this member's. If they were a guest, they now have one of their own."""
    if room.member(seat).device:
        room = move_out(room, seat)
    if room.member(seat).erase_at:
        room = room.with_member(seat, erase_at=0)
    together = seats(room, seat)
    if not room.local and (not together or members.new_evening(room, date)):
        together = (seat, *room.guests(seat))
    return members.connect(room, together or (seat,), date)


def move_out(room: Room, seat: SeatId, device_keys: Collection[str] | None = None) -> Room:
    """Part this member from the others at their device. They are offline until their new one connects.

    An owner leaves the device to its first guest, with the keys that stay with it: by default, all of theirs.
    """
    member, guests = room.member(seat), room.guests(seat)
    if not member.device and not guests:
        return room
    room = members.overlook(room, seat).with_member(seat, device="", online=False, overlooked=False)
    if guests:
        heir = guests[0]
        for guest in (other.id for other in room.members if other.device == seat):
            room = room.with_member(guest, device="" if guest == heir else heir)
        for key in member.keys:
            if device_keys is None or key in device_keys:
                room = members.recognise(room, heir, key, lent=key == member.lent_to)
    return room if member.gone else room.tell("room.own_device", who=Who(seat))


def barred(room: Room, seat: SeatId) -> bool:
    """A guest of this device is kept out, and would otherwise be back under another name."""
    owner = owner_of(room, seat)
    return any(member.kept_out and member.device == owner for member in room.members)


def add_player(room: Room, by: SeatId, name: str) -> Room:
    """Someone else at this member's device. They watch if the game under way has no seat for them."""
    owner = "" if room.local else owner_of(room, by)
    known = members.named(room, members.checked_name(name))
    if known and known.gone:
        seat = known.id
        if not room.local:
            _check_return(room, by, seat)
            room = room.tell("room.joined", who=Who(seat))
    else:
        room = members.add(room, name)
        seat = room.members[-1].id
    if owner and seat != owner:
        # The code of whoever last had this name must not open the guest's secrets.
        room = room.with_member(seat, device=owner, rejoin="")
    online = room.member(by).online
    room = room.with_member(
        seat, online=online, gone=False, removed=False, expected=False, away=False, missed=0
    )
    _, most = room.seat_limits
    full = room.playing is not None and len(room.playing.state.ring.seats) >= most
    return room if full and not room.local else members.sit(room, seat)


def _check_return(room: Room, by: SeatId, seat: SeatId) -> None:
    """A name typed at a friend's device opens no more than it would at the door."""
    member = room.member(seat)
    if member.kept_out or (member.removed and by != room.host):
        raise Refusal("name_kept_out", name=member.name)
    sat_here = owner_of(room, seat) == owner_of(room, by)
    if not sat_here and not members.can_rejoin_by_name(room, member):
        raise Refusal("name_taken", name=member.name)
    members.check_open(room, expected=member.expected)
