"""Who a connection is: its device, the person whose device that is, and the rejoin codes it has seen."""

import hmac
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from engine.actions import Event, Refusal, SeatId
from engine.room import members
from engine.room.roster import Member
from engine.room.state import Room
from server.access.visitor import Visitor
from server.rooms import codes
from server.sessions.hub import Hub
from server.sessions.people import BORROWED, Account
from server.store.people import DeviceKind, KnownDevice, Person
from server.store.transactions import Write

_MAX_REJOIN_CODES = 100
# These are kept among the preferences, so that they go wherever those do.
LEARNED = "learned"
"""The lessons that they have had, with spaces between."""
OFFERED = "way_back_offered"
RELINKED = Event("closed.relinked")


class Identity:
    def __init__(self, hub: Hub, visitor: Visitor, key: str | None, account: Account | None = None) -> None:
        self._hub, self._visitor = hub, visitor
        self.key = key
        """The device's. With none, nothing of the person is stored."""
        self.account = account or (hub.people.of_device(key) if key else hub.people.new())
        known = hub.store.device(key) if key else None
        self.password_proof = known.password_proof if known else ""
        self.rejoin_codes: dict[tuple[str, SeatId], str] = {}
        """By room and seat. Someone with no key also finds their seats again by these."""

    @classmethod
    def of(cls, hub: Hub, visitor: Visitor) -> "Identity":
        tab = visitor.tab_key
        if tab and hub.store.device(tab):
            in_tab = cls(hub, visitor, tab)
            if not in_tab.borrowed or hub.store.rooms_of(in_tab.person.id):
                return in_tab
        return cls(hub, visitor, visitor.key)

    def someone_else(self, name: str = "", preferences: Mapping[str, str] | None = None) -> "Identity":
        """Another person at this device, for as long as the browser's tab or else the connection lasts."""
        tab = self._visitor.tab_key
        tab = None if tab == self.key and not self.borrowed else tab
        kept = {**self.chosen} if preferences is None else dict(preferences)
        other = Identity(self._hub, self._visitor, tab, self._hub.people.new(name=name, preferences=kept))
        other.rejoin_codes = {} if tab else self.rejoin_codes
        return other

    def borrower(self, name: str, preferences: Mapping[str, str]) -> "Identity":
        other = self.someone_else(name, {**preferences, BORROWED: "yes"})
        other.rejoin_codes = {}
        return other

    @property
    def person(self) -> Person:
        return self.account.person

    @property
    def id(self) -> str | None:
        """What rooms know them by, if they have a device."""
        return self.person.id if self.key else None

    @property
    def borrowed(self) -> bool:
        return self.account.borrowed

    @property
    def learned(self) -> frozenset[str]:
        return frozenset(self.person.preferences.get(LEARNED, "").split())

    @property
    def chosen(self) -> dict[str, str]:
        """The preferences that are settings."""
        kept = self.person.preferences.items()
        return {name: value for name, value in kept if name not in (LEARNED, OFFERED, BORROWED)}

    @property
    def device(self) -> KnownDevice | None:
        """As it is to be stored now."""
        visitor = self._visitor
        kind: DeviceKind = "local" if visitor.local else "browser" if visitor.tab else "ssh"
        date = self._hub.clock.date()
        return KnownDevice(self.key, self.person.id, kind, date, self.password_proof) if self.key else None

    def take_device(self) -> None:
        """For one that `someone_else` made."""
        if self.key:
            self._hub.people.assign(self.key, self.account)

    def saving(self) -> Write:
        return self._hub.people.saving(self.account, self.device)

    async def keep(self, **fields: Any) -> None:
        if self.key:
            await self._hub.people.change(self.account, self.device, **fields)
        else:
            self.account.person = replace(self.person, **fields)

    async def keep_anyway(self, **fields: Any) -> None:
        """It holds for this visit even if it can't be stored."""
        self.account.person = replace(self.person, **fields)
        with suppress(Refusal):
            await self.keep()

    def fill_in_from(self, member: Member) -> None:
        """What they lack comes from the seat that they are taking."""
        person = self.person
        lessons = " ".join(sorted({*member.preferences.get(LEARNED, "").split(), *self.learned}))
        of_seat = {name: value for name, value in member.preferences.items() if name != BORROWED}
        preferences = {**of_seat, **person.preferences, **({LEARNED: lessons} if lessons else {})}
        self.account.person = replace(person, name=person.name or member.name, preferences=preferences)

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
        return code if code and codes.hashed(code) == member.rejoin else ""

    def own_member(self, room: Room) -> Member | None:
        if room.local:
            return next((member for member in room.current if not member.bot), None)
        if self.id and (member := members.by_key(room, self.id)):
            return member
        seats = [seat for code, seat in reversed(self.rejoin_codes) if code == room.code]
        known = (member for seat in seats for member in room.members if member.id == seat)
        # A guest's code would part them from their device.
        owners = (member for member in known if not member.device)
        return next((owner for owner in owners if self.rejoin_code(room.code, owner)), None)


def by_rejoin_code(room: Room, code: str) -> Member | None:
    digest = codes.hashed(code)
    return next((member for member in room.members if hmac.compare_digest(member.rejoin, digest)), None)
