"""Every change to a room goes through `apply`, or through another function and then `settle`."""

from dataclasses import replace

from engine.actions import Answer, Event, Refusal, SeatId
from engine.room import clocks, matches, members, rights, roles
from engine.room.commands import Command, Verb, WriteCard
from engine.room.state import Room, World
from engine.room.timers import Clocks

Request = Answer | Command | WriteCard


def apply(room: Room, seat: SeatId, request: Request, world: World) -> Room:
    """A member's request. The result has yet to be settled."""
    member = room.member(seat)
    if member.gone:
        raise Refusal("not_allowed")
    if room.playing is None and seat == roles.controller(room):
        # The host is still about, so the wait for them starts again.
        room = replace(room, clocks=Clocks())
    if isinstance(request, WriteCard):
        request = Command(Verb.WRITE_CARD, cards=(request,))
    if isinstance(request, Command):
        return rights.carry_out(room, seat, request, world)
    if room.playing is None:
        raise Refusal("too_late")
    if room.stopped:
        raise Refusal("paused")
    room = room.apply_to_game(seat, request)
    return room.with_member(seat, missed=0) if member.missed else room


def settle(room: Room, now: float, date: float) -> tuple[Room, tuple[Event, ...]]:
    """Draw the consequences of a change, and hand over what happened."""
    room = clocks.sync(matches.follow(members.pass_host(room)), now)
    # A majority to skip can also come about when someone who hadn't asked goes, or is now waited for.
    if room.clocks.clock and roles.skip_carried(room) and clocks.held_up(room, now):
        return settle(matches.skip(room, room.clocks.clock.skips[-1]), now, date)
    if any(knock.lapsed(date) for knock in room.knocks):
        room = replace(room, knocks=tuple(knock for knock in room.knocks if not knock.lapsed(date)))
    # A restart is not a visit.
    visited = date if room.events or not room.empty else room.visited
    host_here = any(member.id == room.host and member.online for member in room.members)
    host_seen = date if host_here or room.host_seen is None else room.host_seen
    settled = replace(room, visited=visited, host_seen=host_seen, clocks=room.clocks.banking(now), events=())
    return settled, room.events


def reopen(room: Room) -> Room:
    """A room as it was saved, now that nobody is connected. Its clocks stand where they last stood."""
    stopped = replace(room.clocks, running_since=None, stopped_since=None)
    offline = tuple(replace(member, online=False, needed_since=None) for member in room.members)
    return replace(room, members=offline, clocks=stopped, host_back_by=None)
