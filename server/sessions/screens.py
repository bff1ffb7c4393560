"""Shared screens: connections that show a room's public view, and hold no seat in it."""

from dataclasses import replace

from engine.actions import Event, Refusal, Who
from engine.room import claims
from engine.room.state import Room, World
from server.rooms import codes
from server.sessions.client import Client, clients
from server.sessions.entering import guessed_room

MAX_SCREENS = 4
_MAX_PASSES = 12


async def show_room(client: Client, typed: str) -> None:
    code = codes.room_code(typed)
    if code is None:
        raise Refusal("not_a_code")
    visitor, in_memory, is_new = client.visitor, client.hub.rooms.get(code), False
    resuming = visitor.screen and visitor.resuming

    def let_in(room: Room, _: World) -> Room | None:
        nonlocal is_new
        own_pass = client.screen_pass(room)
        is_new = own_pass not in room.screens
        if client.stage == "closed" or room.local or not room.members:
            raise Refusal("not_allowed")
        if room.code != code:
            raise Refusal("wrong_room_code")
        if any(member.kept_out and client.identity.id in member.keys for member in room.members):
            raise Refusal("kept_out")
        if is_new and room.locked:
            raise Refusal("room_locked")
        if is_new and claims.guarded(room) and not client.identity.own_member(room):
            raise Refusal("room_guarded")
        # A page that slept through the host's closing it must not open itself again.
        if is_new and resuming and client.stage != "password":
            raise Refusal("screen_closed")
        showing = [other.screen_pass(room) for other in clients(live.watchers) if other.is_screen]
        replaces_itself = visitor.tab != "" and own_pass in showing
        if len(showing) - replaces_itself >= MAX_SCREENS:
            raise Refusal("too_many_screens", limit=MAX_SCREENS)
        if not is_new:
            return None
        # Passes that are in use are the last to be forgotten.
        passes = (*sorted(room.screens, key=showing.__contains__), own_pass)
        return replace(room, screens=passes[-_MAX_PASSES:])

    def show() -> None:
        if client.stage != "closed":
            client.notice, client.signed_in = None, False
            client.move_to(live)
        if is_new or not resuming:
            live.talk.add(None, Event("room.screen_opened"))

    known = in_memory is not None and client.screen_pass(in_memory.room) in in_memory.room.screens
    with guessed_room(client, code, "wrong_room_code", free=known) as live:
        await live.change(let_in, then=show)


async def hide_code(client: Client, *, hidden: bool) -> None:
    """A screen may hide the way in, but only the host shows what someone else has hidden."""
    client.check_stage("room")
    live = client.live
    assert live is not None

    def change(room: Room, _: World) -> Room | None:
        if client.live is not live:
            raise Refusal("too_late")
        if client.device:
            host = _host(client, room)
            return replace(room, code_hidden_by=host if hidden else "")
        own_pass = client.screen_pass(room)
        if hidden == bool(room.code_hidden_by):
            return None
        if room.code_hidden_by not in ("", own_pass):
            raise Refusal("not_allowed")
        return replace(room, code_hidden_by=own_pass if hidden else "")

    await live.change(change)


async def close_screens(client: Client) -> None:
    live, _ = client.seated()

    def forget(room: Room, _: World) -> Room:
        return replace(room, screens=()).tell("room.screens_closed", who=Who(_host(client, room)))

    def close() -> None:
        for screen in [other for other in clients(live.watchers) if other.is_screen]:
            screen.send_home(Event("refusal.screen_closed"))

    await client.change_room(forget, close)


def _host(client: Client, room: Room) -> str:
    if room.host not in client.seats:
        raise Refusal("not_allowed")
    return room.host
