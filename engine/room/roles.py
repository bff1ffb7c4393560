"""Who is what in a room at this moment: silenced, in charge, or entitled to a say."""

from engine.actions import SeatId
from engine.room import members
from engine.room.state import Room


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
    reloading = "" if room.host_back_by is None else room.host
    line = [one for one in members.to_the_left(room, room.host) if one.online or one.id == reloading]
    best = min(line, key=lambda member: (member.away, not may_steer(room, member.id)), default=None)
    return best.id if best else room.host


def is_host(room: Room, seat: SeatId) -> bool:
    """Borrowed controls keep a game moving. The rest is for the host, or in local play for anyone."""
    return room.local or seat == room.host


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


def may_step_in(room: Room, seat: SeatId) -> bool:
    """Any player may act for a host who doesn't, but a silenced one only if there is nobody else."""
    besides = (seat, controller(room))
    others = any(
        member.here and member.id not in besides and room.seated(member.id) for member in room.members
    )
    return room.seated(seat) and (may_steer(room, seat) or not others)


def protected(room: Room, by: SeatId) -> set[SeatId]:
    """Whom this member can't remove. Removing a device's owner would take its guests out too."""
    if room.local:
        online = {member.id for member in room.members if member.online}
        return online if len(online) == 1 else set()
    if by != room.host:
        return {member.id for member in room.members if not member.bot}
    return {by, room.member(by).device} - {""}
