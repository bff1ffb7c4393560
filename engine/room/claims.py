"""Taking back a name that a room already knows, without the key or code that would prove it."""

from dataclasses import dataclass

from engine.actions import Refusal, SeatId, Who
from engine.room import matches, members, roles
from engine.room.state import Room


@dataclass(frozen=True, slots=True)
class Claim:
    """What is open to someone who arrives under a member's name."""

    code: str
    name: str
    bot: bool
    may_knock: bool
    may_take: bool
    abandons_game: bool


def claim(room: Room, seat: SeatId) -> Claim:
    member = room.member(seat)
    return Claim(
        code=room.code,
        name=member.name,
        bot=bool(member.bot),
        may_knock=not room.empty and not member.bot,
        may_take=room.empty and not member.keys and not member.bot,
        abandons_game=room.playing is not None,
    )


def take_back(room: Room, seat: SeatId) -> Room:
    """An unfinished game is abandoned first, so that a name alone never opens a secret."""
    if not claim(room, seat).may_take:
        raise Refusal("not_allowed")
    if room.playing:
        room = matches.close(room).tell("room.abandoned", who=Who(seat))
    return room.tell("room.name_taken_back", who=Who(seat))


def rename(room: Room, seat: SeatId, name: str) -> Room:
    name = members.checked_name(name)
    if name == room.member(seat).name:
        return room
    # Everyone is told the new name, so it would be a way to speak.
    if not roles.may_speak(room, seat):
        raise Refusal(f"silenced.{room.game.name}")
    holder = members.named(room, name)
    if holder and holder.id != seat:
        raise Refusal("name_taken", name=name)
    return room.with_member(seat, name=name).tell("room.renamed", name=room.member(seat).name, who=Who(seat))
