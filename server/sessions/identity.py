"""Who a connection is: its key, its profile, and the rejoin codes that it has been given."""

import hmac
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from engine.actions import Refusal, SeatId
from engine.room import members
from engine.room.state import Member, Room
from server.access.visitor import Visitor
from server.rooms import codes
from server.sessions.profiles import Profiles
from server.store.reader import Profile

_MAX_REJOIN_CODES = 100
LEARNED = "learned"
"""Kept among the preferences, as games' names with spaces between, so that it goes wherever they do."""


class Identity:
    def __init__(self, profiles: Profiles, visitor: Visitor) -> None:
        self._profiles = profiles
        self._tab_key = visitor.tab_key
        self.key = self._tab_key if self._tab_key and profiles.get(self._tab_key) else visitor.key
        self.profile = Profile()
        self.rejoin_codes: dict[tuple[str, SeatId], str] = {}
        """By room and seat. Someone with no key also finds their seats again by these."""
        # Each update checks the codes that it shows.
        self._hashed = lru_cache(_MAX_REJOIN_CODES)(codes.hashed)
        self.refresh()

    @property
    def learned(self) -> frozenset[str]:
        return frozenset(self.profile.preferences.get(LEARNED, "").split())

    def refresh(self) -> None:
        """Until this connection is in, another with the same key can change or erase the profile."""
        if self.key:
            self.profile = self._profiles.get(self.key) or Profile()

    def give_up_key(self) -> None:
        """The key is someone else's. A browser's tab has one of its own to fall back on."""
        self.key = None if self.key == self._tab_key else self._tab_key

    def become_someone_else(self) -> None:
        self.give_up_key()
        self.profile = Profile(preferences={**self.profile.preferences, LEARNED: ""})

    async def keep(self, profile: Profile, *, in_room: bool = False) -> None:
        if self.key:
            await self._profiles.put(self.key, profile, keep=in_room)
        self.profile = profile

    async def adopt(self, profile: Profile, *, in_room: bool = False) -> None:
        """For a request that has already happened, and so stands even if this can't be stored."""
        self.profile = profile
        if self.key:
            with suppress(Refusal):
                await self._profiles.put(self.key, profile, keep=in_room)

    def joined_with(self, member: Member) -> Profile:
        """The profile, filled in from the seat that they are taking."""
        preferences = _merged(member.preferences, self.profile.preferences)
        return replace(self.profile, name=self.profile.name or member.name, preferences=preferences)

    def note_rejoin_code(self, room_code: str, seat: SeatId, rejoin_code: str) -> None:
        self.rejoin_codes.pop((room_code, seat), None)
        self.rejoin_codes[room_code, seat] = rejoin_code
        if len(self.rejoin_codes) > _MAX_REJOIN_CODES:
            del self.rejoin_codes[next(iter(self.rejoin_codes))]

    def prefer_seat(self, room_code: str, seat: SeatId) -> None:
        """Of those whose codes are known here, this is the one to come back to."""
        if code := self.rejoin_codes.get((room_code, seat)):
            self.note_rejoin_code(room_code, seat, code)

    def rejoin_code(self, room_code: str, member: Member) -> str:
        """Empty if this connection was never told it, or if there is a newer one."""
        code = self.rejoin_codes.get((room_code, member.id), "")
        return code if code and self._hashed(code) == member.rejoin else ""

    def own_member(self, room: Room) -> Member | None:
        if room.local:
            return next((member for member in room.current if not member.bot), None)
        if self.key and (member := members.by_key(room, self.key)):
            return member
        seats = [seat for code, seat in reversed(self.rejoin_codes) if code == room.code]
        known = (member for seat in seats for member in room.members if member.id == seat)
        # A guest's code would part them from their device.
        owners = (member for member in known if not member.device)
        return next((owner for owner in owners if self.rejoin_code(room.code, owner)), None)


def by_rejoin_code(room: Room, code: str) -> Member | None:
    digest = codes.hashed(code)
    return next((member for member in room.members if hmac.compare_digest(member.rejoin, digest)), None)


def _merged(older: Mapping[str, str], newer: Mapping[str, str]) -> dict[str, str]:
    learned = {*older.get(LEARNED, "").split(), *newer.get(LEARNED, "").split()}
    return {**older, **newer, **({LEARNED: " ".join(sorted(learned))} if learned else {})}
