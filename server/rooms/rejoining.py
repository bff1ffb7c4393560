"""A new rejoin code from whoever runs the server, for when nobody can answer a knock."""

from engine.actions import Refusal, Who
from engine.room import members
from engine.room.state import Room, World
from server.rooms import codes
from server.rooms.registry import Rooms


def with_new_rejoin_code(room: Room, name: str) -> tuple[Room, str]:
    member = members.named(room, name)
    if member is None or member.bot:
        raise Refusal("no_such_player")
    rejoin_code = codes.new_private_code(room.code)
    return room.with_member(member.id, rejoin=codes.hashed(rejoin_code)), rejoin_code


async def renew_rejoin_code(rooms: Rooms, code: str, name: str) -> str:
    live, made = rooms.find(code), []
    if live is None:
        raise Refusal("wrong_room_code")

    def renew(room: Room, _: World) -> Room:
        room, rejoin_code = with_new_rejoin_code(room, name)
        made.append(rejoin_code)
        member = members.named(room, name)
        return room.tell("room.new_code", who=Who(member.id)) if member else room

    with rooms.holding(live):
        await rooms.services.jobs.run(live.change(renew))
    return made[0]
