"""Coming and going: names, seats, presence, bots and the host's role."""

import unicodedata
from dataclasses import replace
from random import Random

from engine.actions import Refusal, SeatId, Signal, Who
from engine.room.state import Member, Room, World
from engine.text import clean, fold

MAX_NAME = 16
MAX_PRESENT = 20
MAX_REMEMBERED = 60
MAX_KEYS = 4
GRACE = 60


def checked_name(text: str) -> str:
    name = clean(text)
    if not fold(name):
        raise Refusal("name_empty")
    if len(name) > 2 * MAX_NAME or sum(map(_columns, name)) > MAX_NAME:
        raise Refusal("name_too_long", limit=MAX_NAME)
    return name


def _columns(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


def named(room: Room, name: str) -> Member | None:
    """Who holds this name. A bot holds its name only while it is in the room."""
    holders = (one for one in room.members if one.name and not (one.bot and one.gone))
    return next((one for one in holders if fold(one.name) == fold(clean(name))), None)


def by_key(room: Room, key: str) -> Member | None:
    return next((member for member in room.members if key in member.keys), None)


def free_for_the_asking(room: Room, member: Member) -> bool:
    """Whether the name alone is enough: they had no key, they left, and no game holds anything of theirs."""
    in_game = room.playing is not None and member.id in room.playing.state.ring.order
    return member.gone and not member.keys and not member.kept_out and not in_game


def add(room: Room, name: str, *, bot: str = "") -> Room:
    """The new member is the last of the room's."""
    name = checked_name(name)
    if not bot:
        check_open(room)
    if named(room, name):
        raise Refusal("name_taken", name=name)
    room = _make_space(room)
    member = Member(f"s{room.seats_made + 1}", name, bot=bot)
    room = replace(room, members=(*room.members, member), seats_made=room.seats_made + 1)
    return replace(room, host=room.host or member.id).tell("room.joined", who=Who(member.id))


def check_open(room: Room) -> None:
    if room.locked:
        raise Refusal("room_locked")
    # Bots don't count, or a crowd of spectators could leave a game with no way to fill its seats.
    if sum(not one.bot and (one.online or not one.away) for one in room.current) >= MAX_PRESENT:
        raise Refusal("room_full")


def _make_space(room: Room) -> Room:
    if len(room.members) < MAX_REMEMBERED:
        return room
    in_game = room.match.state.ring.order if room.match else ()
    absent = [one for one in room.members if (one.gone or one.away) and not one.online]
    spare = [one for one in absent if one.id not in in_game and one.id != room.host]
    if not spare:
        raise Refusal("room_full")
    oldest = min(spare, key=lambda one: (one.kept_out, not one.gone))
    room = _drop_tallies(room, oldest.id)
    return replace(room, members=tuple(one for one in room.members if one is not oldest))


def connect(room: Room, seat: SeatId, now: float) -> Room:
    member = room.member(seat)
    if not member.name:
        raise Refusal("no_such_player")
    if member.kept_out:
        raise Refusal("kept_out")
    new_evening = room.empty and room.playing is None and now - room.visited > GRACE
    if new_evening:
        # Nobody is waited for who was only here last time.
        room = replace(room, members=tuple(replace(one, away=not one.bot) for one in room.members))
    if member.gone:
        check_open(room)
        room = room.tell("room.joined", who=Who(seat))
    elif not (member.online or new_evening or room.local or room.events):
        room = room.tell("room.back", who=Who(seat))
    return _present(room.with_member(seat, online=True, gone=False, needed_since=None), seat)


def _present(room: Room, seat: SeatId) -> Room:
    return room.with_member(seat, away=False, missed=0).apply_to_game(seat, Signal.BACK)


def come_back(room: Room, seat: SeatId) -> Room:
    return _present(room.tell("room.back", who=Who(seat)), seat)


def disconnect(room: Room, seat: SeatId) -> Room:
    if not room.member(seat).online:
        return room
    room = room.with_member(seat, online=False)
    return room if room.local else room.tell("room.dropped", who=Who(seat))


def go_away(room: Room, seat: SeatId) -> Room:
    room = room.with_member(seat, away=True, needed_since=None).tell("room.away", who=Who(seat))
    return room.apply_to_game(seat, Signal.AWAY)


def recognise(room: Room, seat: SeatId, key: str) -> Room:
    """From now on this key leads to this seat, and to no other in the room."""
    holder = by_key(room, key)
    if holder and holder.id == seat:
        return room
    if holder:
        room = room.with_member(holder.id, keys=tuple(one for one in holder.keys if one != key))
    return room.with_member(seat, keys=(*room.member(seat).keys, key)[-MAX_KEYS:], preferences={})


def sit(room: Room, seat: SeatId) -> Room:
    room = room.with_member(seat, watching=False)
    if room.playing is None:
        return room
    if seat not in room.playing.state.ring.order:
        # The game seats a newcomer last. The room does too, so that "left" means the same in both.
        room = replace(room, members=tuple(sorted(room.members, key=lambda member: member.id == seat)))
    signal = Signal.BOT_JOINED if room.member(seat).bot else Signal.JOINED
    return room.tell("room.sits", who=Who(seat)).apply_to_game(seat, signal)


def watch(room: Room, seat: SeatId) -> Room:
    return (
        room.with_member(seat, watching=True)
        .tell("room.watches", who=Who(seat))
        .apply_to_game(seat, Signal.LEFT)
    )


def leave(room: Room, seat: SeatId, why: str = "room.left") -> Room:
    room = room.with_member(seat, gone=True, online=False, watching=False, needed_since=None)
    # With everyone gone, there would be nobody to unlock the room.
    locked = room.locked and any(not member.bot for member in room.current)
    room = replace(room, first=None if room.first == seat else room.first, locked=locked)
    return room.tell(why, who=Who(seat)).apply_to_game(seat, Signal.LEFT)


def erase(room: Room, seat: SeatId) -> Room:
    """Leave nothing but an empty seat, which a game under way may still refer to."""
    if not room.member(seat).gone:
        room = leave(room, seat)
    own = tuple(one for one in room.memory.own_cards if one.author != seat)
    room = _drop_tallies(replace(room, memory=replace(room.memory, own_cards=own)), seat)
    return room.with_member(seat, name="", keys=(), rejoin="", preferences={})


def _drop_tallies(room: Room, seat: SeatId) -> Room:
    history = {game: record.forgetting(seat) for game, record in room.memory.history.items()}
    return replace(room, memory=replace(room.memory, history=history))


def add_bot(room: Room, world: World) -> Room:
    free = [one for one in world.cast.personalities if not named(room, one.name)]
    taken = len(room.playing.state.ring.seats) if room.playing else len(room.next_players)
    benched = [one for one in room.current if one.bot and room.playing and not room.seated(one.id)]
    if not (free or benched) or taken >= room.game.max_seats:
        raise Refusal("no_seat_free", seats=room.game.max_seats)
    if benched:
        return sit(room, benched[0].id)
    personality = Random(f"{world.seed}:{len(room.current)}").choice(free)
    old = next((member for member in room.members if member.bot == personality.id), None)
    if old:
        return sit(room.with_member(old.id, gone=False).tell("room.joined", who=Who(old.id)), old.id)
    room = add(room, personality.name, bot=personality.id)
    return sit(room, room.members[-1].id)


def add_player(room: Room, name: str) -> Room:
    """Someone else at the same terminal."""
    old = named(room, checked_name(name))
    if not (old and old.gone):
        room = add(room, name)
    seat = old.id if old else room.members[-1].id
    return sit(room.with_member(seat, online=True, gone=False), seat)


def move_up(room: Room, seat: SeatId) -> Room:
    order = [member for member in room.current if not member.watching and not member.away]
    if room.member(seat) not in order:
        raise Refusal("no_such_player")
    at = order.index(room.member(seat))
    swap = {seat: order[at - 1], order[at - 1].id: order[at]}
    return replace(room, members=tuple(swap.get(member.id, member) for member in room.members))


def to_the_left(room: Room, seat: SeatId) -> list[Member]:
    """This member and then the others, in seat order, with players before spectators."""
    if not room.members:
        return []
    at = [member.id for member in room.members].index(seat)
    first, *others = room.members[at:] + room.members[:at]
    return [first, *sorted(others, key=lambda one: not room.seated(one.id) if room.playing else one.watching)]


def pass_host(room: Room) -> Room:
    if any(member.id == room.host and not member.away for member in room.current):
        return room
    heir = next((member for member in to_the_left(room, room.host) if member.here), None)
    return replace(room, host=heir.id).tell("room.host", who=Who(heir.id)) if heir else room
