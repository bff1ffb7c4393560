"""Who may do what in a room. The reducer enforces it and the screens offer it, both from here."""

from engine.actions import SeatId
from engine.room import clocks, members
from engine.room.commands import Verb
from engine.room.state import Room

_HOST_ALWAYS = {Verb.SET, Verb.REMOVE, Verb.ADD_BOT}
_HOST_IN_LOBBY = {Verb.TOGGLE_DECK, Verb.MOVE_UP, Verb.FIRST}


def may_speak(room: Room, seat: SeatId) -> bool:
    match = room.playing
    # A Profiler who gives up their seat still knows the target, so silences follow the person.
    return match is None or match.game.may_speak(
        match.state, seat if seat in match.state.ring.order else None
    )


def may_steer(room: Room, seat: SeatId) -> bool:
    match = room.playing
    return match is None or room.local or match.game.may_steer(match.state, seat)


def controller(room: Room) -> SeatId:
    """Who has the host's controls: the host, or the next person on the left while the host can't use them."""
    line = [member for member in members.to_the_left(room, room.host) if member.online]
    best = min(line, key=lambda member: (member.away, not may_steer(room, member.id)), default=None)
    return best.id if best else room.host


def skippers(room: Room) -> list[SeatId]:
    """Whose majority can skip: the other players, or failing them someone silenced, or the spectators."""
    awaited = room.playing.awaited if room.playing else ()
    others = [member.id for member in room.members if member.here and member.id not in awaited]
    players = [seat for seat in others if room.seated(seat)]
    return [seat for seat in players if may_steer(room, seat)] or players or others


def skip_carried(room: Room) -> bool:
    clock = room.clocks.clock
    if clock is None or not clock.skips:
        return False
    voters = skippers(room)
    return sum(voter in clock.skips for voter in voters) * 2 > len(voters)


def allowed(room: Room, seat: SeatId, now: float) -> frozenset[Verb]:
    member = room.member(seat)
    verbs = {Verb.LEAVE, Verb.REMOVE_CARD}
    if member.away:
        verbs.add(Verb.RETURN)
    elif not room.local:
        verbs.add(Verb.WATCH if (room.seated(seat) if room.playing else not member.watching) else Verb.SIT)
    steers = seat == controller(room)
    if steers:
        verbs |= _host_controls(room, seat)
    if room.playing:
        verbs |= _in_play(room, seat, steers, now)
    elif steers or (clocks.stalled(room, now) and member in room.next_players):
        verbs |= {Verb.REMATCH, Verb.CLOSE} if room.match else {Verb.START}
    return frozenset(verbs)


def _host_controls(room: Room, seat: SeatId) -> set[Verb]:
    verbs = _HOST_ALWAYS | (_HOST_IN_LOBBY if room.match is None else set())
    if room.local:
        # A game for one person shows their secrets openly, so nobody joins it at the same screen.
        shared = room.playing is None or room.playing.state.one_table
        return verbs | {Verb.ADD_PLAYER} if shared else verbs
    verbs |= {Verb.KEEP_OUT, Verb.UNLOCK if room.locked else Verb.LOCK}
    return verbs | {Verb.HAND_OVER} if seat == room.host else verbs


def _in_play(room: Room, seat: SeatId, steers: bool, now: float) -> set[Verb]:
    verbs = set()
    if steers and not room.paused and not room.local:
        verbs.add(Verb.PAUSE)
    if steers or (clocks.stalled(room, now) and _may_step_in(room, seat)):
        verbs |= {Verb.RESUME} if room.paused else set()
        verbs |= {Verb.FILL} if room.too_few_players else set()
        verbs |= {Verb.END} if steers or room.too_few_players else set()
    plays = room.seated(seat) and not room.member(seat).away
    if plays and clocks.may_extend(room) and (steers or may_steer(room, seat)):
        verbs.add(Verb.EXTEND)
    clock = room.clocks.clock
    if (
        clock
        and clocks.held_up(room, now)
        and (steers or (seat in skippers(room) and seat not in clock.skips))
    ):
        verbs.add(Verb.SKIP)
    return verbs


def _may_step_in(room: Room, seat: SeatId) -> bool:
    """Any player may act for a host who doesn't, but a silenced one only if there is nobody else."""
    besides = (seat, controller(room))
    others = any(one.here and one.id not in besides and room.seated(one.id) for one in room.members)
    return room.seated(seat) and (may_steer(room, seat) or not others)
