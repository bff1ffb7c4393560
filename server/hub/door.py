"""Getting in: the password, a key that is already connected, the name, and the way to a seat."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from engine.actions import Event, Refusal, SeatId, Who
from engine.room import claims, members
from engine.room.state import Member, Room, World
from engine.text import clean
from server.hub import codes
from server.hub.live import LiveRoom
from server.hub.visit import Visit
from server.log import log
from server.store.store import Profile

_MAX_KNOCKS = 3


class Door(Visit):
    def begin(self) -> None:
        if self.stage == "closed":
            return
        if self.hub.config.password and not (self.key and self.profile.passed == self._proof()):
            self.show("password")
        else:
            self._past_password()

    def _proof(self) -> str:
        return codes.password_proof(self.key, self.hub.config.password) if self.key else ""

    def _may_guess(self) -> None:
        if not self.hub.wrong_guesses.of(self.visitor.address).left(self.hub.clock.now()):
            raise Refusal("too_many_guesses")

    def _wrong(self, what: str) -> Refusal:
        self.hub.wrong_guesses.of(self.visitor.address).take(self.hub.clock.now())
        log.info("%s address=%s", what.replace("_", " "), self.visitor.address)
        return Refusal(what)

    def give_password(self, password: str) -> None:
        self.at("password")
        self._may_guess()
        if not hmac.compare_digest(clean(password).encode(), clean(self.hub.config.password).encode()):
            raise self._wrong("wrong_password")
        self.refresh_profile()
        self.adopt_profile(replace(self.profile, passed=self._proof()))
        self._past_password()

    def _twin(self) -> Visit | None:
        twins = (one for one in self.hub.sessions if one is not self and one.named and one.key == self.key)
        return next((one for one in twins if isinstance(one, Visit)), None) if self.key else None

    def _past_password(self) -> None:
        if twin := self._twin():
            self.profile = twin.profile
            self.show("duplicate")
        elif self.profile.name:
            self._arrive()
        else:
            self.show("name")

    def resolve_duplicate(self, *, move_here: bool) -> None:
        self.at("duplicate")
        if not move_here:
            self.key, self.profile = None, Profile(preferences=self.profile.preferences)
            self.show("name")
            return
        twin = self._twin()
        if twin is None:
            self.refresh_profile()
            self._past_password()
            return
        self.profile = twin.profile
        self._arrive(twin.live.room.code if twin.live and twin.stage == "room" else "")
        if twin.stage != "closed":
            twin.hand_over(self)

    def _arrive(self, last_room: str = "") -> None:
        """Straight to the room that they asked for or have a seat in, or else home."""
        self.show("home")
        summaries = self.hub.store.summaries(self.key) if self.key else []
        seated = (one.code for one in summaries if self.key in one.keys and (one.playing or not one.practice))
        code = self.visitor.wants or last_room or next(seated, "")
        self.visitor = replace(self.visitor, wants="")
        if code:
            try:
                self.join(code)
            except Refusal as refusal:
                self.send_home(Event(f"refusal.{refusal.code}", refusal.params))

    def give_name(self, name: str) -> None:
        self.at("name", "home", "claim", "room")
        if self.stage != "room" and codes.room_of_rejoin_code(name):
            self.join(name)
            return
        if codes.part_of_rejoin_code(name):
            raise Refusal("not_a_rejoin_code")
        self.pace_requests()
        name = members.checked_name(name)
        if self.live is None:
            self._part_from_twin()
            self.keep_profile(replace(self.profile, name=name))
        elif self.stage == "claim":
            holder = members.named(self.live.room, name)
            if holder and not members.free_for_the_asking(self.live.room, holder):
                raise Refusal("name_taken", name=name)
            self._come_in_as(self.live, name)
            if not self.key:
                self.profile = replace(self.profile, name=name)
        else:
            self.pace_chat()
            self.live.change(lambda room, _: claims.rename(room, self.seat, name))
            self.adopt_profile(replace(self.profile, name=name))
        if self.stage == "name":
            self._arrive()
        self.changed()

    def _part_from_twin(self) -> None:
        """If another terminal with this key got its name in first, this one is someone else."""
        if self.stage == "name" and self._twin():
            self.key, self.profile = None, Profile(preferences=self.profile.preferences)

    @contextmanager
    def looking_at(self, live: LiveRoom) -> Iterator[LiveRoom]:
        try:
            yield live
        finally:
            self.hub.release(live)

    def own_member(self, room: Room) -> Member | None:
        if self.key and (member := members.by_key(room, self.key)):
            return member
        return _by_rejoin_code(room, self.rejoin_codes.get(room.code, ""))

    def own_rooms(self) -> list[str]:
        stored = self.hub.store.summaries(self.key) if self.key else []
        return list(dict.fromkeys([*(one.code for one in stored), *reversed(self.rejoin_codes)]))

    def join(self, code: str) -> None:
        self.at("name", "home", "claim", "knocking")
        self.pace_requests()
        if room_code := codes.room_of_rejoin_code(code):
            self._part_from_twin()
            self._rejoin(room_code, code)
            return
        room_code = codes.room_code(code)
        if room_code is None or self.stage != "home":
            raise Refusal("not_a_code" if self.stage == "home" else "not_a_rejoin_code")
        if room_code not in self.own_rooms():
            self._may_guess()
        live = self.hub.find(room_code)
        if live is None:
            raise self._wrong("wrong_room_code")
        with self.looking_at(live):
            if member := self.own_member(live.room):
                self.enter(live, lambda room, _: (room, member.id), known=True)
            else:
                self._come_in_as(live, self.profile.name)

    def _rejoin(self, room_code: str, rejoin_code: str) -> None:
        self._may_guess()
        live = self.hub.find(room_code)
        if live is None:
            raise self._wrong("wrong_rejoin_code")
        with self.looking_at(live):
            member = _by_rejoin_code(live.room, rejoin_code)
            if member is None:
                raise self._wrong("wrong_rejoin_code")
            self._take_over(live, member.id)
            self.note_rejoin_code(room_code, codes.spelt_out(rejoin_code))
            self.changed()

    def _take_over(self, live: LiveRoom, seat: SeatId) -> None:
        key = self.key
        own = members.by_key(live.room, key) if key else None
        if own and own.kept_out:
            raise Refusal("kept_out")
        # A key leads to one seat in a room. Someone helping a friend back in keeps their own.
        if own and own.id != seat and not own.gone:
            self.key = None
        try:
            self.enter(live, lambda room, _: (room, seat), known=True)
        except Refusal:
            self.key = key
            raise

    def _come_in_as(self, live: LiveRoom, name: str) -> None:
        holder = members.named(live.room, name)
        if holder is None:

            def admit(room: Room, _: World) -> tuple[Room, SeatId]:
                room = members.add(room, name)
                return room, room.members[-1].id

            self.enter(live, admit, known=False)
        elif holder.kept_out:
            raise Refusal("kept_out")
        elif members.free_for_the_asking(live.room, holder):
            self.enter(live, lambda room, _: (room, holder.id), known=False)
        else:
            self.wait_at(live, holder.id)

    def knock(self) -> None:
        self.at("claim")
        assert self.live is not None
        knocking = [other for other in self.others(self.live) if other.stage == "knocking"]
        if not claims.claim(self.live.room, self.seat).may_knock or len(knocking) >= _MAX_KNOCKS:
            raise Refusal("not_allowed")
        # Counted as a guess, so that nobody can pester a room without end.
        self._may_guess()
        self.hub.wrong_guesses.of(self.visitor.address).take(self.hub.clock.now())
        self.knock_number = next(self.live.numbers)
        self.show("knocking")
        self.live.announce(None, Event("room.knock", {"who": Who(self.seat)}))

    def answer_knock(self, number: int, *, let_in: bool) -> None:
        self.at("room")
        live = self.live
        assert live is not None
        knocking = (
            one for one in self.others(live) if one.stage == "knocking" and one.knock_number == number
        )
        other = next(knocking, None)
        if other is None:
            raise Refusal("too_late")
        if let_in:
            seat, by = other.seat, Who(self.seat)
            other.enter(
                live, lambda room, _: (room.tell("room.let_in", who=by, whom=Who(seat)), seat), known=False
            )
        else:
            other.notice = Event("notice.turned_away")
            other.show("claim")
            live.publish()

    def take_name_back(self) -> None:
        self.at("claim")
        assert self.live is not None
        seat = self.seat
        self.enter(self.live, lambda room, _: (claims.take_back(room, seat), seat), known=False)


def _by_rejoin_code(room: Room, code: str) -> Member | None:
    digest = codes.hashed(code)
    return next((one for one in room.members if hmac.compare_digest(one.rejoin, digest)), None)
