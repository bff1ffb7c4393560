"""The hub's end of a player's link: what they are shown, and what they ask for in a room."""

from contextlib import suppress
from dataclasses import replace

from engine.actions import Event, Refusal, SeatId, checked_text
from engine.room import claims, members, reducer, view
from engine.room.commands import Command, Verb
from engine.room.reducer import Request
from engine.room.settings import COMPANY, PACE
from engine.room.state import Room, World
from server.hub import codes
from server.hub.door import Door
from server.hub.live import LiveRoom
from server.store.store import Profile, Summary, Unreadable
from tui.model.link import REACTIONS, Knock, RoomEntry, Update
from tui.model.preferences import PREFERENCES

_ROOMS_LISTED = 9
_PRACTICE_BOTS = 3


class Session(Door):
    @property
    def local(self) -> bool:
        return False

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
        return view.view(live.room, self.seat, self.hub.view_context()), None

    def _entries(self) -> tuple[RoomEntry, ...]:
        listed = [one for one in self._summaries() if one.playing or not one.practice]
        return tuple(RoomEntry(one.code, one.names, one.playing) for one in listed[:_ROOMS_LISTED])

    def _summaries(self) -> list[Summary]:
        """Their rooms, less those that keep them out."""
        proofs = {self.key, *map(codes.hashed, self.rejoin_codes.values())}
        summaries = filter(None, map(self.hub.store.summary, self.own_rooms()))
        return [one for one in summaries if proofs.isdisjoint(one.barred)]

    def _knocks(self, live: LiveRoom) -> tuple[Knock, ...]:
        return tuple(
            Knock(one.knock_number, one.seat) for one in self.others(live) if one.stage == "knocking"
        )

    def _rejoin_code(self, live: LiveRoom) -> str:
        code = self.rejoin_codes.get(live.room.code, "")
        return code if code and codes.hashed(code) == live.room.member(self.seat).rejoin else ""

    def new_room(self, language: str) -> None:
        self.at("home")
        self.pace_requests()
        self._open(language, practice=False)

    def practise(self, language: str) -> None:
        """In place of their last practice, unless someone else has been in that."""
        self.at("home")
        self.pace_requests()
        for old in self._summaries():
            if old.practice and old.people == 1 and old.code not in self.hub.rooms:
                self.hub.delete(old.code)
        self._open(language, practice=True)

    def _open(self, language: str, *, practice: bool) -> None:
        def admit(room: Room, world: World) -> tuple[Room, SeatId]:
            room = members.add(room, self.profile.name)
            return (_practice(room, world) if practice else room), room.host

        opened = self.hub.open(self.visitor.address, language, local=self.local, practice=practice)
        with self.looking_at(opened) as live:
            self.enter(live, admit, known=False)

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
        self.pace_chat()
        live.say(self.actor(None), said)

    def prefer(self, setting: str, value: str) -> None:
        self.at("password", "duplicate", "name", "home", "claim", "knocking", "room")
        self.pace_requests()
        if value not in PREFERENCES.get(setting, ()):
            raise Refusal("not_a_choice")
        if not self.named:
            self.refresh_profile()
        preferences = {**self.profile.preferences, setting: value}
        if self.live and self.stage == "room" and not self.key:
            self.live.change(lambda room, _: room.with_member(self.seat, preferences=preferences))
        self.keep_profile(replace(self.profile, preferences=preferences))
        self.changed()

    def new_rejoin_code(self) -> None:
        live = self.in_room()
        self.pace_requests()
        code = codes.new_rejoin_code(live.room.code)
        live.change(lambda room, _: room.with_member(self.seat, rejoin=codes.hashed(code)))
        self.note_rejoin_code(live.room.code, code)
        self.changed()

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
                    self.hub.after_leaving(live)

    def lift_curtain(self) -> None:
        raise Refusal("too_late")


def _practice(room: Room, world: World) -> Room:
    """A game under way in which a bot goes first, so that the newcomer starts by guessing."""
    room = replace(room, settings={PACE.name: "none", COMPANY.name: "just_met"})
    for _ in range(_PRACTICE_BOTS):
        room = members.add_bot(room, world)
    return reducer.start(replace(room, first=room.members[1].id), world)
