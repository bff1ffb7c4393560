"""One connection in the hub: who it is, how far in it has got, and the seats that it holds."""

import secrets
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace

from engine.actions import Event, Refusal, SeatId
from engine.room import claims
from engine.room.roster import Knock
from engine.room.state import Room, World
from server.access.budget import Budget, per_minute
from server.access.visitor import Visitor, digest
from server.base.clock import Alarm
from server.rooms.live import LiveRoom
from server.sessions.device import Device
from server.sessions.hub import Hub
from server.sessions.identity import LEARNED, Identity
from tui.model.link import Offer, Stage

_REACTIONS, _REACTION_SECONDS = 20, 10
_DRAFTS_A_MINUTE = 600


class Client:
    def __init__(self, hub: Hub, visitor: Visitor) -> None:
        self.hub = hub
        self.visitor = visitor
        self.identity = Identity.of(hub, visitor)
        self.stage: Stage = "password" if hub.config.password and not visitor.local else "name"
        self.signed_in = False
        """It is the one connection that plays under its key."""
        self.wants = visitor.wants
        self.nonce = secrets.token_hex(8)
        """Stands in for a key, for as long as the connection lasts."""
        self.notice: Event | None = None
        self.live: LiveRoom | None = None
        self.device: Device | None = None
        """In a room, its seats. A shared screen has none."""
        self.claimed: SeatId = ""
        """At a room's door, the seat that it says is its own."""
        self.knock = 0
        """The number of the knock whose answer it is waiting for."""
        self.offered: tuple[str, Offer] | None = None
        """A private code that it has given, while it is asked whose device it is."""
        self.link_code = ""
        self.link_alarm: Alarm | None = None
        self.on_change: Callable[[], None] | None = None
        self.on_close = ExitStack()
        self.touched_at = hub.clock.now()
        self._budgets = {
            "requests": per_minute(hub.config.max_requests_per_minute),
            "chat": per_minute(hub.config.max_chat_per_minute),
            # A list that is pasted in plain mode comes as hundreds of lines.
            "drafts": per_minute(_DRAFTS_A_MINUTE),
            "reactions": Budget(_REACTIONS, _REACTION_SECONDS),
        }
        hub.sessions.append(self)

    @property
    def seats(self) -> tuple[SeatId, ...]:
        return self.device.seats(self.live.room) if self.live and self.device else ()

    @property
    def is_screen(self) -> bool:
        return self.stage == "room" and self.device is None

    @property
    def readers(self) -> tuple[str, ...]:
        return (self.screen_pass(self.live.room),) if self.live and self.is_screen else self.seats

    @property
    def muted(self) -> tuple[SeatId, ...]:
        if self.live is None or self.device is None:
            return ()
        return next((one.muted for one in self.live.room.members if one.id == self.device.owner), ())

    def screen_pass(self, room: Room) -> str:
        """How a room knows one of its screens again. It says nothing of whose that screen is."""
        return digest(room.code, self.visitor.key or self.nonce, self.visitor.tab)[:32]

    @property
    def language(self) -> str:
        return self.identity.person.preferences.get("language") or self.visitor.language

    def other_session_with_key(self) -> "Client | None":
        """Another connection that plays under the same key."""
        key = self.identity.key
        same_key = (
            other for other in clients(self.hub.sessions) if other.signed_in and other.identity.key == key
        )
        return next((other for other in same_key if other is not self), None) if key else None

    def last_active(self) -> float:
        """Being in a room counts for as long as anyone plays there."""
        if self.live is None or self.stage != "room":
            return self.touched_at
        room = self.live.room
        now = self.hub.clock.now()
        return max(self.touched_at, now - (self.hub.clock.date() - room.visited)) if room.empty else now

    def changed(self) -> None:
        if self.on_change:
            self.on_change()

    def show(self, stage: Stage) -> None:
        if self.stage != "closed":
            self.stage = stage
            self._watch_rooms()
            self.changed()

    def _watch_rooms(self) -> None:
        """Home says who is in each room, so it follows them."""
        homes = self.hub.rooms.services.homes
        if self.stage == "home" and self.identity.id:
            homes[self.changed] = self.identity.id
        else:
            homes.pop(self.changed, None)

    def check_stage(self, *stages: Stage) -> None:
        if self.stage not in stages:
            raise Refusal("too_late")

    def seated(self) -> tuple[LiveRoom, Device]:
        self.check_stage("room")
        if self.live is None or self.device is None:
            raise Refusal("not_allowed")
        return self.live, self.device

    def pace(self, what: str = "requests") -> None:
        # In local play there is nobody else to be slowed down.
        if not self.visitor.local and not self._budgets[what].take(self.hub.clock.now()):
            raise Refusal("slow_down")

    async def change_room(
        self,
        change: Callable[[Room, World], Room | None],
        then: Callable[[], None] | None = None,
        *,
        slow: bool = False,
    ) -> None:
        """Refused if they have lost their seats while they waited for the room's lock."""
        live, device = self.seated()

        def if_still_here(room: Room, world: World) -> Room | None:
            if self.device is not device:
                raise Refusal("too_late")
            return change(room, world)

        await live.change(if_still_here, then=then, slow=slow)

    async def prefer(self, setting: str, value: str) -> None:
        me = self.identity
        chosen = {**me.person.preferences, setting: value}
        preferences = {name: value for name, value in chosen.items() if value}
        await self._keep_with_seat(preferences)
        if self.stage == "password":
            # Nothing is stored for someone who isn't in.
            me.account.person = replace(me.person, preferences=preferences)
        else:
            await me.keep(preferences=preferences)
        if self.live and setting == "language":
            self.live.publish()
        for one in clients(self.hub.sessions):
            if one.identity.account is me.account:
                one.changed()

    async def learn(self, lesson: str) -> None:
        me = self.identity
        if lesson not in me.learned:
            preferences = {**me.person.preferences, LEARNED: " ".join(sorted({*me.learned, lesson}))}
            await me.keep_anyway(preferences=preferences)
            self.changed()
            await self._keep_with_seat(preferences)

    async def _keep_with_seat(self, preferences: dict[str, str]) -> None:
        """Someone with no key has no stored profile."""
        if not (self.identity.key or self.identity.borrowed) and (device := self.device):
            await self.change_room(lambda room, _: room.with_member(device.owner, preferences=preferences))

    def room_changed(self) -> None:
        assert self.live is not None
        room = self.live.room
        if self.device:
            self._follow_seats(room, self.device)
        elif self.claimed:
            self._follow_claim(room)
        else:
            self.changed()

    def _follow_seats(self, room: Room, device: Device) -> None:
        seats, match = device.seats(room), room.match
        if not seats:
            erased = any(member.id == device.owner and not member.name for member in room.members)
            self.send_home(Event("notice.seat_erased" if erased else "notice.removed"))
            return
        device.follow(room)
        if match and match.over and not match.practice:
            result, lesson = match.game.result(match.state), match.game.lesson_name(match.state)
            if result and result.complete and any(seat in match.state.ring.order for seat in seats):
                self.hub.jobs.start(self.learn(lesson))
        self.changed()

    def _follow_claim(self, room: Room) -> None:
        member = claims.claimed(room, self.claimed)
        if member is None:
            self.send_home(Event("refusal.no_such_player"))
        elif member.kept_out:
            self.send_home(Event("refusal.kept_out"))
        elif self.knock and (answer := self._answer_to_knock(room)) != "":
            self.knock, self.notice = 0, Event("notice.turned_away") if answer == "no" else None
            self.show("claim")
        else:
            self.changed()

    def _answer_to_knock(self, room: Room) -> str | None:
        return next((knock.answer for knock in room.knocks if knock.number == self.knock), None)

    def wait_at_door(self, live: LiveRoom, knock: Knock) -> None:
        self.move_to(live, claimed=knock.seat)
        if self.live is live:
            self.knock = knock.number
            self.show("knocking")
            self._follow_claim(live.room)

    def shut_out_of(self, code: str, why: Event) -> None:
        """Its seat there no longer opens for it."""
        self.identity.rejoin_codes = {
            place: one for place, one in self.identity.rejoin_codes.items() if place[0] != code
        }
        if self.live and self.live.room.code == code and self.device:
            self.send_home(why)

    def move_to(self, live: LiveRoom, *, device: Device | None = None, claimed: SeatId = "") -> None:
        """Into a room with seats, to its door with a claim, or with neither as its shared screen."""
        if self.stage == "closed":
            return
        if self.live is not live:
            self.step_out()
            live.watchers.append(self)
        self.live, self.device, self.claimed, self.knock = live, device, claimed, 0
        self.wants = ""
        self.show("claim" if claimed else "room")

    def step_out(self) -> None:
        live, played = self.live, self.device is not None
        if live and self.device:
            self.identity.prefer_seat(live.room.code, self.device.owner)
        self.live, self.device, self.claimed, self.knock = None, None, "", 0
        if live and self in live.watchers:
            live.watchers.remove(self)
            self.touched_at = self.hub.clock.now()
            if not played:
                live.publish()
            # A browser's socket also closes for a reload or a locked phone, which mustn't end the recap.
            may_be_back = self.stage == "closed" and self.visitor.tab != ""
            self.hub.rooms.unload_if_empty(live, player_left=played and not may_be_back)

    def send_home(self, why: Event | None) -> None:
        if self.stage == "closed":
            return
        me = self.identity
        # Nothing on home would lead a borrowed terminal back to the seat that it was lent.
        if self.visitor.screen or (me.borrowed and not (me.key or me.rejoin_codes)):
            self.close(why)
            return
        self.step_out()
        self.notice, self.wants = why, ""
        # While it was a shared screen, another connection may have signed in with its key.
        if not self.signed_in and self.other_session_with_key():
            self.show("duplicate")
            return
        self.signed_in = bool(self.identity.person.name)
        self.show("home" if self.signed_in else "name")

    def hand_over(self, heir: "Client") -> None:
        """Close, in favour of a newer connection."""
        mine, theirs = self.identity, heir.identity
        # Only the same key shows that the heir owns this connection's other seats too.
        if mine.key and mine.key == theirs.key:
            theirs.rejoin_codes = {**mine.rejoin_codes, **theirs.rejoin_codes}
            heir.changed()
        self.close(Event("closed.moved"))

    def close(self, why: Event | None = None) -> None:
        if self.stage == "closed":
            return
        self.hub.sessions.remove(self)
        self.stage, self.notice, self.signed_in = "closed", why, False
        self._watch_rooms()
        if self.link_alarm:
            self.link_alarm.cancel()
        self.on_close.close()
        self.step_out()
        self.changed()
        self.on_change = None


def clients(connections: Iterable[object]) -> list[Client]:
    """The hub and the rooms know their connections only by protocol."""
    return [one for one in connections if isinstance(one, Client)]
