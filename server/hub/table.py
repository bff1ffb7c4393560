"""Local play: one session that holds every person's seat, and keeps secrets behind a curtain."""

from collections.abc import Callable

from engine.actions import Answer, Prompt, Refusal, SeatId
from engine.room import members, rights, view
from engine.room.commands import Command
from engine.room.reducer import Request
from engine.room.state import Member, Room, World
from server.hub.hub import Hub
from server.hub.live import LiveRoom
from server.hub.session import Session
from server.hub.visit import Visitor

_KEY = "local"


class Table(Session):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub, Visitor(key=_KEY))
        self._lifted: tuple[SeatId, str] | None = None

    @property
    def local(self) -> bool:
        return True

    def begin(self) -> None:
        # Home rather than the last table: whoever starts Parlour next may be with other people.
        self.show("home" if self.profile.name else "name")

    def pace_requests(self) -> None:
        """Nobody else is there to be slowed down."""

    def own_member(self, room: Room) -> Member | None:
        return next(iter(_people(room)), None)

    def erase_profile(self) -> None:
        """Every table on this terminal is its owner's, so they all go."""
        self.at("home")
        for summary in self.hub.store.summaries():
            self.hub.delete(summary.code)
        super().erase_profile()

    def seats(self) -> tuple[SeatId, ...]:
        return tuple(one.id for one in _people(self.live.room)) if self.live else ()

    def enter(
        self, live: LiveRoom, admit: Callable[[Room, World], tuple[Room, SeatId]], *, known: bool
    ) -> None:
        def admit_all(room: Room, world: World) -> tuple[Room, SeatId]:
            room, seat = admit(room, world)
            for member in _people(room):
                room = members.connect(room, member.id, world.now)
            return room, seat

        self._lifted = None
        super().enter(live, admit_all, known=known)

    def room_changed(self) -> None:
        if self.live and self.live.room.member(self.seat).gone and self.seats():
            self.seat = self.seats()[0]
        super().room_changed()

    def _turn(self, room: Room) -> tuple[SeatId, Prompt | None]:
        """The person whom play is waiting for, and their prompt if it is a secret one."""
        seats = self.seats()
        match = room.playing
        if match is None or len(seats) == 1:
            return self.seat, None
        seat = next((seat for seat in match.awaited if seat in seats), None)
        if seat is None:
            return rights.controller(room), None
        return seat, next((one for one in match.game.prompts(match.state, seat) if one.secret), None)

    def look(self, live: LiveRoom) -> tuple[view.RoomView, SeatId | None]:
        seat, secret = self._turn(live.room)
        lifted = secret is not None and self._lifted == (seat, secret.id)
        public = len(self.seats()) > 1 and not lifted
        curtain = seat if secret and not lifted and not live.room.stopped else None
        return view.view(live.room, seat, self.hub.view_context(), as_spectator=public), curtain

    def lift_curtain(self) -> None:
        seat, secret = self._turn(self.in_room().room)
        if secret is None:
            raise Refusal("too_late")
        self._lifted = (seat, secret.id)
        self.changed()

    def actor(self, request: Request | None) -> SeatId:
        room = self.in_room().room
        if isinstance(request, Command):
            # Prompt ids start again with each game.
            self._lifted = None
            return rights.controller(room)
        if not isinstance(request, Answer):
            return self.seat
        seat, secret = self._turn(room)
        if secret and self._lifted != (seat, secret.id):
            raise Refusal("too_late")
        return seat


def _people(room: Room) -> list[Member]:
    return [member for member in room.current if not member.bot]
