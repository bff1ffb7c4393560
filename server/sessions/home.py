"""What can be done outside any room: listing one's own, opening another, and erasing oneself."""

from contextlib import suppress

from engine.actions import Event, Refusal, SeatId, Signal
from engine.games import GAMES
from engine.room import matches, members
from engine.room.state import Room, World
from server.rooms import codes
from server.sessions import entering
from server.sessions.client import Client
from server.store.reader import Profile, Summary, Unreadable


def summaries(client: Client) -> list[Summary]:
    """Their rooms, less those that keep them out."""
    identity = client.identity
    proofs = {identity.key, *map(codes.hashed, identity.rejoin_codes.values())}
    found = filter(None, map(client.hub.store.summary, entering.own_rooms(client)))
    return [summary for summary in found if proofs.isdisjoint(summary.barred)]


async def new_room(client: Client, language: str, practice: str = "") -> None:
    def admit(room: Room, world: World) -> tuple[Room, SeatId]:
        room = members.add(room, client.identity.profile.name)
        return (matches.start_practice(room, world, practice) if practice else room), room.host

    visitor = client.visitor
    live = await client.hub.rooms.open(
        visitor.address, language, local=visitor.local, practice=bool(practice)
    )
    await entering.enter(client, live, admit, known=False)


async def practise(client: Client, language: str, game: str) -> None:
    """In place of their last practice, unless someone else has been in that."""
    if game not in GAMES:
        raise Refusal("not_a_choice")
    for old in summaries(client):
        if old.practice and old.people == 1 and old.code not in client.hub.rooms:
            await client.hub.rooms.delete(old.code)
    await new_room(client, language, game)


async def go_home(client: Client) -> None:
    """A practice that is left is over. Only a dropped connection comes back to one."""
    if client.device and client.live and client.live.room.only_practice:
        with suppress(Refusal):
            await client.change_room(lambda room, _: room.apply_to_game(None, Signal.END))
    client.send_home(None)


async def erase_profile(client: Client) -> None:
    hub, identity = client.hub, client.identity
    # Every table on this terminal is its owner's, so they all go.
    for summary in hub.store.summaries() if client.visitor.local else ():
        await hub.rooms.delete(summary.code)
    for code in entering.own_rooms(client):
        with suppress(Unreadable):
            await _erase_from(client, code)
    if identity.key:
        # Or they would be told that all is erased, while a room that can't be read still names them.
        if hub.store.missed(identity.key):
            raise Refusal("data_damaged")
        await hub.profiles.erase(identity.key)
    # At once rather than in a lull, since they are about to be told that it is gone.
    await hub.writer.commit(hub.store.scrub, alone=True)
    identity.profile = Profile()
    client.close(Event("closed.erased"))


async def _erase_from(client: Client, code: str) -> None:
    def erase(room: Room, _: World) -> Room | None:
        member = client.identity.own_member(room)
        return members.erase(room, member.id) if member else None

    if live := client.hub.rooms.find(code):
        with client.hub.rooms.holding(live):
            await live.change(erase)
            client.hub.rooms.unload_if_empty(live, player_left=True)
