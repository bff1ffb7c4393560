"""A room's door: knocking for a name that it knows, or as a newcomer while it is guarded."""

from dataclasses import dataclass, replace

from engine.actions import Refusal, SeatId, Who
from engine.room import devices, matches, members, roles
from engine.room.roster import Knock, Member
from engine.room.state import Room

MAX_WAITING = 10
_NEWCOMER = "new:"
_UNDO_SECONDS = 30 * 86_400


@dataclass(frozen=True, slots=True)
class Claim:
    """What is open to someone who arrives under a member's name, or at a guarded door."""

    code: str
    name: str
    bot: bool
    may_take: bool
    abandons_game: bool
    anyone_in: bool
    newcomer: bool
    guarded: bool


def guarded(room: Room) -> bool:
    """Not once everyone has left, since nobody could answer."""
    return room.guarded and any(not member.bot for member in room.current)


def guard(room: Room) -> Room:
    return room if room.guarded else replace(room, guarded=True).tell("room.guarded")


def open_door(room: Room, by: SeatId) -> Room:
    if not room.guarded:
        raise Refusal("too_late")
    knocks = tuple(one for one in room.knocks if not newcomer_name(one.seat))
    return replace(room, guarded=False, knocks=knocks).tell("room.door_opened", who=Who(by))


def newcomer_seat(name: str) -> SeatId:
    """What a newcomer knocks for. They are no member until they are let in, so they take no name or space."""
    return _NEWCOMER + name


def newcomer_name(seat: SeatId) -> str:
    """Empty for a real seat."""
    return seat.removeprefix(_NEWCOMER) if seat.startswith(_NEWCOMER) else ""


def claimed(room: Room, seat: SeatId) -> Member | None:
    """Who someone at the door would be."""
    if name := newcomer_name(seat):
        return Member(seat, name)
    return next((member for member in room.members if member.id == seat and member.name), None)


def claim(room: Room, seat: SeatId) -> Claim:
    member, newcomer = claimed(room, seat) or room.member(seat), bool(newcomer_name(seat))
    return Claim(
        code=room.code,
        name=member.name,
        bot=bool(member.bot),
        may_take=room.empty and not (newcomer or guarded(room)) and _name_is_enough(room, member),
        abandons_game=room.playing is not None,
        anyone_in=not room.empty,
        newcomer=newcomer,
        guarded=guarded(room),
    )


def _name_is_enough(room: Room, member: Member) -> bool:
    """Only where no device could ever come and answer a knock, and the seat holds no secret answer."""
    devices_known = any(other.keys for other in (member, *room.current))
    return not (member.bot or devices_known or room.memory.daily.holds_secret_of(member.id))


def take_back(room: Room, seat: SeatId) -> Room:
    """An unfinished game is abandoned first, so that a name alone never opens a secret."""
    if not claim(room, seat).may_take:
        raise Refusal("not_allowed")
    if room.playing:
        room = matches.close(room).tell("room.abandoned", who=Who(seat))
    return room.tell("room.name_taken_back", who=Who(seat))


def knock(room: Room, seat: SeatId, date: float, *, person: str = "", rejoin: str = "") -> Room:
    """By someone with a device, or else with the hash of a rejoin code that is to open the seat."""
    member = claimed(room, seat) or room.member(seat)
    others = tuple(other for other in room.knocks if not (person and other.person == person))
    if member.bot or member.kept_out or not member.name:
        raise Refusal("not_allowed")
    if sum(other.answer == "" for other in others) >= MAX_WAITING:
        raise Refusal("too_many_knocks")
    new = Knock(room.knocks_made + 1, seat, date, person, rejoin)
    room = replace(room, knocks=(*others, new), knocks_made=new.number)
    # A stranger's name stays out of the chat, or knocking would be a way to speak.
    return (
        room.tell("room.newcomer_knocks") if newcomer_name(seat) else room.tell("room.knock", who=Who(seat))
    )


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
    if newcomer_name(knocked.seat):
        return _let_newcomer_in(withdraw(room, knocked), knocked, by)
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


def _let_newcomer_in(room: Room, knocked: Knock, by: SeatId) -> Room:
    """They are the room's last member, and away until they connect, so that nobody waits for them."""
    room = members.add(room, newcomer_name(knocked.seat))
    seat = room.members[-1].id
    room = room.with_member(seat, away=True, rejoin=knocked.rejoin)
    room = members.recognise(room, seat, knocked.person) if knocked.person else room
    return room.tell("room.newcomer_let_in", who=Who(by), whom=Who(seat))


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


def disputed(room: Room, person: str | None, date: float) -> set[SeatId]:
    """Seats that were opened to a knock which may yet be undone, by someone other than this person."""
    let_in = (knock for knock in room.knocks if knock.answer == "yes" and not knock.lapsed(date))
    return {knock.seat for knock in let_in if person not in knock.told}


def erase_later(room: Room, seat: SeatId) -> Room:
    """Once the knock can't be undone any more, unless one of the seat's other devices comes back first."""
    if room.member(seat).online:
        return room
    let_in = max(knock.made for knock in room.knocks if (knock.seat, knock.answer) == (seat, "yes"))
    return room.with_member(seat, erase_at=let_in + _UNDO_SECONDS)
