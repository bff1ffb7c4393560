"""Getting into a room: as a newcomer, or by key or rejoin code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.actions import Event, Refusal, SeatId
from engine.room import claims, devices, members
from engine.room.roster import Knock
from engine.room.state import Room, World
from server.rooms import codes
from server.rooms.live import LiveRoom
from server.sessions import banning, former_codes, home
from server.sessions.client import Client, clients
from server.sessions.device import Device
from server.sessions.identity import Identity
from server.store.transactions import Write

Admit = Callable[[Room, World], tuple[Room, SeatId]]
"""Finds or makes the member, under the room's lock."""


class _AtTheDoor(Exception):
    """The name is in use, or the door is guarded."""

    def __init__(self, seat: SeatId) -> None:
        self.seat = seat


class _Removed(Exception):
    pass


class _Moved(Exception):
    pass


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


async def arrive(
    client: Client, code: str = "", *, resuming: bool = False, notice: Event | None = None
) -> None:
    """To the room that they asked for or belong in, or else home."""
    client.signed_in = True
    code = code or ("" if resuming else home.first_room(client))
    try:
        if code:
            await by_room_code(client, code, resuming=resuming)
        else:
            client.send_home(None)
    except Refusal as refusal:
        client.send_home(as_news(refusal))
    if notice and not client.notice and client.stage != "closed":
        client.notice = notice
        client.changed()


def as_news(refusal: Refusal) -> Event:
    return Event(f"refusal.{refusal.code}", refusal.params)


async def by_room_code(client: Client, typed: str, *, resuming: bool = False) -> None:
    code, me = codes.room_code(typed), client.identity
    if code is None:
        raise Refusal("not_a_code")
    code = former_codes.followed(client.hub, code, me.own_member)
    with guessed_room(client, code, "wrong_room_code", free=code in home.own_rooms(client)) as live:
        if me.own_member(live.room):
            await as_before(client, live, resuming=resuming)
        elif knock := own_knock(client, live.room):
            client.wait_at_door(live, knock)
        elif me.borrowed:
            # It was lent for one seat, and would otherwise knock on other rooms in its borrower's name.
            raise Refusal("only_borrowed")
        else:
            await _by_name(client, live, me.person.name)


def own_knock(client: Client, room: Room) -> Knock | None:
    """One that hasn't been let in."""
    me, date = client.identity, client.hub.clock.date()
    proofs = {
        me.id,
        *(codes.hashed(code) for (where, _), code in me.rejoin_codes.items() if where == room.code),
    }
    theirs = (knock for knock in room.knocks if (knock.person or knock.rejoin) in proofs)
    return next((knock for knock in theirs if knock.answer != "yes" and not knock.lapsed(date)), None)


async def as_before(client: Client, live: LiveRoom, *, resuming: bool = False) -> None:
    """Into the seat that their device or a code of theirs opens."""

    def admit(room: Room, _: World) -> tuple[Room, SeatId]:
        member = client.identity.own_member(room)
        if member is None:
            raise Refusal("too_late")
        if resuming and not member.kept_out and not devices.seats(room, member.id):
            raise _Removed
        # A phone that wakes up doesn't take back a seat that has moved to another device meanwhile.
        if resuming and (holder := _holder(live, member.id)) and not _same_key(holder, client):
            raise _Moved
        return room, member.id

    own = client.identity.own_member(live.room)
    try:
        await enter(client, live, admit, known=True, taking=own.id if own else "")
    except _Removed:
        client.send_home(Event("notice.removed"))
    except _Moved:
        client.close(Event("closed.moved"))


async def _by_name(client: Client, live: LiveRoom, name: str) -> None:
    try:
        await enter(client, live, lambda room, _: _named(room, name), known=False)
    except _AtTheDoor as stopped:
        client.move_to(live, claimed=stopped.seat)


async def under_another_name(client: Client, name: str) -> None:
    assert client.live is not None
    try:
        await enter(client, client.live, lambda room, _: _named(room, name), known=False)
    except _AtTheDoor as stopped:
        if not claims.newcomer_name(stopped.seat):
            raise Refusal("name_taken", name=name) from None
        client.move_to(client.live, claimed=stopped.seat)


def _named(room: Room, name: str) -> tuple[Room, SeatId]:
    holder = members.named(room, name)
    if holder is None and claims.guarded(room):
        members.check_open(room)
        raise _AtTheDoor(claims.newcomer_seat(members.checked_name(name)))
    if holder is None:
        room = members.add(room, name)
        return room, room.members[-1].id
    if holder.kept_out:
        raise Refusal("kept_out")
    if not members.can_rejoin_by_name(room, holder) or (claims.guarded(room) and not holder.expected):
        raise _AtTheDoor(holder.id)
    return room, holder.id


async def enter(
    client: Client,
    live: LiveRoom,
    admit: Admit,
    *,
    known: bool,
    rejoin_code: str = "",
    taking: SeatId = "",
    becoming: Identity | None = None,
) -> None:
    """Go in as the member that `admit` gives. Unless `known`, they get a new rejoin code.

    `taking` is the seat that they expect, if another device may be holding it. `becoming` is who
    they are once they are in, if that is someone else.
    """
    entry = _Entry(
        client, live, admit, known, rejoin_code if known else codes.new_private_code(live.room.code)
    )
    with client.hub.rooms.holding(live):
        entry.me = becoming or client.identity
        entry.silent_holder = await _silent_holder(live, taking)
        await live.change(entry.connect, presence=known, then=entry.sit_down, also=entry.also)


class _Entry:
    """One client's way in: `connect` changes the room, and `sit_down` follows once that is on disk."""

    def __init__(self, client: Client, live: LiveRoom, admit: Admit, known: bool, rejoin_code: str) -> None:
        self.silent_holder: Client | None = None
        self.me = client.identity
        self._client, self._live, self._admit = client, live, admit
        self._known, self._rejoin_code = known, rejoin_code
        self.also: list[Write] = []
        """So that a seat is never stored without its profile."""
        self._was_at, self._code = client.live, live.room.code
        self._seat: SeatId = ""
        self._had_code = False
        self._left_behind: tuple[Client, SeatId, Identity] | None = None
        """The connection that they are leaving, the guest who now has it, and who it now is."""

    def connect(self, room: Room, world: World) -> Room:
        client, me = self._client, self.me
        if client.stage == "closed" or client.device or client.live is not self._was_at:
            raise Refusal("too_late")
        if room.code != self._code and not self._known:
            raise Refusal("wrong_room_code")
        room, seat = self._admit(room, world)
        member = room.member(seat)
        banning.check_seat(client, member.keys)
        self._seat, self._had_code = seat, bool(member.rejoin)
        room = devices.connect(self._without_guests_who_stay(room), seat, world.date)
        if not self._known:
            room = room.with_member(seat, rejoin=codes.hashed(self._rejoin_code))
        me.fill_in_from(member)
        return self._known_by(room, seat, me)

    def _without_guests_who_stay(self, room: Room) -> Room:
        """They stay if their device is another one, and is still there."""
        holder, guests = _holder(self._live, self._seat), room.guests(self._seat)
        if not (holder and holder.device and guests):
            return room
        if holder is self.silent_holder or (holder.identity.key and holder.identity.key == self.me.key):
            return room
        heir, staying = guests[0], holder.identity
        if staying.id != self.me.id or staying.id is None:
            room = devices.move_out(room, self._seat, [staying.id or ""])
        else:
            # The device is still its owner's, so the guests only borrow it.
            staying = staying.borrower(room.member(heir).name, staying.chosen)
            staying.rejoin_codes = dict(holder.identity.rejoin_codes)
            room = self._known_by(devices.move_out(room, self._seat, []), heir, staying)
        self._left_behind = holder, heir, staying
        return room

    def _known_by(self, room: Room, seat: SeatId, who: Identity) -> Room:
        if who.id is None:
            return room if who.borrowed else room.with_member(seat, preferences=who.person.preferences)
        if who is not self._client.identity:
            who.take_device()
        self.also.append(who.saving())
        return members.recognise(room, seat, who.id, lent=who.borrowed)

    def sit_down(self) -> None:
        client, live, seat = self._client, self._live, self._seat
        if self._left_behind:
            left, heir, staying = self._left_behind
            left.identity = staying
            if left.device:
                left.device.owner = heir
        client.identity = self.me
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
