"""Opening a room or a practice, and going home from one."""

from contextlib import suppress

from engine.actions import Refusal, SeatId, Signal
from engine.games import GAMES
from engine.room import matches, members
from engine.room.state import Room, World
from server.sessions import entering, home
from server.sessions.client import Client


async def new_room(client: Client, language: str, practice: str = "") -> None:
    def admit(room: Room, world: World) -> tuple[Room, SeatId]:
        room = members.add(room, client.identity.person.name)
        return (matches.start_practice(room, world, practice) if practice else room), room.host

    if client.identity.borrowed:
        raise Refusal("only_borrowed")
    visitor = client.visitor
    live = await client.hub.rooms.open(
        visitor.address, language, local=visitor.local, practice=bool(practice)
    )
    await entering.enter(client, live, admit, known=False)


async def practise(client: Client, language: str, game: str) -> None:
    """In place of any that they dropped out of."""
    if game not in GAMES:
        raise Refusal("not_a_choice")
    for old in home.summaries(client):
        if old.practice and old.code not in client.hub.rooms:
            await client.hub.rooms.delete(old.code)
    await new_room(client, language, game)


async def go_home(client: Client) -> None:
    """A practice that is left is over. Only a dropped connection comes back to one."""
    client.check_stage("room", "claim", "knocking", "linking")
    client.pace()
    if client.device and client.live and client.live.room.only_practice:
        with suppress(Refusal):
            await client.change_room(lambda room, _: room.apply_to_game(None, Signal.END))
    client.send_home(None)
