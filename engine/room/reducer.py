"""Every change to a room goes through `apply`, or through another function and then `settle`."""

from dataclasses import replace

from engine.actions import Answer, Event, Refusal, SeatId, Signal, Who
from engine.game import Option
from engine.ring import Ring
from engine.room import clocks, members, piles, rights
from engine.room.commands import Command, Verb, WriteCard
from engine.room.history import Record
from engine.room.settings import COMPANY, GAME, PACE, TONE
from engine.room.state import Clocks, Match, Room, World

Request = Answer | Command | WriteCard


def apply(room: Room, seat: SeatId, request: Request, world: World) -> Room:
    """A member's request. The result has yet to be settled."""
    member = room.member(seat)
    if member.gone:
        raise Refusal("not_allowed")
    if room.playing is None and seat == rights.controller(room):
        # The host is still about, so the wait for them starts again.
        room = replace(room, clocks=Clocks())
    if isinstance(request, WriteCard):
        if not rights.may_speak(room, seat):
            raise Refusal("not_allowed")
        return piles.write_card(room, seat, request)
    if isinstance(request, Command):
        if request.verb not in rights.allowed(room, seat, world.now):
            raise Refusal("not_allowed")
        return _command(room, seat, request, world)
    if room.playing is None:
        raise Refusal("too_late")
    if room.stopped:
        raise Refusal("paused")
    room = room.apply_to_game(seat, request)
    return room.with_member(seat, missed=0) if member.missed else room


def settle(room: Room, now: float) -> tuple[Room, tuple[Event, ...]]:
    """Draw the consequences of a change, and hand over what happened."""
    room = clocks.sync(_follow_game(members.pass_host(room)), now)
    # A majority to skip can also come about when someone who hadn't asked goes, or is now waited for.
    if room.clocks.clock and rights.skip_carried(room) and clocks.held_up(room, now):
        return settle(_skipped(room, room.clocks.clock.skips[-1]), now)
    # A restart is not a visit.
    visited = now if room.events or not room.empty else room.visited
    return replace(room, visited=visited, events=()), room.events


def reopen(room: Room) -> Room:
    """A room as it was saved, now that nobody is connected. Its clocks stand where they last stood."""
    stopped = replace(
        room.clocks, banked=room.clocks.play_time(room.visited), running_since=None, stopped_since=None
    )
    offline = tuple(replace(member, online=False, needed_since=None) for member in room.members)
    return replace(room, members=offline, clocks=stopped)


def settings_of(room: Room) -> tuple[Option, ...]:
    """The settings that can be changed now."""
    pace = () if room.local else (PACE,)
    return pace if room.match else (GAME, *room.game.options, *pace, TONE, COMPANY)


def start(room: Room, world: World) -> Room:
    game, players = room.game, room.next_players
    if len(players) < game.min_seats:
        raise Refusal("too_few_players", count=game.min_seats - len(players), needs=game.min_seats)
    ring = Ring(tuple(one.id for one in players), bots=tuple(one.id for one in players if one.bot))
    people = len(ring.people(ring.order))
    if not people:
        raise Refusal("only_bots")
    state = game.setup(ring, room.options, piles.pack(room, world), world.seed)
    return replace(
        room,
        members=tuple(replace(member, missed=0, needed_since=None) for member in room.members),
        match=Match(game.name, state),
        clocks=Clocks(),
        first=None,
        paused=False,
        played=room.played or people > 1 or not room.practice,
    ).tell("room.started")


def close(room: Room) -> Room:
    """Drop the game and every answer in it. An unfinished one ends first, so its cards count as seen."""
    return replace(_follow_game(room.apply_to_game(None, Signal.END)), match=None, paused=False)


def _follow_game(room: Room) -> Room:
    match = room.playing
    if match is None:
        return room
    game, state = match.game, match.state
    result = game.result(state)
    if result is None:
        awaited = tuple(
            seat for seat in state.ring.present if any(p.needed for p in game.prompts(state, seat))
        )
        return room if awaited == match.awaited else replace(room, match=replace(match, awaited=awaited))
    memory = room.memory
    record = memory.history.get(game.name, Record()).adding(result)
    for member in room.members:
        record = record if member.name else record.forgetting(member.id)
    return replace(
        room,
        match=replace(match, awaited=(), over=True),
        clocks=Clocks(),
        paused=False,
        rotation={**room.rotation, game.name: result.next_first} if result.next_first else room.rotation,
        memory=replace(
            memory,
            seen=piles.remember(memory.seen, state.drawn),
            history={**memory.history, game.name: record},
        ),
    )


def _command(room: Room, seat: SeatId, command: Command, world: World) -> Room:
    who = Who(seat)
    match command.verb:
        case Verb.SIT:
            return members.sit(room, seat)
        case Verb.WATCH:
            return members.watch(room, seat)
        case Verb.LEAVE:
            return members.leave(room, seat)
        case Verb.RETURN:
            return members.come_back(room, seat)
        case Verb.EXTEND:
            return clocks.extend(room, seat)
        case Verb.SKIP:
            return _skip(room, seat)
        case Verb.REMOVE_CARD:
            return piles.remove_card(room, seat, command.name, seat == rights.controller(room))
        case Verb.START:
            return start(room, world)
        case Verb.REMATCH:
            return start(close(room), world)
        case Verb.CLOSE:
            return close(room)
        case Verb.END:
            return room.tell("room.ended", who=who).apply_to_game(None, Signal.END)
        case Verb.PAUSE:
            return replace(room, paused=True).tell("room.paused", who=who)
        case Verb.RESUME:
            return replace(room, paused=False).tell("room.resumed", who=who)
        case Verb.SET:
            if not any(one.name == command.name and command.value in one.values for one in settings_of(room)):
                raise Refusal("not_a_choice")
            return replace(room, settings={**room.settings, command.name: command.value})
        case Verb.TOGGLE_DECK:
            return piles.toggle_deck(room, command.name, world)
        case Verb.FIRST if not command.seat:
            return replace(room, first=None, rotation={})
        case Verb.ADD_BOT:
            return members.add_bot(room, world)
        case Verb.FILL:
            return _fill(room, world)
        case Verb.ADD_PLAYER:
            return members.add_player(room, command.name)
        case Verb.LOCK:
            return replace(room, locked=True).tell("room.locked", who=who)
        case Verb.UNLOCK:
            return replace(room, locked=False).tell("room.unlocked", who=who)
    return _about_a_member(room, seat, command)


def _about_a_member(room: Room, seat: SeatId, command: Command) -> Room:
    member = room.member(command.seat)
    if member.gone:
        raise Refusal("no_such_player")
    if command.verb is Verb.MOVE_UP:
        return members.move_up(room, member.id)
    if command.verb is Verb.FIRST:
        if member not in room.next_players:
            raise Refusal("no_such_player")
        return replace(room, first=member.id)
    if command.verb is Verb.HAND_OVER:
        if member.id == seat or not member.here:
            raise Refusal("not_allowed")
        return replace(room, host=member.id).tell("room.host", who=Who(member.id))
    if not removable(room, seat, member.id):
        raise Refusal("not_allowed")
    room = members.leave(room, member.id, "room.removed")
    return room.with_member(member.id, kept_out=command.verb is Verb.KEEP_OUT and not member.bot)


def removable(room: Room, by: SeatId, seat: SeatId) -> bool:
    if room.local:
        return any(member.online and member.id != seat for member in room.members)
    return seat not in (by, room.host)


def _skip(room: Room, seat: SeatId) -> Room:
    clock = room.clocks.clock
    assert clock is not None
    room = replace(room, clocks=replace(room.clocks, clock=replace(clock, skips=(*clock.skips, seat))))
    if seat == rights.controller(room) or rights.skip_carried(room):
        return _skipped(room, seat)
    return room.tell("room.skip_asked", who=Who(seat))


def _skipped(room: Room, by: SeatId) -> Room:
    room = replace(room, clocks=replace(room.clocks, clock=None))
    return clocks.time_out(room.tell("room.skipped", who=Who(by)))


def _fill(room: Room, world: World) -> Room:
    assert room.playing is not None
    ring = room.playing.state.ring
    if not ring.people(ring.available):
        raise Refusal("only_bots")
    # Away players keep their seats, but not if that leaves none for the bots that the game needs.
    missing = room.game.min_seats - len(ring.available)
    absent = [seat for seat in ring.seats if seat in ring.away]
    for seat in absent[: max(0, len(ring.seats) + missing - room.game.max_seats)]:
        room = room.apply_to_game(seat, Signal.LEFT)
    for _ in range(missing):
        room = members.add_bot(room, world)
    return room
