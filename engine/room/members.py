"""Coming and going: names, seats, presence, bots and the host's role."""

import unicodedata
from dataclasses import replace
from random import Random

from engine.actions import Refusal, SeatId, Signal, Who
from engine.daily import erasing
from engine.names import look_alike
from engine.room import moderation, unfinished
from engine.room.roster import Member
from engine.room.state import Room, World
from engine.text import clean, fold

MAX_NAME = 16
MAX_PRESENT = 40
MAX_REMEMBERED = 100
MAX_KEYS = 4
GRACE = 60
"""How long the room waits for someone who has dropped."""
HOST_GRACE = 300
"""The same for a host between games, who may well have switched apps to send the invitation."""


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
    name = clean(name)
    holders = (member for member in room.members if member.name and not (member.bot and member.gone))
    alike = [member for member in holders if look_alike(member.name, name)]
    # Unicode's list of look-alikes grows, so two names here may have come to match. Each keeps its seat.
    return min(alike, key=lambda member: (member.name != name, fold(member.name) != fold(name)), default=None)


def by_key(room: Room, key: str) -> Member | None:
    """Someone who has brought two profiles together may have two seats. The one still in use comes first."""
    theirs = (member for member in room.members if key in member.keys)
    return min(theirs, key=lambda member: (not member.kept_out, member.gone), default=None)


def can_rejoin_by_name(room: Room, member: Member) -> bool:
    """Whether the name alone is enough: they had no key, they left, and no game holds anything of theirs."""
    in_game = room.playing is not None and member.id in room.playing.state.ring.order
    in_game = in_game or room.memory.daily.holds_secret_of(member.id)
    return member.gone and not (member.keys or member.kept_out or in_game or room.guests(member.id))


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


def check_open(room: Room, *, expected: bool = False) -> None:
    if room.locked and not expected:
        raise Refusal("room_locked")
    # Bots don't count, or a crowd of spectators could leave a game with no way to fill its seats.
    if sum(member.online or not (member.bot or member.away) for member in room.current) >= MAX_PRESENT:
        raise Refusal("room_full")


def _make_space(room: Room) -> Room:
    if len(room.members) < MAX_REMEMBERED:
        return room
    in_game = room.match.state.ring.order if room.match else ()
    needed = {*in_game, room.host, *(member.device for member in room.current)}
    absent = (member for member in room.members if (member.gone or member.away) and not member.online)
    spare = [member for member in absent if member.id not in needed]
    if not spare:
        raise Refusal("room_full")
    forgotten = min(spare, key=lambda member: (member.kept_out, not member.gone)).id
    kept = (member for member in room.members if member.id != forgotten)
    unlinked = (replace(member, device="") if member.device == forgotten else member for member in kept)
    knocks = tuple(knock for knock in room.knocks if knock.seat != forgotten)
    return _drop_tallies(replace(room, members=tuple(unlinked), knocks=knocks), forgotten)


def grace(room: Room, seat: SeatId) -> float:
    return HOST_GRACE if seat == room.host and room.playing is None else GRACE


def new_evening(room: Room, date: float) -> bool:
    return room.empty and room.playing is None and date - room.visited > GRACE


def connect(room: Room, seats: tuple[SeatId, ...], date: float) -> Room:
    afresh = new_evening(room, date)
    quietly = afresh or room.local or bool(room.events)
    if afresh:
        # Nobody is waited for who was only here last time.
        for member in room.members:
            if not member.bot and date - room.visited > grace(room, member.id):
                room = room.with_member(member.id, away=True)
    for seat in seats:
        member = room.member(seat)
        if not member.name:
            raise Refusal("no_such_player")
        if member.kept_out:
            raise Refusal("kept_out")
        if member.gone:
            check_open(room, expected=member.expected)
            room = room.tell("room.joined", who=Who(seat))
        elif not member.online and not quietly:
            room = room.tell("room.back", who=Who(seat))
        room = _present(
            room.with_member(seat, online=True, gone=False, removed=False, expected=False, needed_since=None),
            seat,
        )
    return room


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


def recognise(room: Room, seat: SeatId, key: str, *, lent: bool = False) -> Room:
    """From now on this person opens this seat, and no other here. One device at a time is `lent` it."""
    member = room.member(seat)
    if key in member.keys:
        return room
    room = replace_key(room, key, None)
    own = [other for other in (*member.keys, key) if other != member.lent_to and not (lent and other == key)]
    lent_to = key if lent else member.lent_to if member.lent_to in member.keys else ""
    # The earliest is never pushed out, and a borrowed device always comes last.
    keys = (*own[:1], *own[1:][1 - MAX_KEYS :], *filter(None, [lent_to]))
    return room.with_member(seat, keys=keys, lent_to=lent_to, preferences=member.preferences if lent else {})


def replace_key(room: Room, old: str, new: str | None) -> Room:
    for member in room.members:
        if old in member.keys:
            keys = dict.fromkeys(new if key == old else key for key in member.keys)
            room = room.with_member(member.id, keys=tuple(filter(None, keys)))
    if new is None:
        return room
    # Their knock still waits, and they may still undo one that opened their seat.
    knocks = (
        replace(
            knock,
            person=new if knock.person == old else knock.person,
            told=tuple(new if key == old else key for key in knock.told),
        )
        for knock in room.knocks
    )
    return replace(room, knocks=tuple(knocks))


def sit(room: Room, seat: SeatId) -> Room:
    room = room.with_member(seat, watching=False)
    if room.playing is None:
        return room
    newcomer = seat not in room.playing.state.ring.order
    if not room.seated(seat) and (absent := room.seat_to_give_up):
        room = room.apply_to_game(absent, Signal.LEFT)
    if newcomer:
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


def overlook(room: Room, leaving: SeatId) -> Room:
    """Whoever stays at this member's device keeps the curtain, until they say that they are alone."""
    member = room.member(leaving)
    if room.playing is None or member.bot:
        return room
    owner = member.device or leaving
    for other in room.current:
        if other.id != leaving and not other.bot and (room.local or (other.device or other.id) == owner):
            room = room.with_member(other.id, overlooked=True)
    return room


def leave(room: Room, seat: SeatId, why: str = "room.left") -> Room:
    room = overlook(room, seat)
    room = room.with_member(seat, gone=True, online=False, watching=False, needed_since=None)
    # With everyone gone, there would be nobody to unlock the room.
    locked = room.locked and any(not member.bot for member in room.current)
    room = replace(room, first=None if room.first == seat else room.first, locked=locked)
    return room.tell(why, who=Who(seat)).apply_to_game(seat, Signal.LEFT)


def leave_with_guests(room: Room, owner: SeatId, why: str = "room.left") -> Room:
    if not room.member(owner).gone:
        room = leave(room, owner, why)
    for guest in room.guests(owner):
        room = leave(room, guest)
    return room


def erase(room: Room, seat: SeatId) -> Room:
    """Leave nothing but an empty seat, which a game under way may still refer to."""
    room = leave_with_guests(room, seat)
    room = replace(room, knocks=tuple(knock for knock in room.knocks if knock.seat != seat))
    written = {own.card.id for own in room.memory.own_cards if own.author == seat}
    vetoes = tuple(replace(veto, by="") if veto.by == seat else veto for veto in room.memory.vetoes)
    room = _drop_tallies(replace(room, memory=replace(room.memory, vetoes=vetoes)), seat)
    room = moderation.remove_cards(room, written)
    return room.with_member(seat, name="", keys=(), lent_to="", rejoin="", preferences={}, device="")


def _drop_tallies(room: Room, seat: SeatId) -> Room:
    history = {game: record.forgetting(seat) for game, record in room.memory.history.items()}
    memory = replace(room.memory, history=history, daily=erasing.forget(room.memory.daily, seat))
    return unfinished.forget(replace(room, memory=memory), seat)


def add_bot(room: Room, world: World) -> Room:
    free = [bot for bot in world.cast.personalities if not named(room, bot.name)]
    taken = len(room.playing.state.ring.seats) if room.playing else len(room.next_players)
    benched = [
        member for member in room.current if member.bot and room.playing and not room.seated(member.id)
    ]
    _, most = room.seat_limits
    if taken >= most and not room.seat_to_give_up:
        raise Refusal("no_seat_free", seats=most)
    if not (free or benched):
        raise Refusal("no_bot_free")
    if benched:
        return sit(room, benched[0].id)
    personality = Random(f"{world.seed}:{len(room.current)}").choice(free)
    old = next((member for member in room.members if member.bot == personality.id), None)
    if old:
        return sit(room.with_member(old.id, gone=False).tell("room.joined", who=Who(old.id)), old.id)
    room = add(room, personality.name, bot=personality.id)
    return sit(room, room.members[-1].id)


def to_the_left(room: Room, seat: SeatId) -> list[Member]:
    """This member and then the others, in seat order, with players before spectators."""
    if not room.members:
        return []
    at = [member.id for member in room.members].index(seat)
    first, *others = room.members[at:] + room.members[:at]
    if room.playing:
        seats = room.playing.state.ring.seats
        return [first, *sorted(others, key=lambda member: member.id not in seats)]
    return [first, *sorted(others, key=lambda member: member.watching)]


def pass_host(room: Room) -> Room:
    """Only from a host who has left the room. One who is merely away lends the controls."""
    if any(member.id == room.host for member in room.current):
        return room
    heir = next((member for member in to_the_left(room, room.host) if member.here), None)
    return replace(room, host=heir.id).tell("room.host", who=Who(heir.id)) if heir else room
