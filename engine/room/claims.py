"""Taking back a name that a room already knows, without the device or code that would prove it."""

from dataclasses import dataclass, replace

from engine.actions import Refusal, SeatId, Who
from engine.room import devices, matches, members, roles
from engine.room.state import Knock, Room

MAX_WAITING = 10


@dataclass(frozen=True, slots=True)
class Claim:
    """What is open to someone who arrives under a member's name."""

    code: str
    name: str
    bot: bool
    may_take: bool
    abandons_game: bool
    anyone_in: bool


def claim(room: Room, seat: SeatId) -> Claim:
    member = room.member(seat)
    return Claim(
        code=room.code,
        name=member.name,
        bot=bool(member.bot),
        may_take=room.empty and not member.keys and not member.bot,
        abandons_game=room.playing is not None,
        anyone_in=not room.empty,
    )


def take_back(room: Room, seat: SeatId) -> Room:
    """An unfinished game is abandoned first, so that a name alone never opens a secret."""
    if not claim(room, seat).may_take:
        raise Refusal("not_allowed")
    if room.playing:
        room = matches.close(room).tell("room.abandoned", who=Who(seat))
    return room.tell("room.name_taken_back", who=Who(seat))


def knock(room: Room, seat: SeatId, date: float, *, person: str = "", rejoin: str = "") -> Room:
    """By someone with a device, or else with the hash of a rejoin code that is to open the seat."""
    member = room.member(seat)
    others = tuple(other for other in room.knocks if not (person and other.person == person))
    if member.bot or member.kept_out or not member.name:
        raise Refusal("not_allowed")
    if sum(other.answer == "" for other in others) >= MAX_WAITING:
        raise Refusal("too_many_knocks")
    new = Knock(room.knocks_made + 1, seat, date, person, rejoin)
    return replace(room, knocks=(*others, new), knocks_made=new.number).tell("room.knock", who=Who(seat))


def numbered(room: Room, number: int, answer: str) -> Knock:
    for one in room.knocks:
        if (one.number, one.answer) == (number, answer):
            return one
    raise Refusal("too_late")


def withdraw(room: Room, knocked: Knock) -> Room:
    return replace(room, knocks=tuple(other for other in room.knocks if other.number != knocked.number))


def _answered(room: Room, knocked: Knock) -> Room:
    return replace(room, knocks=(*withdraw(room, knocked).knocks, knocked))


def turn_away(room: Room, number: int) -> Room:
    return _answered(room, replace(numbered(room, number, ""), answer="no"))


def let_in(room: Room, number: int, by: SeatId, date: float) -> Room:
    """It opens that one seat. Whoever opened it before is told, unless they answered it themselves."""
    knocked = numbered(room, number, "")
    seat, member = knocked.seat, room.member(knocked.seat)
    if member.kept_out:
        raise Refusal("name_kept_out", name=member.name)
    if member.device:
        room = devices.move_out(room, seat)
    # The lock is for newcomers, and a member has just said that this is none.
    room = room.with_member(seat, expected=True)
    if knocked.person:
        room = members.recognise(room, seat, knocked.person)
    else:
        room = room.with_member(seat, rejoin=knocked.rejoin)
    room = room.tell("room.let_in", who=Who(by), whom=Who(seat))
    if by == seat or not member.keys:
        return withdraw(room, knocked)
    return _answered(
        room, replace(knocked, answer="yes", made=date, by=by, told=member.keys, rejoin=member.rejoin)
    )


def undo(room: Room, knocked: Knock) -> Room:
    """The seat opens only for what opened it before."""
    member = room.member(knocked.seat)
    keys = tuple(key for key in member.keys if key in knocked.told)
    # Later ones are undone with it. Undoing one of those would bring back this knocker's code.
    for other in room.knocks[room.knocks.index(knocked) :]:
        if (other.seat, other.answer) == (member.id, "yes"):
            room = withdraw(room, other)
    room = room.with_member(member.id, keys=keys, rejoin=knocked.rejoin)
    return room.tell("room.knock_undone", who=Who(member.id))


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
