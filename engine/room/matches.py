"""A room's games, from the start of one to what is kept of it."""

from dataclasses import replace

from engine.actions import Refusal, SeatId, Signal, Who
from engine.game import Options, Result
from engine.ring import Ring
from engine.room import clocks, members, piles, roles
from engine.room.history import Record
from engine.room.settings import COMPANY, GAME, PACE
from engine.room.state import Match, Room, World
from engine.room.timers import Clocks


def start(room: Room, world: World) -> Room:
    return _start(room, world, room.options)


def start_practice(room: Room, world: World, game_name: str) -> Room:
    """For a room with one person in it. The bot on their right goes first, so that they begin by guessing."""
    if game_name not in GAME.values:
        raise Refusal("not_a_choice")
    room = replace(room, settings={GAME.name: game_name, PACE.name: "none", COMPANY.name: "just_met"})
    for _ in range(room.game.practice_bots):
        room = members.add_bot(room, world)
    chosen = {**room.settings, **room.game.practice_options}
    return _start(room, world, replace(room.options, chosen=chosen, first=room.members[-1].id, practice=True))


def _start(room: Room, world: World, options: Options) -> Room:
    game, players = room.game, room.next_players
    if len(players) < game.min_seats:
        raise Refusal("too_few_players", count=game.min_seats - len(players), needs=game.min_seats)
    ring = Ring(tuple(member.id for member in players), tuple(member.id for member in players if member.bot))
    if not ring.people(ring.order):
        raise Refusal("only_bots")
    number = room.games_started + 1
    state = game.setup(ring, options, piles.pack(room, world, options), world.seed)
    return replace(
        room,
        members=tuple(
            replace(member, missed=0, needed_since=None, overlooked=False) for member in room.members
        ),
        match=Match(game.name, replace(state, game_id=f"{room.code}{number}"), practice=options.practice),
        games_started=number,
        clocks=Clocks(),
        first=None,
        paused=False,
        practice=options.practice,
        played=room.played or not options.practice,
    ).tell("room.started")


def close(room: Room) -> Room:
    """Drop the game and every answer in it. An unfinished one ends first, so its cards count as seen."""
    return replace(follow(room.apply_to_game(None, Signal.END)), match=None, paused=False)


def follow(room: Room) -> Room:
    """Note whom the game now waits for, or that it is over."""
    match = room.playing
    if match is None:
        return room
    game, state = match.game, match.state
    result = game.result(state)
    if result is None:
        needed = [seat for seat in state.ring.present for prompt in match.prompts(seat) if prompt.needed]
        awaited = tuple(dict.fromkeys(needed))
        return room if awaited == match.awaited else replace(room, match=match.awaiting(awaited))
    room = replace(
        room,
        match=replace(match, awaited=(), over=True),
        clocks=Clocks(),
        paused=False,
        memory=replace(room.memory, seen=piles.remember(room.memory.seen, state.drawn)),
    )
    return room if match.practice else _record(room, game.name, result)


def _record(room: Room, game_name: str, result: Result) -> Room:
    history = room.memory.history
    record = history.get(game_name, Record()).adding(result)
    for member in room.members:
        if not member.name:
            record = record.forgetting(member.id)
    rotation = {**room.rotation, game_name: result.next_first} if result.next_first else room.rotation
    return replace(
        room, rotation=rotation, memory=replace(room.memory, history={**history, game_name: record})
    )


def ask_to_skip(room: Room, seat: SeatId) -> Room:
    clock = room.clocks.clock
    assert clock is not None
    room = replace(room, clocks=replace(room.clocks, clock=replace(clock, skips=(*clock.skips, seat))))
    if seat == roles.controller(room) or roles.skip_carried(room):
        return skip(room, seat)
    return room.tell("room.skip_asked", who=Who(seat))


def skip(room: Room, by: SeatId) -> Room:
    room = replace(room, clocks=replace(room.clocks, clock=None))
    return clocks.time_out(room.tell("room.skipped", who=Who(by)))


def may_fill(room: Room) -> bool:
    """Bots don't play by themselves, so they help only where a person still has a seat."""
    ring = room.playing.state.ring if room.playing else Ring(())
    return room.too_few_players and bool(ring.people(ring.available))


def fill(room: Room, world: World) -> Room:
    assert room.playing is not None
    fewest, _ = room.seat_limits
    for _ in range(fewest - len(room.playing.state.ring.available)):
        room = members.add_bot(room, world)
    return room
