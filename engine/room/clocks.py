"""Time in a room: paces, pauses, timeouts, and giving up on someone who isn't there."""

from dataclasses import replace

from engine.actions import SeatId, Signal, Timer, Who
from engine.room import members
from engine.room.members import GRACE
from engine.room.settings import PACE
from engine.room.state import Clocks, Room, Running

EXTENSION = 60
MAX_EXTENSIONS = 3
PATIENCE = 60
"""How long one person may hold the room up before the others can act."""
HOST_PATIENCE = 300
"""How long the others wait between games for a host who does nothing."""
MAX_MISSED = 2
_SLACK = 0.001
_PACES = {"relaxed": 1.0, "quick": 0.4}


def _until(deadline: float, at: float) -> float:
    """Every deadline is read through here, so a wake-up that rounding makes a hair early still counts."""
    return deadline - at if deadline - at > _SLACK else 0


def timer(room: Room) -> Timer | None:
    return room.playing.game.timer(room.playing.state) if room.playing else None


def running(room: Room) -> Running | None:
    now = timer(room)
    return None if now is None else room.clocks.clock if now.kind == "clock" else room.clocks.beat


def sync(room: Room, now: float) -> Room:
    """Bring the clocks in line with whatever has just changed."""
    clocks = _sync_timer(room, _sync_play_time(room, now), now)
    if clocks != room.clocks:
        room = replace(room, clocks=clocks)
    awaited = room.playing.awaited if room.playing else ()
    empty = room.empty
    for member in room.members:
        if member.online or member.bot or member.away or member.gone:
            continue
        # Whoever has no seat is needed for the next deal, which shouldn't include someone long gone.
        needed = member.id in awaited or member.id == room.host or not room.seated(member.id)
        if empty or (room.paused and member.id != room.host):
            room = room if member.needed_since is None else room.with_member(member.id, needed_since=None)
        elif needed and member.needed_since is None:
            room = room.with_member(member.id, needed_since=now)
    return room


def _sync_play_time(room: Room, now: float) -> Clocks:
    clocks = room.clocks
    since = now if clocks.stopped_since is None else clocks.stopped_since
    if room.playing is None:
        waits = not room.local and sum(member.here for member in room.members) > 1
        return Clocks(stopped_since=since if waits else None)
    if not room.stopped:
        stands = clocks.running_since is None
        return replace(clocks, running_since=now, stopped_since=None) if stands else clocks
    waits = not room.local and not room.empty
    return replace(
        clocks, banked=clocks.play_time(now), running_since=None, stopped_since=since if waits else None
    )


def _sync_timer(room: Room, clocks: Clocks, now: float) -> Clocks:
    wanted = timer(room)
    at = clocks.play_time(now)
    if wanted is None:
        return replace(clocks, clock=None, beat=None)
    if wanted.kind != "clock":
        same = clocks.beat and clocks.beat.id == wanted.id
        return clocks if same else replace(clocks, beat=Running(wanted.id, at, at + wanted.seconds))
    pace = "none" if room.local else room.setting(PACE)
    clock = clocks.clock
    name = f"{wanted.id}/{pace}"
    if not clock or clock.id != name:
        due = at + wanted.seconds * _PACES[pace] if pace in _PACES else None
        # A change of pace gives a new deadline, but doesn't put off the others' right to skip.
        goes_on = clock and clock.id.startswith(f"{wanted.id}/")
        clock = replace(clock, id=name, due=due) if clock and goes_on else Running(name, at, due)
    return clocks if clock is clocks.clock and not clocks.beat else replace(clocks, clock=clock, beat=None)


def seconds_left(room: Room, now: float) -> float | None:
    one = running(room)
    return None if one is None or one.due is None else _until(one.due, room.clocks.play_time(now))


def next_wake(room: Room, now: float) -> float | None:
    """In how many seconds something happens, or becomes allowed, by itself."""
    waits = [_until(one.needed_since + GRACE, now) for one in room.members if one.needed_since is not None]
    if room.clocks.running_since is not None and (left := seconds_left(room, now)) is not None:
        waits.append(left)
    waits += [wait for wait in (_until_held_up(room, now), _until_stalled(room, now)) if wait]
    return min(waits, default=None)


def tick(room: Room, now: float) -> Room:
    expired = room.clocks.running_since is not None and seconds_left(room, now) == 0
    if expired:
        room = time_out(room)
    for member in room.members:
        if member.needed_since is not None and _until(member.needed_since + GRACE, now) == 0:
            room = members.go_away(room, member.id)
    return room


def time_out(room: Room) -> Room:
    now = timer(room)
    late = room.playing.awaited if room.playing and now and now.kind == "clock" else ()
    late = tuple(seat for seat in late if not room.member(seat).bot)
    if late:
        room = room.tell("room.timed_out", who=tuple(map(Who, late)))
    room = room.apply_to_game(None, Signal.TIMEOUT)
    for seat in late:
        missed = room.member(seat).missed + 1
        room = members.go_away(room, seat) if missed >= MAX_MISSED else room.with_member(seat, missed=missed)
    return room


def may_extend(room: Room) -> bool:
    clock = room.clocks.clock
    if clock is None or clock is not running(room) or room.stopped:
        return False
    return clock.due is not None and room.setting(PACE) == "relaxed" and clock.extensions < MAX_EXTENSIONS


def extend(room: Room, seat: SeatId) -> Room:
    clock = room.clocks.clock
    assert clock is not None and clock.due is not None
    clock = replace(clock, due=clock.due + EXTENSION, extensions=clock.extensions + 1)
    return replace(room, clocks=replace(room.clocks, clock=clock)).tell("room.extended", who=Who(seat))


def held_up(room: Room, now: float) -> bool:
    return _until_held_up(room, now) == 0


def _until_held_up(room: Room, now: float) -> float | None:
    clock = room.clocks.clock
    if clock is None or clock is not running(room) or room.stopped or room.local:
        return None
    return _until(clock.began + PATIENCE, room.clocks.play_time(now))


def stalled(room: Room, now: float) -> bool:
    """The room has stood still for so long that any player may decide what happens next."""
    return _until_stalled(room, now) == 0


def _until_stalled(room: Room, now: float) -> float | None:
    since = room.clocks.stopped_since
    return None if since is None else _until(since + (PATIENCE if room.playing else HOST_PATIENCE), now)
