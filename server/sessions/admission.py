"""Getting into the server: the password, a key that is already connected, and the name."""

from dataclasses import replace

from engine.actions import Event, Refusal
from engine.room import claims, members
from server.access import password
from server.access.visitor import Visitor
from server.rooms import codes
from server.sessions import entering, screens
from server.sessions.client import Client, clients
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
    older = same_tab(client.hub, client.visitor)
    older = older[: older.index(client)] if older else []
    for old in older:
        old.signed_in = False
    try:
        client.identity.refresh()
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
    for key in (client.identity.key, client.visitor.key):
        profile = hub.profiles.get(key) if key and hub.config.password else None
        if key and profile and profile.passed == password.proof(key, hub.config.password):
            return False
    return bool(hub.config.password)


async def give_password(client: Client, typed: str) -> None:
    client.check_stage("password")
    hub, identity, address = client.hub, client.identity, client.visitor.address
    hub.gate.check_may_guess(address)
    if not password.matches(typed, hub.config.password):
        raise hub.gate.wrong_guess(address, "wrong_password")
    if key := identity.key:
        identity.refresh()
        passed = password.proof(key, hub.config.password)
        # A television enters no room as a member, and nobody wants to type on it again after a restart.
        await identity.adopt(replace(identity.profile, passed=passed), in_room=client.visitor.screen)
        client.check_stage("password")
    await _past_password(client)


async def _past_password(client: Client) -> None:
    if client.visitor.screen:
        try:
            await screens.show_room(client, client.wants)
        except Refusal as refusal:
            client.close(_as_news(refusal))
    elif other := client.other_session_with_key():
        client.identity.profile = other.identity.profile
        client.show("duplicate")
    else:
        if client.identity.profile.name or codes.room_of_rejoin_code(client.wants):
            await _arrive(client)
        else:
            client.show("name")
        if client.identity.key and client.hub.store.missed(client.identity.key) and client.stage != "closed":
            client.notice = client.notice or Event("notice.data_damaged")
            client.changed()


async def resolve_duplicate(client: Client, *, move_here: bool) -> None:
    client.check_stage("duplicate")
    other = client.other_session_with_key()
    if not move_here:
        client.identity.become_someone_else()
        client.show("name")
    elif other is None:
        client.identity.refresh()
        await _past_password(client)
    else:
        client.identity.profile, other.signed_in = other.identity.profile, False
        try:
            await _arrive(client, other.live.room.code if other.live and other.device else "")
        finally:
            other.hand_over(client)


async def _arrive(client: Client, last_room: str = "") -> None:
    """Straight to the room that they asked for or have a seat in, or else home."""
    client.signed_in = True
    key, store = client.identity.key, client.hub.store
    resuming = client.visitor.resuming and client.stage != "duplicate"
    summaries = store.summaries(key) if key else []
    seated = (room.code for room in summaries if key in room.keys and (room.playing or not room.practice))
    code = client.wants or last_room or ("" if resuming else next(seated, ""))
    try:
        if room_code := codes.room_of_rejoin_code(code):
            await entering.by_rejoin_code(client, room_code, code)
        elif code:
            await entering.by_room_code(client, code, resuming=resuming)
        else:
            client.send_home(None)
    except Refusal as refusal:
        client.send_home(_as_news(refusal))


def _as_news(refusal: Refusal) -> Event:
    return Event(f"refusal.{refusal.code}", refusal.params)


async def join(client: Client, code: str) -> None:
    client.check_stage("name", "home", "claim", "knocking")
    client.pace()
    if room_code := codes.room_of_rejoin_code(code):
        _give_up_key_if_in_use(client)
        await entering.by_rejoin_code(client, room_code, code)
    elif client.stage != "home":
        raise Refusal("not_a_rejoin_code")
    else:
        await entering.by_room_code(client, code)


async def give_name(client: Client, name: str) -> None:
    client.check_stage("name", "home", "claim", "room")
    if client.stage != "room" and codes.room_of_rejoin_code(name):
        await join(client, name)
        return
    if codes.part_of_rejoin_code(name):
        raise Refusal("not_a_rejoin_code")
    client.pace()
    name, identity = members.checked_name(name), client.identity
    if client.stage == "claim":
        await entering.under_another_name(client, name)
        if not identity.key:
            identity.profile = replace(identity.profile, name=name)
    elif client.stage == "room":
        _, device = client.seated()
        client.pace("chat")
        await client.change_room(lambda room, _: claims.rename(room, device.seats(room)[0], name))
        await identity.adopt(replace(identity.profile, name=name))
    else:
        _give_up_key_if_in_use(client)
        await identity.keep(replace(identity.profile, name=name))
        if client.stage == "name":
            await _arrive(client)
    client.changed()


def _give_up_key_if_in_use(client: Client) -> None:
    """If another terminal with this key got its name in first, this one is someone else."""
    if client.stage == "name" and client.other_session_with_key():
        client.identity.become_someone_else()
