"""The seats that one connection holds: whose turn it is at the device, and the curtain over a secret."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from engine.actions import Answer, Prompt, Refusal, SeatId
from engine.room import devices, reducer, rights, roles
from engine.room.commands import Command, Verb, WriteCard
from engine.room.reducer import Request
from engine.room.roster import Member
from engine.room.state import Room, World
from engine.room.view import RoomView, Views

# What one person may as well say for everyone who is looking at the same screen.
_JOINT_PROMPTS = ("ready", "continue")
_JOINT_VERBS = (Verb.LEAVE, Verb.RETURN)
_PERSONAL_VERBS = frozenset((Verb.SIT, Verb.WATCH))


class DeviceView(NamedTuple):
    """A room as one device may see it."""

    view: RoomView
    members: tuple[Member, ...]
    speakers: tuple[SeatId, ...]
    curtain: SeatId | None = None
    with_prompts: tuple[SeatId, ...] = ()
    """With several seats held, those that have something to answer in the open."""
    with_secrets: tuple[SeatId, ...] = ()


class Device:
    def __init__(self, owner: SeatId) -> None:
        self.owner = owner
        self.just_arrived = True
        self.undo_removal: Callable[[Room], Room] | None = None
        """Brings back the card that was last removed from here."""
        self._lifted: tuple[SeatId, str] | None = None
        """For whom the curtain is up, and for which prompt."""
        self._seen: tuple[Views, DeviceView] | None = None
        self._held: tuple[tuple[Member, ...], SeatId, tuple[SeatId, ...]] = (), "", ()

    def seats(self, room: Room) -> tuple[SeatId, ...]:
        # A move leaves the members as they are, and this is asked several times for each.
        members, owner, seats = self._held
        if members is not room.members or owner != self.owner:
            known = room.local or any(member.id == self.owner for member in room.members)
            seats = devices.seats(room, self.owner) if known else ()
            self._held = room.members, self.owner, seats
        return seats

    def turn(self, room: Room) -> SeatId:
        """Whom the device stands for now."""
        seats, match = self.seats(room), room.playing
        if len(seats) == 1:
            return seats[0]
        if match:
            # Nobody has the device snatched from them because another has come back or is now awaited.
            if self._lifted and self._lifted[0] in seats and self._is_lifted(room, self._lifted[0]):
                return self._lifted[0]
            for chosen, asked in match.out_of_turn.items():
                if chosen in seats and any(prompt.id in asked for prompt in _prompts(room, chosen)):
                    return chosen
            if seat := next((seat for seat in match.awaited if seat in seats), ""):
                return seat
        controller = roles.controller(room)
        if room.local:
            return controller
        free = [seat for seat in seats if roles.may_speak(room, seat)] or list(seats)
        return min(
            free, key=lambda seat: (room.member(seat).away, not _prompts(room, seat), seat != controller)
        )

    def _is_lifted(self, room: Room, seat: SeatId) -> bool:
        secret = _secret(room, seat)
        return secret is not None and self._lifted == (seat, secret.id)

    def overlooked(self, room: Room) -> SeatId | None:
        """The one person left here, if whoever shared the device may still be looking at it."""
        seats = self.seats(room)
        return seats[0] if len(seats) == 1 and room.playing and room.member(seats[0]).overlooked else None

    def _is_curtained(self, room: Room, seat: SeatId) -> bool:
        if self.overlooked(room):
            return True
        shared = len(self.seats(room)) > 1
        return shared and _secret(room, seat) is not None and not self._is_lifted(room, seat)

    def follow(self, room: Room) -> None:
        """The curtain falls with its prompt, and so is down even if that prompt's id comes round again.

        It also falls when play stops, since the others then look up.
        """
        if self._lifted and (room.stopped or not self._is_lifted(room, self._lifted[0])):
            self._lifted = None

    def lift_curtain(self, room: Room) -> None:
        seat = self.turn(room)
        secret = _secret(room, seat)
        if secret is None or len(self.seats(room)) == 1 or room.stopped:
            raise Refusal("too_late")
        self._lifted, self._seen = (seat, secret.id), None

    def pass_to(self, room: Room, seat: SeatId) -> Room:
        """Out of turn, such as to change a vote. It lasts until they answer, through a reload too."""
        prompts = tuple(prompt.id for prompt in _prompts(room, seat))
        if seat not in self.seats(room) or not prompts:
            raise Refusal("too_late")
        self._lifted, self._seen = None, None
        return self._out_of_turn(room, {seat: prompts})

    def _out_of_turn(self, room: Room, here: dict[SeatId, tuple[str, ...]]) -> Room:
        match, seats = room.playing, self.seats(room)
        if match is None or not (here or match.out_of_turn):
            return room
        elsewhere = {seat: asked for seat, asked in match.out_of_turn.items() if seat not in seats}
        return replace(room, match=replace(match, out_of_turn=elsewhere | here))

    def view(self, views: Views, now: float) -> DeviceView:
        if self._seen is None or self._seen[0] is not views:
            self._seen = views, self._look(views, now)
        return self._seen[1]

    def _look(self, views: Views, now: float) -> DeviceView:
        room = views.room
        seats, seat = self.seats(room), self.turn(room)
        members = tuple(map(room.member, seats))
        if len(seats) == 1:
            curtain = self.overlooked(room)
            view = views.of(seat, now, as_spectator=curtain is not None)
            return DeviceView(view, members, seats if view.may_speak else (), curtain)
        speakers = tuple(other for other in seats if roles.may_speak(room, other))
        view = own = views.of(seat, now, as_spectator=not self._is_lifted(room, seat))
        if not room.local:
            others = [views.of(other, now, as_spectator=True) for other in seats if other != seat]
            view = view._replace(may=view.may.union(*(other.may - _PERSONAL_VERBS for other in others)))
            # The host's view of the others goes last, since it has the most rights.
            for in_charge in (view.controller, view.host):
                if host := next((other for other in (own, *others) if other.you == in_charge), None):
                    view = view._replace(members=host.members, kept_out=host.kept_out)
        if room.stopped:
            return DeviceView(view, members, speakers)
        in_the_open = (other for other in seats if _may_answer_openly(room, other))
        with_secrets = tuple(other for other in seats if _secret(room, other))
        curtain = seat if self._is_curtained(room, seat) else None
        return DeviceView(view, members, speakers, curtain, tuple(in_the_open), with_secrets)

    def actor(self, room: Room, verb: Verb, now: float) -> SeatId:
        """Whichever seat may give this command."""
        controller = roles.controller(room)
        if room.local:
            return controller
        seats, turn = self.seats(room), self.turn(room)
        if len(seats) == 1 or verb in _PERSONAL_VERBS:
            return turn
        in_order = sorted(seats, key=lambda seat: (seat != room.host, seat != controller, seat != turn))
        return next((seat for seat in in_order if verb in rights.allowed(room, seat, now)), turn)

    def apply(self, room: Room, request: Request, seat: SeatId | None, world: World) -> Room:
        seats = self.seats(room)
        if not seats or (seat and seat not in seats):
            raise Refusal("not_allowed")
        if isinstance(request, Answer):
            return self._answer(room, request, seat or self.turn(room), world)
        if isinstance(request, WriteCard):
            request = Command(Verb.WRITE_CARD, cards=(request,))
        if not seat and request.verb in _JOINT_VERBS and not room.local:
            able = [seat for seat in seats if request.verb in rights.allowed(room, seat, world.now)]
            for each in reversed(able or seats):
                room = reducer.apply(room, each, request, world)
            return room
        return reducer.apply(room, seat or self.actor(room, request.verb, world.now), request, world)

    def _answer(self, room: Room, answer: Answer, seat: SeatId, world: World) -> Room:
        if self._is_curtained(room, seat):
            raise Refusal("too_late")
        joint = _asks_jointly(room, seat, answer)
        # The device goes back to whoever is awaited.
        room = reducer.apply(self._out_of_turn(room, {}), seat, answer, world)
        for other in self.seats(room) if joint else ():
            if _asks_jointly(room, other, answer):
                room = reducer.apply(room, other, answer, world)
        return room


def _prompts(room: Room, seat: SeatId) -> tuple[Prompt, ...]:
    match = room.playing
    if match is None or seat not in match.state.ring.present:
        return ()
    return match.prompts(seat)


def _secret(room: Room, seat: SeatId) -> Prompt | None:
    return next((prompt for prompt in _prompts(room, seat) if prompt.secret), None)


def _may_answer_openly(room: Room, seat: SeatId) -> bool:
    """Free text from someone who must keep silent would be read over their shoulder."""
    may_speak = roles.may_speak(room, seat)
    return not _secret(room, seat) and any(
        may_speak or not asked.text_limit for asked in _prompts(room, seat)
    )


def _asks_jointly(room: Room, seat: SeatId, answer: Answer) -> bool:
    return any(asked.id == answer.prompt and asked.kind in _JOINT_PROMPTS for asked in _prompts(room, seat))
