"""Time in a room: paces, pauses, timeouts, and giving up on someone who isn't there."""

from collections import Counter
from dataclasses import replace

from engine.actions import Event, SeatId, Signal, Timer, Who
from engine.room import members
from engine.room.settings import PACE, STOP_AFTER
from engine.room.state import Match, Room
from engine.room.timers import Clocks, Running

EXTENSION = 60
MAX_EXTENSIONS = 3
PATIENCE = 60
"""How long one person may hold the room up before the others can act."""
HOST_PATIENCE = 300
"""How long the others wait between games for a host who does nothing."""
RELOAD = 5
"""How long a host who drops keeps the controls, so that reloading a page hands them to nobody."""
MAX_MISSED = 2
SECRET_HAND_OVER = 30
"""Added to a clock for each secret that is due at one shared device, since the others must look away."""
OPEN_HAND_OVER = 10
"""Added for each further person there whose move is no secret."""
_AFTER_OUTAGE = 30
_SLACK = 0.001
_PACES = {"relaxed": 1.0, "quick": 0.4}


def _until(deadline: float, at: float) -> float:
    """Every deadline is read through here, so a wake-up that rounding makes a hair early still counts."""
    return deadline - at if deadline - at > _SLACK else 0


def timer(room: Room) -> Timer | None:
    match = room.playing
    return match.timer if match else None


def running(room: Room) -> Running | None:
    wanted = timer(room)
    if wanted is None:
        return None
    return room.clocks.clock if wanted.kind == "clock" else room.clocks.beat


def sync(room: Room, now: float) -> Room:
    """Bring the clocks in line with whatever has just changed."""
    clocks = _sync_timer(room, _sync_play_time(room, now), now)
    if clocks is not room.clocks and clocks != room.clocks:
        room = replace(room, clocks=clocks)
    awaited = room.playing.awaited if room.playing else ()
    # Nobody holds up a game that has stopped, so nobody's time runs out then.
    nobody_waits = room.stopped if room.playing else room.empty
    for member in room.members:
        if member.online or member.bot or member.away or member.gone:
            continue
        # Whoever has no seat is needed for the next deal, which shouldn't include someone long gone.
        needed = member.id in awaited or not room.seated(member.id)
        if nobody_waits:
            room = room if member.needed_since is None else room.with_member(member.id, needed_since=None)
        elif needed and member.needed_since is None:
            room = room.with_member(member.id, needed_since=now)
    return _sync_host(room, now)


def _sync_host(room: Room, now: float) -> Room:
    if room.events and Event("room.dropped", {"who": Who(room.host)}) in room.events:
        room = replace(room, host_back_by=now + RELOAD)
    if room.host_back_by is None:
        return room
    host = room.member(room.host)
    settled = host.online or host.gone or room.empty or _until(room.host_back_by, now) == 0
    return replace(room, host_back_by=None) if settled else room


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
        if clocks.beat and clocks.beat.id == wanted.id:
            return clocks
        allowance = _hand_overs(room) if wanted.kind == "countdown" else 0
        return replace(clocks, beat=Running(wanted.id, at, at + wanted.seconds + allowance))
    pace = "none" if room.local else room.setting(PACE)
    clock = clocks.clock
    name = f"{wanted.id}/{pace}"
    if not clock or clock.id != name:
        allowance = _hand_overs(room)
        due = at + wanted.seconds * _PACES[pace] + allowance if pace in _PACES else None
        # A change of pace gives a new deadline, but doesn't put off the others' right to skip.
        if clock and clock.id.startswith(f"{wanted.id}/"):
            clock = replace(clock, id=name, due=due)
        else:
            clock = Running(name, at, due, allowance=allowance)
    return clocks if clock is clocks.clock and not clocks.beat else replace(clocks, clock=clock, beat=None)


def _hand_overs(room: Room) -> float:
    """The seconds that the busiest shared device needs for its people to answer one after another."""
    match = room.playing
    if match is None:
        return 0
    seconds: Counter[SeatId] = Counter()
    for seat in match.awaited:
        owner = room.member(seat).device or seat
        if not room.guests(owner):
            continue
        if any(prompt.secret for prompt in match.prompts(seat)):
            seconds[owner] += SECRET_HAND_OVER
        else:
            seconds[owner] += OPEN_HAND_OVER if owner in seconds else 0
    return max(seconds.values(), default=0)


def seconds_left(room: Room, now: float) -> float | None:
    ticking = running(room)
    return None if ticking is None or ticking.due is None else _until(ticking.due, room.clocks.play_time(now))


def _until_last_call(room: Room, now: float) -> float | None:
    limit = room.setting(STOP_AFTER)
    if limit == "never" or room.playing is None or room.playing.state.last_call:
        return None
    return None if room.clocks.running_since is None else _until(int(limit) * 60, room.clocks.play_time(now))


def _until_away(room: Room, now: float) -> dict[SeatId, float]:
    return {
        member.id: _until(member.needed_since + members.grace(room, member.id), now)
        for member in room.members
        if member.needed_since is not None
    }


def next_wake(room: Room, now: float) -> float | None:
    """In how many seconds something happens, or becomes allowed, by itself."""
    waits = list(_until_away(room, now).values())
    if room.host_back_by is not None:
        waits.append(_until(room.host_back_by, now))
    if (last_call := _until_last_call(room, now)) is not None:
        waits.append(last_call)
    if room.clocks.running_since is not None and (left := seconds_left(room, now)) is not None:
        waits.append(left)
    waits += [wait for wait in (_until_held_up(room, now), _until_stalled(room, now)) if wait]
    return min(waits, default=None)


def tick(room: Room, now: float) -> Room:
    expired = room.clocks.running_since is not None and seconds_left(room, now) == 0
    if expired:
        room = time_out(room)
    elif _until_last_call(room, now) == 0:
        room = room.tell(f"room.last_call.{room.game.name}").apply_to_game(None, Signal.LAST_CALL)
    for seat, wait in _until_away(room, now).items():
        if wait == 0:
            room = members.go_away(room, seat)
    return room


def time_out(room: Room) -> Room:
    expired = timer(room)
    match = room.playing if expired and expired.kind == "clock" else None
    late = tuple(seat for seat in match.awaited if _holds_up(room, match, seat)) if match else ()
    if late:
        room = room.tell("room.timed_out", who=tuple(map(Who, late)))
    room = room.apply_to_game(None, Signal.TIMEOUT)
    for seat in late:
        missed = room.member(seat).missed + 1
        room = members.go_away(room, seat) if missed >= MAX_MISSED else room.with_member(seat, missed=missed)
    return room


def _holds_up(room: Room, match: Match, seat: SeatId) -> bool:
    asked = match.prompts(seat)
    return not room.member(seat).bot and any(prompt.needed and not prompt.excused for prompt in asked)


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


def after_outage(room: Room, now: float) -> Room:
    """Nobody knows just when moves count again, so a clock that is nearly out gets some time back."""
    clock, due = room.clocks.clock, room.clocks.play_time(now) + _AFTER_OUTAGE
    if clock is None or clock.due is None or clock.due >= due:
        return room
    return replace(room, clocks=replace(room.clocks, clock=replace(clock, due=due)))


def held_up(room: Room, now: float) -> bool:
    return _until_held_up(room, now) == 0


def _until_held_up(room: Room, now: float) -> float | None:
    clock = room.clocks.clock
    if clock is None or clock is not running(room) or room.stopped or room.local:
        return None
    return _until(clock.began + PATIENCE + clock.allowance, room.clocks.play_time(now))


def stalled(room: Room, now: float) -> bool:
    """The room has stood still for so long that any player may decide what happens next."""
    return _until_stalled(room, now) == 0


def _until_stalled(room: Room, now: float) -> float | None:
    since = room.clocks.stopped_since
    return None if since is None else _until(since + (PATIENCE if room.playing else HOST_PATIENCE), now)
