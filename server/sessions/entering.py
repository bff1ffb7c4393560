"""Getting into a room: as a newcomer, or by key or rejoin code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.actions import Event, Refusal, SeatId
from engine.room import devices, members
from engine.room.state import Room, World
from server.rooms import codes
from server.rooms.live import LiveRoom
from server.sessions import identity
from server.sessions.client import Client, clients
from server.sessions.device import Device
from server.store.transactions import Write

Admit = Callable[[Room, World], tuple[Room, SeatId]]
"""Finds or makes the member, once the room's turn has come."""


class _NameInUse(Exception):
    def __init__(self, seat: SeatId) -> None:
        self.seat = seat


class _Removed(Exception):
    pass


class _Moved(Exception):
    pass


def own_rooms(client: Client) -> list[str]:
    key = client.identity.key
    stored = [summary.code for summary in client.hub.store.summaries(key)] if key else []
    return list(dict.fromkeys([*stored, *(code for code, _ in reversed(client.identity.rejoin_codes))]))


@contextmanager
def guessed_room(client: Client, code: str, refusal: str, *, free: bool = False) -> Iterator[LiveRoom]:
    """A wrong code counts as a guess. Unless it is `free`, even a right one needs a guess to spare."""
    hub, address = client.hub, client.visitor.address
    if not free:
        hub.gate.check_may_guess(address)
    live = hub.rooms.find(code)
    if live is None:
        raise hub.gate.wrong_guess(address, refusal)
    with hub.rooms.holding(live):
        yield live


async def by_room_code(client: Client, typed: str, *, resuming: bool = False) -> None:
    code = codes.room_code(typed)
    if code is None:
        raise Refusal("not_a_code")

    def as_before(room: Room, _: World) -> tuple[Room, SeatId]:
        member = client.identity.own_member(room)
        if member is None:
            raise Refusal("too_late")
        if resuming and not member.kept_out and not devices.seats(room, member.id):
            raise _Removed
        # A phone that wakes up doesn't take back a seat that has moved to another device meanwhile.
        if resuming and (holder := _holder(live, member.id)) and not _same_key(holder, client):
            raise _Moved
        return room, member.id

    with guessed_room(client, code, "wrong_room_code", free=code in own_rooms(client)) as live:
        own = client.identity.own_member(live.room)
        if own is None:
            await _by_name(client, live, client.identity.profile.name)
            return
        try:
            await enter(client, live, as_before, known=True, taking=own.id)
        except _Removed:
            client.send_home(Event("notice.removed"))
        except _Moved:
            client.close(Event("closed.moved"))


async def by_rejoin_code(client: Client, room_code: str, rejoin_code: str) -> None:
    me, key, gate = client.identity, client.identity.key, client.hub.gate

    def take_over(room: Room, _: World) -> tuple[Room, SeatId]:
        # Checked again, or guesses that waited for the room together would all get their try.
        gate.check_may_guess(client.visitor.address)
        member = identity.by_rejoin_code(room, rejoin_code)
        if member is None:
            raise gate.wrong_guess(client.visitor.address, "wrong_rejoin_code")
        own = members.by_key(room, key) if key else None
        if own and own.kept_out:
            raise Refusal("kept_out")
        # A key leads to one seat in a room. Someone helping a friend back in keeps their own.
        if own and own.id != member.id and devices.seats(room, own.id):
            me.give_up_key()
        return room, member.id

    with guessed_room(client, room_code, "wrong_rejoin_code") as live:
        member = identity.by_rejoin_code(live.room, rejoin_code)
        spelt_out, seat = codes.spelt_out(rejoin_code), member.id if member else ""
        try:
            await enter(client, live, take_over, known=True, rejoin_code=spelt_out, taking=seat)
        except Refusal:
            me.key = key
            raise


async def _by_name(client: Client, live: LiveRoom, name: str) -> None:
    try:
        await enter(client, live, lambda room, _: _named(room, name), known=False)
    except _NameInUse as in_use:
        client.move_to(live, claimed=in_use.seat)


async def under_another_name(client: Client, name: str) -> None:
    assert client.live is not None
    try:
        await enter(client, client.live, lambda room, _: _named(room, name), known=False)
    except _NameInUse:
        raise Refusal("name_taken", name=name) from None


def _named(room: Room, name: str) -> tuple[Room, SeatId]:
    holder = members.named(room, name)
    if holder is None:
        room = members.add(room, name)
        return room, room.members[-1].id
    if holder.kept_out:
        raise Refusal("kept_out")
    if not members.can_rejoin_by_name(room, holder):
        raise _NameInUse(holder.id)
    return room, holder.id


async def enter(
    client: Client, live: LiveRoom, admit: Admit, *, known: bool, rejoin_code: str = "", taking: SeatId = ""
) -> None:
    """Go in as the member that `admit` gives. Unless `known`, they get a new rejoin code.

    `taking` is the seat that they expect, if another device may be holding it.
    """
    entry = _Entry(
        client, live, admit, known, rejoin_code if known else codes.new_rejoin_code(live.room.code)
    )
    with client.hub.rooms.holding(live):
        entry.silent_holder = await _silent_holder(live, taking)
        await live.change(entry.connect, presence=known, then=entry.sit_down, also=entry.also)


class _Entry:
    """One client's way in: `connect` changes the room, and `sit_down` follows once that is on disk."""

    def __init__(self, client: Client, live: LiveRoom, admit: Admit, known: bool, rejoin_code: str) -> None:
        self.silent_holder: Client | None = None
        self._client, self._live, self._admit = client, live, admit
        self._known, self._rejoin_code = known, rejoin_code
        self.also: list[Write] = []
        """So that a seat is never stored without its profile."""
        self._was_at = client.live
        self._seat: SeatId = ""
        self._had_code = False
        self._left_behind: tuple[Device, SeatId] | None = None
        """The device that they are leaving, and the guest who now owns it."""

    def connect(self, room: Room, world: World) -> Room:
        client, me = self._client, self._client.identity
        if client.stage == "closed" or client.device or client.live is not self._was_at:
            raise Refusal("too_late")
        room, seat = self._admit(room, world)
        member = room.member(seat)
        self._seat, self._had_code = seat, bool(member.rejoin)
        room = devices.connect(self._without_guests_who_stay(room), seat, world.date)
        if not self._known:
            room = room.with_member(seat, rejoin=codes.hashed(self._rejoin_code))
        profile = me.joined_with(member)
        me.profile = profile
        if me.key:
            self.also.append(client.hub.profiles.saving(me.key, profile))
            return members.recognise(room, seat, me.key)
        return room.with_member(seat, preferences=profile.preferences)

    def _without_guests_who_stay(self, room: Room) -> Room:
        """They stay if their device is another one, and is still there."""
        holder, guests = _holder(self._live, self._seat), room.guests(self._seat)
        if not (holder and holder.device and guests):
            return room
        if holder is self.silent_holder or _same_key(holder, self._client):
            return room
        self._left_behind = holder.device, guests[0]
        return devices.move_out(room, self._seat, [holder.identity.key or ""])

    def sit_down(self) -> None:
        client, live, seat = self._client, self._live, self._seat
        if self._left_behind:
            device, heir = self._left_behind
            device.owner = heir
        holder = _holder(live, seat)
        if self._rejoin_code:
            client.identity.note_rejoin_code(live.room.code, seat, self._rejoin_code)
        if client.stage != "closed":
            renewed = self._had_code and not self._known and not client.identity.key
            client.notice = Event("notice.new_code", {"code": self._rejoin_code}) if renewed else None
            client.signed_in = True
            client.move_to(live, device=Device(seat))
        for other in clients(live.watchers):
            if other is not holder and other is not client:
                other.identity.rejoin_codes.pop((live.room.code, seat), None)
        # A dead connection never blocks its owner's return.
        if holder and client.device:
            holder.hand_over(client)


def _holder(live: LiveRoom, seat: SeatId) -> Client | None:
    return next(
        (other for other in clients(live.watchers) if other.device and other.device.owner == seat), None
    )


def _same_key(old: Client, new: Client) -> bool:
    return old.identity.key is not None and old.identity.key == new.identity.key


async def _silent_holder(live: LiveRoom, seat: SeatId) -> Client | None:
    """The connection that holds this seat and its guests, if its line has died without closing.

    Only asking tells a laptop that has come back from its owner's phone: they may share an address.
    """
    holder = _holder(live, seat)
    if holder is None or holder.visitor.answers is None or not live.room.guests(seat):
        return None
    return None if await holder.visitor.answers() else holder
