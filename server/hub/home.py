"""What can be done outside any room: listing one's own, opening another, and erasing oneself."""

from contextlib import suppress

from engine.actions import Event, Refusal, SeatId
from engine.games import GAMES
from engine.room import members, reducer
from engine.room.state import Room, World
from server.hub import codes, entering
from server.hub.visit import Visit
from server.store.store import Profile, Summary, Unreadable


def summaries(visit: Visit) -> list[Summary]:
    """Their rooms, less those that keep them out."""
    identity = visit.identity
    proofs = {identity.key, *map(codes.hashed, identity.rejoin_codes.values())}
    found = filter(None, map(visit.hub.store.summary, entering.own_rooms(visit)))
    return [summary for summary in found if proofs.isdisjoint(summary.barred)]


async def new_room(visit: Visit, language: str, practice: str = "") -> None:
    def admit(room: Room, world: World) -> tuple[Room, SeatId]:
        room = members.add(room, visit.identity.profile.name)
        return (reducer.start_practice(room, world, practice) if practice else room), room.host

    visitor = visit.visitor
    live = await visit.hub.open(visitor.address, language, local=visitor.local, practice=bool(practice))
    await entering.enter(visit, live, admit, known=False)


async def practise(visit: Visit, language: str, game: str) -> None:
    """In place of their last practice, unless someone else has been in that."""
    if game not in GAMES:
        raise Refusal("not_a_choice")
    for old in summaries(visit):
        if old.practice and old.people == 1 and old.code not in visit.hub.rooms:
            await visit.hub.delete(old.code)
    await new_room(visit, language, game)


async def erase_profile(visit: Visit) -> None:
    hub, identity = visit.hub, visit.identity
    # Every table on this terminal is its owner's, so they all go.
    for summary in hub.store.summaries() if visit.visitor.local else ():
        await hub.delete(summary.code)
    for code in entering.own_rooms(visit):
        with suppress(Unreadable):
            await _erase_from(visit, code)
    if identity.key:
        # Or they would be told that all is erased, while a room that can't be read still names them.
        if hub.store.missed(identity.key):
            raise Refusal("data_damaged")
        await hub.profiles.erase(identity.key)
    # At once rather than in a lull, since they are about to be told that it is gone.
    await hub.writer.commit(hub.store.scrub, alone=True)
    identity.profile = Profile()
    visit.close(Event("closed.erased"))


async def _erase_from(visit: Visit, code: str) -> None:
    def erase(room: Room, _: World) -> Room | None:
        member = visit.identity.own_member(room)
        return members.erase(room, member.id) if member else None

    if live := visit.hub.find(code):
        with visit.hub.holding(live):
            await live.change(erase)
            visit.hub.tidy(live, player_left=True)
