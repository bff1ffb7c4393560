"""Getting into the server: the password, a key that is already connected, and the name."""

from engine.actions import Event, Refusal
from engine.room import claims, members
from engine.room.roster import Member
from server.access import password
from server.access.visitor import Visitor
from server.rooms import codes
from server.sessions import banning, entering, home, linking, screens
from server.sessions.client import Client, clients
from server.sessions.entering import as_news
from server.sessions.hub import Hub


def same_tab(hub: Hub, visitor: Visitor) -> list[Client]:
    """A tab has one socket at a time, so the older ones are dead even if they haven't closed."""
    if not (visitor.key and visitor.tab):
        return []
    return [
        old
        for old in clients(hub.sessions)
        if (old.visitor.key, old.visitor.tab) == (visitor.key, visitor.tab)
    ]


async def begin(client: Client) -> None:
    if client.stage == "closed":
        return
    if client.visitor.local:
        # Home rather than the last table: whoever starts Parlour next may be with other people.
        client.send_home(None)
        return
    if banning.turn_away(client):
        return
    older = same_tab(client.hub, client.visitor)
    older = older[: older.index(client)] if older else []
    for old in older:
        old.signed_in = False
    try:
        if _needs_password(client):
            client.show("password")
        else:
            await _past_password(client)
    finally:
        # Only now, so that the seat is never seen to drop.
        for old in older:
            old.hand_over(client)


def _needs_password(client: Client) -> bool:
    hub = client.hub
    for key in (client.identity.key, client.visitor.key) if hub.config.password else ():
        device = hub.store.device(key) if key else None
        if key and device and device.password_proof == password.proof(key, hub.config.password):
            return False
    return bool(hub.config.password)


async def give_password(client: Client, typed: str) -> None:
    client.check_stage("password")
    hub, me, address = client.hub, client.identity, client.visitor.address
    hub.gate.check_may_guess(address)
    if not password.matches(typed, hub.config.password):
        raise hub.gate.wrong_guess(address, "wrong_password")
    if me.key:
        me.password_proof = password.proof(me.key, hub.config.password)
        await me.keep_anyway()
        client.check_stage("password")
    await _past_password(client)


async def _past_password(client: Client) -> None:
    me, store = client.identity, client.hub.store
    if client.visitor.screen:
        try:
            await screens.show_room(client, client.wants)
        except Refusal as refusal:
            client.close(as_news(refusal))
        return
    stale = await _follow_private_link(client) if codes.private_code(client.wants) else None
    if not _at_the_door(client):
        return
    if client.other_session_with_key():
        client.show("duplicate")
    elif me.person.name or me.borrowed:
        await _arrive(client, notice=stale)
    else:
        client.notice = stale
        client.show("name")
    if me.key and me.id and (store.missed(me.key) or store.missed(me.id)) and client.stage != "closed":
        client.notice = client.notice or Event("notice.data_damaged")
        client.changed()


def _at_the_door(client: Client) -> bool:
    return client.stage in ("password", "name", "duplicate")


async def _follow_private_link(client: Client) -> Event | None:
    """One that no longer works still leads to its room. Gives what to say of that."""
    code, room_code = client.wants, codes.room_of_private_code(client.wants) or ""
    client.wants = ""
    try:
        await _use_private_code(client, code)
    except Refusal as refusal:
        stale = refusal.code == "wrong_rejoin_code"
        client.wants = room_code if stale and client.hub.store.exists(room_code) else ""
        return Event("notice.stale_link") if stale else as_news(refusal)
    return None


async def _use_private_code(client: Client, code: str) -> None:
    """It may be that of a knock that is still waiting."""
    room_code, rooms = codes.room_of_private_code(code) or "", client.hub.rooms
    client.hub.gate.check_may_guess(client.visitor.address)
    if live := rooms.find(room_code):
        with rooms.holding(live):
            for knock in live.room.knocks:
                if knock.answer != "yes" and knock.rejoin == codes.hashed(code):
                    client.identity.note_rejoin_code(room_code, knock.seat, codes.spelt_out(code))
                    client.identity.fill_in_from(Member(knock.seat, claims.claim(live.room, knock.seat).name))
                    client.wait_at_door(live, knock)
                    return
    await linking.use_code(client, code)


async def resolve_duplicate(client: Client, *, move_here: bool) -> None:
    client.check_stage("duplicate")
    other = client.other_session_with_key()
    if not move_here:
        _become_someone_else(client)
        client.show("name")
    elif other is None:
        await _past_password(client)
    else:
        other.signed_in = False
        try:
            await _arrive(client, other.live.room.code if other.live and other.device else "")
        finally:
            other.hand_over(client)


async def _arrive(client: Client, last_room: str = "", notice: Event | None = None) -> None:
    resuming = client.visitor.resuming and client.stage != "duplicate"
    if client.identity.borrowed and not client.identity.person.name:
        last_room = home.first_room(client)
    await entering.arrive(client, client.wants or last_room, resuming=resuming, notice=notice)
    if client.stage == "home":
        # For the list of devices. Going into a room stores it too.
        await client.identity.keep_anyway()


async def join(client: Client, typed: str) -> None:
    client.check_stage("name", "home", "claim", "knocking")
    client.pace()
    if code := codes.private_code(typed):
        await _use_private_code(client, code)
    elif client.stage != "home":
        raise Refusal("not_a_rejoin_code")
    else:
        await entering.by_room_code(client, typed)


async def give_name(client: Client, name: str) -> None:
    client.check_stage("name", "home", "claim", "room")
    if client.stage != "room" and codes.private_code(name):
        await join(client, name)
        return
    if codes.part_of_private_code(name) or codes.private_code(name):
        raise Refusal("not_a_rejoin_code")
    client.pace()
    # A name of six consonants is rare, but whoever has one gets in by typing it twice.
    code = codes.room_code(name) if client.stage == "name" and not client.visitor.local else None
    if code and (code != client.wants or name.strip() == code or len(name.strip()) > len(code)):
        client.wants, client.notice = code, Event("notice.code_as_name")
    else:
        await _take_name(client, members.checked_name(name))
    client.changed()


async def _take_name(client: Client, name: str) -> None:
    if client.stage == "claim":
        await entering.under_another_name(client, name)
        if not client.identity.key:
            await client.identity.keep(name=name)
    elif client.stage == "room":
        _, device = client.seated()
        client.pace("chat")
        await client.change_room(lambda room, _: claims.rename(room, device.seats(room)[0], name))
        await client.identity.keep_anyway(name=name)
    elif client.stage == "home":
        await client.identity.keep(name=name)
    else:
        # If another terminal with this key got its name in first, this one is someone else.
        if client.other_session_with_key():
            _become_someone_else(client)
        client.signed_in = True
        await client.identity.keep_anyway(name=name)
        client.notice = None
        await _arrive(client)


def _become_someone_else(client: Client) -> None:
    client.identity = client.identity.someone_else()
    client.identity.take_device()
