"""Private codes, on the device that makes one and on the device that is given it.

A link code and a way back open a person, and a rejoin code one seat. They all look alike.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from engine.actions import Refusal, SeatId
from engine.room import devices, members
from engine.room.state import Room, World
from server.rooms import codes
from server.sessions import banning, entering, former_codes, home, identity, links
from server.sessions.client import Client, clients
from server.sessions.identity import OFFERED, Identity
from server.sessions.links import Grant
from server.sessions.people import Account
from tui.model.link import Keeping, Offer


def make_link(client: Client, seat: SeatId | None) -> None:
    client.check_stage("home", "room")
    client.pace()
    me, live, hub = client.identity, client.live, client.hub
    if client.visitor.local or me.borrowed or (seat and seat not in client.seats) or not (me.id or seat):
        raise Refusal("not_allowed")
    if live and seat:
        is_theirs = me.id in live.room.member(seat).keys
        grant = Grant(
            live.room.member(seat).name, me.id or "" if is_theirs else "", live.room.code, seat, me.chosen
        )
    else:
        grant = _whole_person(client, me.account)
    client.link_code = hub.links.make(grant, me.person.id, client.changed)
    if client.link_alarm:
        client.link_alarm.cancel()
    client.link_alarm = hub.clock.call_later(links.MINUTES * 60 + 1, client.changed)
    client.changed()


async def new_way_back(client: Client) -> str:
    """It replaces any earlier one. Only its hash is stored, so it is shown this once."""
    client.check_stage("home", "room")
    client.pace()
    me, code = client.identity, codes.new_private_code()
    if client.visitor.local or me.borrowed or not me.id:
        raise Refusal("not_allowed")
    await me.keep(way_back=codes.hashed(code))
    client.changed()
    return code


async def decline_way_back(client: Client) -> None:
    client.pace()
    me = client.identity
    await me.keep_anyway(preferences={**me.person.preferences, OFFERED: "yes"})
    client.changed()


def _whole_person(client: Client, account: Account) -> Grant:
    """A device that is only borrowed gets their seat in the room that they last visited."""
    person = account.person
    rooms = (one.code for one in client.hub.store.summaries(person.id, latest=5) if person.id in one.keys)
    return Grant(person.name, person.id, next(rooms, ""), preferences=person.preferences)


def _grant_of(client: Client, code: str) -> Grant:
    hub, address = client.hub, client.visitor.address
    hub.gate.check_may_guess(address)
    if grant := hub.links.find(code):
        return grant
    person = hub.store.person_by_way_back(codes.hashed(code))
    if person and (account := hub.people.by_id(person.id)):
        return _whole_person(client, account)
    its_seat = partial(identity.by_rejoin_code, code=code)
    room = _room(client, former_codes.followed(hub, codes.room_of_private_code(code) or "", its_seat))
    if room is None or (member := its_seat(room)) is None:
        raise hub.gate.wrong_guess(address, "wrong_rejoin_code")
    return Grant(member.name, room=room.code, seat=member.id)


def _room(client: Client, code: str) -> Room | None:
    if live := client.hub.rooms.find(code):
        with client.hub.rooms.holding(live):
            return live.room
    return None


async def use_code(client: Client, code: str) -> None:
    """A device that could remember it is first asked whether it should."""
    grant, me = _grant_of(client, code), client.identity
    room = None if grant.person else _room(client, grant.room)
    own = members.by_key(room, me.id) if room and me.id else None
    if own and own.kept_out:
        raise Refusal("kept_out")
    if not me.id:
        await _accept(client, code, grant, "borrowed" if grant.person else "mine")
    elif grant.person == me.id or (own and own.id == grant.seat):
        await _accept(client, code, grant, "mine")
    elif room and own and devices.seats(room, own.id):
        # A device leads to one seat in a room. Someone helping a friend back in keeps their own.
        await _accept(client, code, grant, "borrowed")
    else:
        has_rooms = bool(me.person.name and home.summaries(client))
        theirs = client.hub.people.by_id(grant.person) if grant.person else None
        two_ways_back = bool(me.person.way_back and theirs and theirs.person.way_back)
        owner = me.person.name if has_rooms else ""
        offer = Offer(grant.name, bool(grant.person), bool(grant.room), owner, two_ways_back)
        client.step_out()
        client.offered = code, offer
        client.show("linking")


async def accept(client: Client, keeping: Keeping) -> None:
    client.check_stage("linking")
    client.pace()
    assert client.offered is not None
    code, _ = client.offered
    await _accept(client, code, _grant_of(client, code), keeping)


async def _accept(client: Client, code: str, grant: Grant, keeping: Keeping) -> None:
    is_rejoin_code = not grant.person and client.hub.links.find(code) is None
    if keeping == "borrowed" and not grant.room:
        raise Refusal("nothing_to_borrow")
    banning.check_seat(client, [grant.person])
    with client.hub.links.using(code):
        await _let_in(client, grant, keeping, code * is_rejoin_code)


async def _let_in(client: Client, grant: Grant, keeping: Keeping, rejoin_code: str) -> None:
    me = client.identity
    if keeping == "borrowed":
        await _take_seat(client, grant, me.borrower(grant.name, grant.preferences), rejoin_code)
        return
    other = client.other_session_with_key()
    if grant.person:
        await _become(client, grant, merge=keeping == "both_mine")
    else:
        if not me.person.name:
            me.account.person = replace(me.person, preferences={**me.person.preferences, **grant.preferences})
        await _take_seat(client, grant, me, rejoin_code)
    if other and client.signed_in:
        other.hand_over(client)


async def _take_seat(client: Client, grant: Grant, who: Identity, rejoin_code: str) -> None:
    def find(room: Room) -> SeatId:
        if rejoin_code:
            member = identity.by_rejoin_code(room, rejoin_code)
        elif grant.person:
            member = members.by_key(room, grant.person)
        else:
            member = room.member(grant.seat)
        if member is None:
            raise Refusal("wrong_rejoin_code")
        return member.id

    with entering.guessed_room(client, grant.room, "wrong_rejoin_code", free=True) as live:
        # A borrowed device is left with no way in. One with no key has no other way back.
        shown = "" if who.borrowed else codes.spelt_out(rejoin_code) if rejoin_code else ""
        await entering.enter(
            client,
            live,
            lambda room, _: (room, find(room)),
            known=bool(shown or who.key or who.borrowed),
            rejoin_code=shown,
            taking=find(live.room),
            becoming=who,
        )


async def _become(client: Client, grant: Grant, *, merge: bool) -> None:
    hub, me = client.hub, client.identity
    account = hub.people.by_id(grant.person)
    if account is None or me.device is None or account.borrowed:
        raise Refusal("wrong_rejoin_code")
    if account is not me.account:
        # The browser itself, even from a tab that had been lent to somebody else.
        key = client.visitor.key or me.device.key
        moving = [
            replace(me.device, key=key, password_proof=Identity(hub, client.visitor, key).password_proof)
        ]
        if merge:
            await _bring_rooms(client, grant.person)
            moving += [one for one in hub.store.devices_of(me.person.id) if one.key not in (key, me.key)]
        await hub.people.move(moving, account)
        # Before any other wait, so that erasing that person or signing this device out finds it.
        client.identity = Identity(hub, client.visitor, key, account)
        for other in clients(hub.sessions):
            if other is not client and any(other.identity.key == one.key for one in moving):
                other.close(identity.RELINKED)
        if me.key and me.key != key:
            await hub.people.sign_out(me.key)
        if merge or not hub.store.rooms_of(me.person.id):
            await _erase_if_unreachable(client, me.account)
        if merge and me.person.way_back and not account.person.way_back:
            # The link that they saved must still bring back the rooms that it did.
            with suppress(Refusal):
                await hub.people.change(account, None, way_back=me.person.way_back)
    await entering.arrive(client, grant.room if grant.seat else "")


async def _erase_if_unreachable(client: Client, account: Account) -> None:
    if not client.hub.store.devices_of(account.person.id):
        with suppress(Refusal):
            await client.hub.people.erase(account)


async def _bring_rooms(client: Client, heir: str) -> None:
    old = client.identity.person.id

    def hand_on(room: Room, _: World) -> Room:
        return members.replace_key(room, old, heir)

    for code in client.hub.store.rooms_of(old):
        await client.hub.rooms.change(code, hand_on)
