"""The hub's end of a player's link: what they are shown, and what they ask for in a room."""

from contextlib import suppress

from engine.actions import Event, Refusal, SeatId, checked_text
from engine.room import claims, members, view
from engine.room.commands import Command, Verb
from engine.room.reducer import Request
from server.hub import codes
from server.hub.budget import Budget
from server.hub.door import Door
from server.hub.hub import Hub
from server.hub.live import LiveRoom
from server.hub.visit import Visitor
from server.store.store import Profile, Unreadable
from tui.protocol import REACTIONS, Knock, RoomEntry, Update

_ROOMS_LISTED = 9
# A quarter of a minute's allowance can be used at once.
_BURSTS_A_MINUTE = 4


class Session(Door):
    def __init__(self, hub: Hub, visitor: Visitor) -> None:
        super().__init__(hub, visitor)
        self._chat = _per_minute(hub.config.max_chat_per_minute)
        self._requests = _per_minute(hub.config.max_requests_per_minute)

    def update(self) -> Update:
        live = self.live
        room, curtain = self.look(live) if live and self.stage == "room" else (None, None)
        return Update(
            stage=self.stage,
            local=self.local,
            name=self.profile.name,
            keyed=self.key is not None,
            preferences=self.profile.preferences,
            chat_limit=self.hub.config.max_chat_length,
            notice=self.notice,
            rooms=self._entries() if self.stage == "home" else (),
            claim=claims.claim(live.room, self.seat) if live and not room else None,
            room=room,
            chat=tuple(live.chat) if live and room else (),
            knocks=self._knocks(live) if live and room else (),
            invitation=self.visitor.invitation.replace("{code}", room.code) if room else "",
            rejoin_code=self._rejoin_code(live) if live and room else "",
            curtain=curtain,
        )

    def look(self, live: LiveRoom) -> tuple[view.RoomView, SeatId | None]:
        """The room as this terminal may see it, and whose secret is behind the curtain."""
        return view.view(live.room, self.seat, self.hub.scenery()), None

    def _entries(self) -> tuple[RoomEntry, ...]:
        summaries = filter(None, map(self.hub.store.summary, self.own_rooms()))
        listed = [one for one in summaries if one.playing or not one.practice]
        return tuple(RoomEntry(one.code, one.names, one.playing) for one in listed[:_ROOMS_LISTED])

    def _knocks(self, live: LiveRoom) -> tuple[Knock, ...]:
        return tuple(
            Knock(one.knock_number, one.seat) for one in self.others(live) if one.stage == "knocking"
        )

    def _rejoin_code(self, live: LiveRoom) -> str:
        code = self.rejoin_codes.get(live.room.code, "")
        return code if code and codes.hashed(code) == live.room.member(self.seat).rejoin else ""

    def pace_requests(self) -> None:
        if not self._requests.take(self.hub.clock.now()):
            raise Refusal("slow_down")

    def in_room(self) -> LiveRoom:
        self.at("room")
        assert self.live is not None
        return self.live

    def actor(self, request: Request | None) -> SeatId:
        """The seat in whose name a request, or else a line of chat, is made."""
        return self.seat

    def send(self, request: Request) -> None:
        live = self.in_room()
        self.pace_requests()
        live.request(self.actor(request), request)
        if isinstance(request, Command) and request.verb is Verb.LEAVE:
            self.notice = None

    def say(self, text: str) -> None:
        self._speak(checked_text(text, self.hub.config.max_chat_length))

    def react(self, reaction: str) -> None:
        if reaction not in REACTIONS:
            raise Refusal("not_a_choice")
        self._speak(Event(f"reaction.{reaction}"))

    def _speak(self, said: str | Event) -> None:
        live = self.in_room()
        if not self._chat.take(self.hub.clock.now()):
            raise Refusal("slow_down")
        live.say(self.actor(None), said)

    def prefer(self, setting: str, value: str) -> None:
        self.pace_requests()
        preferences = {**self.profile.preferences, setting: value}
        self.keep_profile(preferences=preferences)
        if self.live and self.stage == "room" and not self.key:
            self.live.change(lambda room, _: room.changing(self.seat, preferences=preferences))
        self.changed()

    def new_rejoin_code(self) -> None:
        live = self.in_room()
        self.pace_requests()
        code = codes.new_rejoin_code(live.room.code)
        live.change(lambda room, _: room.changing(self.seat, rejoin=codes.hashed(code)))
        self.rejoin_codes[live.room.code] = code

    def go_home(self) -> None:
        self.at("room", "claim", "knocking")
        self.pace_requests()
        self.send_home(None)

    def delete_room(self) -> None:
        room = self.in_room().room
        if self.seat != room.host and not self.local:
            raise Refusal("not_allowed")
        self.hub.delete(room.code)

    def erase_profile(self) -> None:
        self.at("home")
        for code in self.own_rooms():
            with suppress(Unreadable):
                self._erase_from(code)
        if self.key:
            self.hub.profiles.erase(self.key)
        self.hub.store.scrub()
        self.profile = Profile()
        self.close(Event("closed.erased"))

    def _erase_from(self, code: str) -> None:
        if live := self.hub.find(code):
            with self.looking_at(live):
                if member := self.own_member(live.room):
                    live.change(lambda room, _: members.erase(room, member.id))

    def lift_curtain(self) -> None:
        raise Refusal("too_late")


def _per_minute(allowance: int) -> Budget:
    size = max(1, allowance // _BURSTS_A_MINUTE)
    return Budget(size, 60 * size / allowance)
