"""One connection's place in the hub: who it is, where it is, and how it moves between rooms."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from engine.actions import Event, Refusal, SeatId
from engine.room import members
from engine.room.state import Room, World
from server.hub import codes
from server.hub.budget import per_minute
from server.hub.hub import Hub
from server.hub.live import LiveRoom
from server.store.store import Profile
from tui.model.link import Stage

_MAX_REJOIN_CODES = 50


@dataclass(frozen=True, slots=True)
class Visitor:
    address: str = ""
    key: str | None = None
    """The fingerprint of a key that they have proved they hold."""
    wants: str = ""
    """A room code given on the command line."""
    invitation: str = "{code}"


class Visit:
    def __init__(self, hub: Hub, visitor: Visitor) -> None:
        self.hub = hub
        self.visitor = visitor
        self.key = visitor.key
        self.profile = Profile()
        self.refresh_profile()
        self.stage: Stage = "password" if hub.config.password else "name"
        self.live: LiveRoom | None = None
        self.seat: SeatId = ""
        """Their seat, or at the door the one that they claim."""
        self.knock_number = 0
        self.notice: Event | None = None
        self.rejoin_codes: dict[str, str] = {}
        """By room. For someone with no key, these are also how this connection finds its seats again."""
        self._on_change: Callable[[], None] | None = None
        self._requests = per_minute(hub.config.max_requests_per_minute)
        self._chat = per_minute(hub.config.max_chat_per_minute)
        hub.sessions.append(self)

    @property
    def named(self) -> bool:
        return self.stage not in ("password", "duplicate", "name", "closed")

    def listen(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change

    def changed(self) -> None:
        if self._on_change:
            self._on_change()

    def show(self, stage: Stage) -> None:
        self.stage = stage
        self.changed()

    def at(self, *stages: Stage) -> None:
        if self.stage not in stages:
            raise Refusal("too_late")

    def pace_requests(self) -> None:
        if not self._requests.take(self.hub.clock.now()):
            raise Refusal("slow_down")

    def pace_chat(self) -> None:
        if not self._chat.take(self.hub.clock.now()):
            raise Refusal("slow_down")

    def room_changed(self) -> None:
        assert self.live is not None
        member = next((one for one in self.live.room.members if one.id == self.seat), None)
        if self.stage == "room" and (member is None or member.gone):
            self.send_home(Event("notice.removed"))
        elif member is None or not member.name:
            self.send_home(Event("refusal.no_such_player"))
        elif member.kept_out:
            self.send_home(Event("refusal.kept_out"))
        elif self.stage == "knocking" and self.live.room.empty:
            self.show("claim")
        else:
            self.changed()

    def seats(self) -> tuple[SeatId, ...]:
        """The seats that are connected through this visit."""
        return (self.seat,) if self.stage == "room" else ()

    def others(self, live: LiveRoom) -> list["Visit"]:
        return [one for one in live.watchers if isinstance(one, Visit) and one is not self]

    def refresh_profile(self) -> None:
        """Until this connection is in, another with the same key can change or erase the profile."""
        if self.key:
            self.profile = self.hub.profiles.get(self.key) or Profile()

    def keep_profile(self, profile: Profile, *, in_room: bool = False) -> None:
        if self.key:
            self.hub.profiles.put(self.key, profile, keep=in_room)
        self.profile = profile

    def adopt_profile(self, profile: Profile, *, in_room: bool = False) -> None:
        """For a request that has already happened, and so stands even if this can't be stored."""
        self.profile = profile
        with suppress(Refusal):
            self.keep_profile(profile, in_room=in_room)

    def note_rejoin_code(self, room_code: str, rejoin_code: str) -> None:
        self.rejoin_codes.pop(room_code, None)
        self.rejoin_codes[room_code] = rejoin_code
        if len(self.rejoin_codes) > _MAX_REJOIN_CODES:
            del self.rejoin_codes[next(iter(self.rejoin_codes))]

    def enter(
        self, live: LiveRoom, admit: Callable[[Room, World], tuple[Room, SeatId]], *, known: bool
    ) -> None:
        """Go in as the member that `admit` finds or makes. Unless `known`, they get a new rejoin code."""
        code = live.room.code
        rejoin_code = "" if known else codes.new_rejoin_code(code)
        seat = ""

        def connect(room: Room, world: World) -> Room:
            nonlocal seat
            room, seat = admit(room, world)
            room = members.connect(room, seat, world.now)
            if rejoin_code:
                room = room.with_member(seat, rejoin=codes.hashed(rejoin_code))
            if self.key:
                return members.recognise(room, seat, self.key)
            return room.with_member(
                seat, preferences={**room.member(seat).preferences, **self.profile.preferences}
            )

        had_code = {member.id for member in live.room.members if member.rejoin}
        live.change(connect, presence=known)
        if self.live is not live:
            self.step_out()
            live.watchers.append(self)
        self.live, self.seat, self.notice = live, seat, None
        if rejoin_code:
            self.note_rejoin_code(code, rejoin_code)
            if seat in had_code and not self.key:
                self.notice = Event("notice.new_code", {"code": rejoin_code})
        member = live.room.member(seat)
        preferences = {**member.preferences, **self.profile.preferences}
        name = self.profile.name or member.name
        self.adopt_profile(replace(self.profile, name=name, preferences=preferences), in_room=True)
        self.show("room")
        # A dead connection never blocks its owner's return.
        for other in self.others(live):
            if other.stage == "room" and other.seat == seat:
                other.hand_over(self)
        live.publish()

    def hand_over(self, heir: "Visit") -> None:
        """Close, without dropping a seat that the heir now has."""
        # Only the same key shows that the heir owns this connection's other seats too.
        if self.key and self.key == heir.key:
            heir.rejoin_codes = {**self.rejoin_codes, **heir.rejoin_codes}
        if self.live and self.live is heir.live and self.seat == heir.seat:
            self.live.watchers.remove(self)
            self.live = None
        self.close(Event("closed.moved"))

    def wait_at(self, live: LiveRoom, seat: SeatId) -> None:
        if self.live is not live:
            self.step_out()
            live.watchers.append(self)
        self.live, self.seat = live, seat
        self.show("claim")

    def step_out(self) -> None:
        live, seats = self.live, self.seats()
        self.live, self.seat = None, ""
        if live is None or self not in live.watchers:
            return
        live.watchers.remove(self)
        if any(member.online and member.id in seats for member in live.room.members):
            live.disconnect(*seats)
        else:
            live.publish()
        if seats:
            self.hub.after_leaving(live)
        else:
            self.hub.release(live)

    def send_home(self, why: Event | None) -> None:
        self.step_out()
        self.notice = why
        self.show("home" if self.profile.name else "name")

    def close(self, why: Event | None = None) -> None:
        if self.stage == "closed":
            return
        self.hub.sessions.remove(self)
        self.step_out()
        self.notice = why
        self.show("closed")
        self._on_change = None
