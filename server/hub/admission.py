"""Getting into the server: the password, a key that is already connected, and the name."""

from dataclasses import replace

from engine.actions import Event, Refusal
from engine.room import claims, members
from server.access import password
from server.access.visitor import Visitor
from server.hub import codes, entering, screens
from server.hub.hub import Hub
from server.hub.visit import Visit


def same_tab(hub: Hub, visitor: Visitor) -> list[Visit]:
    """A tab has one socket at a time, so the older ones are dead even if they haven't closed."""
    if not (visitor.key and visitor.tab):
        return []
    return [old for old in hub.sessions if (old.visitor.key, old.visitor.tab) == (visitor.key, visitor.tab)]


async def begin(visit: Visit) -> None:
    if visit.stage == "closed":
        return
    if visit.visitor.local:
        # Home rather than the last table: whoever starts Parlour next may be with other people.
        visit.send_home(None)
        return
    older = same_tab(visit.hub, visit.visitor)
    older = older[: older.index(visit)] if older else []
    for old in older:
        old.signed_in = False
    try:
        visit.identity.refresh()
        if _needs_password(visit):
            visit.show("password")
        else:
            await _past_password(visit)
    finally:
        # Only now, so that the seat is never seen to drop.
        for old in older:
            old.hand_over(visit)


def _needs_password(visit: Visit) -> bool:
    hub = visit.hub
    for key in (visit.identity.key, visit.visitor.key):
        profile = hub.profiles.get(key) if key and hub.config.password else None
        if key and profile and profile.passed == password.proof(key, hub.config.password):
            return False
    return bool(hub.config.password)


async def give_password(visit: Visit, typed: str) -> None:
    visit.check_stage("password")
    hub, identity, address = visit.hub, visit.identity, visit.visitor.address
    hub.gate.check_may_guess(address)
    if not password.matches(typed, hub.config.password):
        raise hub.gate.wrong_guess(address, "wrong_password")
    if key := identity.key:
        identity.refresh()
        passed = password.proof(key, hub.config.password)
        # A television enters no room as a member, and nobody wants to type on it again after a restart.
        await identity.adopt(replace(identity.profile, passed=passed), in_room=visit.visitor.screen)
        visit.check_stage("password")
    await _past_password(visit)


async def _past_password(visit: Visit) -> None:
    if visit.visitor.screen:
        try:
            await screens.show_room(visit, visit.wants)
        except Refusal as refusal:
            visit.close(_as_news(refusal))
    elif twin := visit.twin():
        visit.identity.profile = twin.identity.profile
        visit.show("duplicate")
    else:
        if visit.identity.profile.name or codes.room_of_rejoin_code(visit.wants):
            await _arrive(visit)
        else:
            visit.show("name")
        if visit.identity.key and visit.hub.store.missed(visit.identity.key) and visit.stage != "closed":
            visit.notice = visit.notice or Event("notice.data_damaged")
            visit.changed()


async def resolve_duplicate(visit: Visit, *, move_here: bool) -> None:
    visit.check_stage("duplicate")
    twin = visit.twin()
    if not move_here:
        visit.identity.become_someone_else()
        visit.show("name")
    elif twin is None:
        visit.identity.refresh()
        await _past_password(visit)
    else:
        visit.identity.profile, twin.signed_in = twin.identity.profile, False
        try:
            await _arrive(visit, twin.live.room.code if twin.live and twin.device else "")
        finally:
            twin.hand_over(visit)


async def _arrive(visit: Visit, last_room: str = "") -> None:
    """Straight to the room that they asked for or have a seat in, or else home."""
    visit.signed_in = True
    key, store = visit.identity.key, visit.hub.store
    resuming = visit.visitor.resuming and visit.stage != "duplicate"
    summaries = store.summaries(key) if key else []
    seated = (one.code for one in summaries if key in one.keys and (one.playing or not one.practice))
    code = visit.wants or last_room or ("" if resuming else next(seated, ""))
    try:
        if room_code := codes.room_of_rejoin_code(code):
            await entering.by_rejoin_code(visit, room_code, code)
        elif code:
            await entering.by_room_code(visit, code, resuming=resuming)
        else:
            visit.send_home(None)
    except Refusal as refusal:
        visit.send_home(_as_news(refusal))


def _as_news(refusal: Refusal) -> Event:
    return Event(f"refusal.{refusal.code}", refusal.params)


async def join(visit: Visit, code: str) -> None:
    visit.check_stage("name", "home", "claim", "knocking")
    visit.pace()
    if room_code := codes.room_of_rejoin_code(code):
        _part_from_twin(visit)
        await entering.by_rejoin_code(visit, room_code, code)
    elif visit.stage != "home":
        raise Refusal("not_a_rejoin_code")
    else:
        await entering.by_room_code(visit, code)


async def give_name(visit: Visit, name: str) -> None:
    visit.check_stage("name", "home", "claim", "room")
    if visit.stage != "room" and codes.room_of_rejoin_code(name):
        await join(visit, name)
        return
    if codes.part_of_rejoin_code(name):
        raise Refusal("not_a_rejoin_code")
    visit.pace()
    name, identity = members.checked_name(name), visit.identity
    if visit.stage == "claim":
        await entering.under_another_name(visit, name)
        if not identity.key:
            identity.profile = replace(identity.profile, name=name)
    elif visit.stage == "room":
        _, device = visit.seated()
        visit.pace("chat")
        await visit.change_room(lambda room, _: claims.rename(room, device.seats(room)[0], name))
        await identity.adopt(replace(identity.profile, name=name))
    else:
        _part_from_twin(visit)
        await identity.keep(replace(identity.profile, name=name))
        if visit.stage == "name":
            await _arrive(visit)
    visit.changed()


def _part_from_twin(visit: Visit) -> None:
    """If another terminal with this key got its name in first, this one is someone else."""
    if visit.stage == "name" and visit.twin():
        visit.identity.become_someone_else()
