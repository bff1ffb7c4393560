"""Every command: who may give it, and what it does. The reducer enforces this list and the pages offer it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.actions import Refusal, SeatId, Signal, Who
from engine.room import clocks, devices, hosting, matches, members, own_cards, piles, roles, vetoes
from engine.room.commands import Command, Verb
from engine.room.roles import controller, may_speak, may_steer
from engine.room.state import Room, World


class Asker:
    """A member, and the facts that their rights rest on."""

    def __init__(self, room: Room, seat: SeatId, now: float, in_charge: SeatId | None = None) -> None:
        self.room, self.seat, self.now = room, seat, now
        self.member = room.member(seat)
        self.steers = seat == (in_charge or controller(room))
        self.hosts = roles.is_host(room, seat)
        self.speaks = may_speak(room, seat)
        self.remote = not room.local
        self.in_lobby = room.match is None
        self.in_play = room.playing is not None
        self.in_recap = not self.in_lobby and not self.in_play
        self.has_seat = room.seated(seat) if self.in_play else not self.member.watching
        self.decides = self.steers or self._steps_in()
        """They have the host's controls, or may act for a host who has left the room standing."""

    def _steps_in(self) -> bool:
        room = self.room
        if not clocks.stalled(room, self.now):
            return False
        return roles.may_step_in(room, self.seat) if self.in_play else self.member in room.next_players

    @property
    def allowed(self) -> frozenset[Verb]:
        rules = () if self.member.gone else _RULES if self.decides or self.hosts else _ANYONES_RULES
        return frozenset([rule.verb for rule in rules if rule.right(self)])


@dataclass(frozen=True, slots=True)
class Order:
    """A command that is being carried out."""

    room: Room
    by: SeatId
    command: Command
    world: World

    def announce(self, code: str) -> Room:
        return self.room.tell(code, who=Who(self.by))


@dataclass(frozen=True, slots=True)
class Rule:
    verb: Verb
    right: Callable[[Asker], bool]
    effect: Callable[[Order], Room]


def _anyone(asker: Asker) -> bool:
    return True


def _steers(asker: Asker) -> bool:
    return asker.steers


def _steers_in_lobby(asker: Asker) -> bool:
    return asker.steers and asker.in_lobby


def _remote_host(asker: Asker) -> bool:
    return asker.hosts and asker.remote


def _not_silenced(asker: Asker) -> bool:
    return asker.speaks


def _may_add_player(asker: Asker) -> bool:
    room = asker.room
    if room.local:
        # A game for one person shows their secrets openly, so nobody joins it at the same screen.
        return asker.steers and (room.playing is None or room.playing.state.one_table)
    # Everyone is told the new name, so it would be a way to speak.
    return _not_silenced(asker) and not asker.member.bot and not devices.barred(room, asker.seat)


def _may_extend(asker: Asker) -> bool:
    plays = asker.in_play and asker.has_seat and not asker.member.away
    return plays and clocks.may_extend(asker.room) and (asker.steers or may_steer(asker.room, asker.seat))


def _may_skip(asker: Asker) -> bool:
    room, seat = asker.room, asker.seat
    clock = room.clocks.clock
    if not asker.in_play or clock is None or not clocks.held_up(room, asker.now):
        return False
    return asker.steers or (seat in roles.skippers(room) and seat not in clock.skips)


_ANYONES_RULES = (
    Rule(
        Verb.SIT,
        lambda asker: asker.remote and not asker.member.away and not asker.has_seat,
        lambda order: members.sit(order.room, order.by),
    ),
    Rule(
        Verb.WATCH,
        lambda asker: asker.remote and not asker.member.away and asker.has_seat,
        lambda order: members.watch(order.room, order.by),
    ),
    Rule(Verb.LEAVE, _anyone, lambda order: members.leave(order.room, order.by)),
    Rule(Verb.RETURN, lambda asker: asker.member.away, lambda order: members.come_back(order.room, order.by)),
    Rule(Verb.EXTEND, _may_extend, lambda order: clocks.extend(order.room, order.by)),
    Rule(Verb.SKIP, _may_skip, lambda order: matches.ask_to_skip(order.room, order.by)),
    Rule(
        Verb.ADD_PLAYER,
        _may_add_player,
        lambda order: devices.add_player(order.room, order.by, order.command.name),
    ),
    Rule(
        Verb.WRITE_CARD,
        _not_silenced,
        lambda order: own_cards.write(order.room, order.by, order.command.cards),
    ),
    Rule(
        Verb.EDIT_CARD,
        lambda asker: not asker.in_play,
        lambda order: own_cards.edit(order.room, order.by, order.command.name, order.command.cards),
    ),
    Rule(Verb.REMOVE_CARD, _anyone, lambda order: own_cards.remove(order.room, order.by, order.command.name)),
    Rule(
        Verb.LEAVE_OUT,
        _anyone,
        lambda order: vetoes.leave_out(order.room, order.by, order.command.name, order.world),
    ),
    Rule(Verb.PUT_BACK, _anyone, lambda order: vetoes.put_back(order.room, order.by, order.command.name)),
    Rule(
        Verb.TAKE_OVER,
        lambda asker: not asker.hosts and hosting.host_long_gone(asker.room),
        lambda order: hosting.make_host(order.room, order.by),
    ),
    # A room can't delete itself: whoever stores it checks the right, and does the rest.
    Rule(Verb.DELETE, lambda asker: asker.hosts, lambda order: order.room),
)
# Only the host and whoever decides can have these rights, so nobody else's are checked after each move.
_DECIDERS_RULES = (
    Rule(
        Verb.START,
        lambda asker: asker.in_lobby and asker.decides,
        lambda order: matches.start(order.room, order.world),
    ),
    Rule(
        Verb.REMATCH,
        lambda asker: asker.in_recap and asker.decides,
        lambda order: matches.start(matches.close(order.room), order.world),
    ),
    Rule(
        Verb.CLOSE,
        lambda asker: asker.in_recap and asker.decides,
        lambda order: replace(matches.close(order.room), practice=False),
    ),
    Rule(
        Verb.END,
        lambda asker: asker.in_play and (asker.steers or (asker.decides and asker.room.too_few_players)),
        lambda order: order.announce("room.ended").apply_to_game(None, Signal.END),
    ),
    Rule(
        Verb.PAUSE,
        lambda asker: asker.steers and asker.remote and asker.in_play and not asker.room.paused,
        lambda order: replace(order.announce("room.paused"), paused=True),
    ),
    Rule(
        Verb.RESUME,
        lambda asker: asker.in_play and asker.room.paused and asker.decides,
        lambda order: replace(order.announce("room.resumed"), paused=False),
    ),
    Rule(
        Verb.SET, _steers, lambda order: hosting.choose(order.room, order.command.name, order.command.value)
    ),
    Rule(
        Verb.SET_LANGUAGE,
        _steers_in_lobby,
        lambda order: hosting.set_language(order.room, order.command.value),
    ),
    Rule(
        Verb.TOGGLE_DECK,
        _steers_in_lobby,
        lambda order: piles.toggle_deck(order.room, order.command.name, order.world),
    ),
    Rule(Verb.MOVE_UP, _steers_in_lobby, lambda order: hosting.move_up(order.room, order.command.seat)),
    Rule(Verb.FIRST, _steers_in_lobby, lambda order: hosting.choose_first(order.room, order.command.seat)),
    Rule(Verb.ADD_BOT, _steers, lambda order: members.add_bot(order.room, order.world)),
    Rule(
        Verb.FILL,
        lambda asker: asker.decides and matches.may_fill(asker.room),
        lambda order: matches.fill(order.room, order.world),
    ),
    Rule(
        Verb.REMOVE,
        lambda asker: asker.steers or asker.hosts,
        lambda order: hosting.remove(order.room, order.by, order.command.seat),
    ),
    Rule(
        Verb.NAME_ROOM,
        lambda asker: asker.hosts and asker.speaks,
        lambda order: hosting.name_room(order.room, order.by, order.command.name),
    ),
    Rule(
        Verb.KEEP_OUT,
        _remote_host,
        lambda order: hosting.remove(order.room, order.by, order.command.seat, keep_out=True),
    ),
    Rule(
        Verb.LET_IN,
        lambda asker: _remote_host(asker) and bool(hosting.kept_out(asker.room)),
        lambda order: hosting.let_in(order.room, order.command.seat),
    ),
    Rule(
        Verb.LOCK,
        lambda asker: _remote_host(asker) and not asker.room.locked,
        lambda order: replace(order.announce("room.locked"), locked=True),
    ),
    Rule(
        Verb.UNLOCK,
        lambda asker: _remote_host(asker) and asker.room.locked,
        lambda order: replace(order.announce("room.unlocked"), locked=False),
    ),
    Rule(
        Verb.HAND_OVER,
        _remote_host,
        lambda order: hosting.hand_over(order.room, order.command.seat),
    ),
)
_RULES = (*_ANYONES_RULES, *_DECIDERS_RULES)
RULES = {rule.verb: rule for rule in _RULES}
# What the room is told when these are done for the host. The other borrowed controls name their user anyway.
_STANDING_IN = {
    **dict.fromkeys((Verb.START, Verb.REMATCH), "room.stand_in.started"),
    Verb.CLOSE: "room.stand_in.closed",
    **dict.fromkeys((Verb.SET, Verb.SET_LANGUAGE, Verb.TOGGLE_DECK), "room.stand_in.settings"),
    **dict.fromkeys((Verb.MOVE_UP, Verb.FIRST, Verb.ADD_BOT, Verb.FILL, Verb.REMOVE), "room.stand_in.seats"),
}


def allowed(room: Room, seat: SeatId, now: float) -> frozenset[Verb]:
    return Asker(room, seat, now).allowed


def check(room: Room, seat: SeatId, verb: Verb, now: float) -> None:
    asker = Asker(room, seat, now)
    if asker.member.gone or not RULES[verb].right(asker):
        raise Refusal("not_allowed")


def carry_out(room: Room, seat: SeatId, command: Command, world: World) -> Room:
    check(room, seat, command.verb, world.now)
    if command.verb in _STANDING_IN and not roles.is_host(room, seat):
        room = room.tell(_STANDING_IN[command.verb], who=Who(seat))
    return RULES[command.verb].effect(Order(room, seat, command, world))
