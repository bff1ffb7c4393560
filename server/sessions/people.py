"""People and their devices. All the connections of one person share one Account."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from engine.actions import Refusal
from server.base.clock import Clock
from server.store.people import KnownDevice, Person, new_person_id
from server.store.store import Store
from server.store.transactions import Write
from server.store.writer import Writer

BORROWED = "borrowed"
"""A preference that marks the stand-in who is made for someone on a borrowed device."""


@dataclass(eq=False)
class Account:
    person: Person
    """As it is on the disk, or on its way there."""
    erased: bool = False

    @property
    def borrowed(self) -> bool:
        return BORROWED in self.person.preferences


class People:
    def __init__(self, store: Store, writer: Writer, clock: Clock) -> None:
        self._store = store
        self._writer = writer
        self._clock = clock
        self._by_id: WeakValueDictionary[str, Account] = WeakValueDictionary()
        self._by_device: WeakValueDictionary[str, Account] = WeakValueDictionary()

    def new(self, **fields: Any) -> Account:
        """Nothing is stored until they give a name or choose something, so passers-by leave no trace."""
        return self._shared(Person(new_person_id(), **fields))

    def _shared(self, person: Person) -> Account:
        return self._by_id.setdefault(person.id, Account(person))

    def by_id(self, person_id: str) -> Account | None:
        if account := self._by_id.get(person_id):
            return None if account.erased else account
        person = self._store.person(person_id)
        return self._shared(person) if person else None

    def of_device(self, key: str) -> Account:
        if (account := self._by_device.get(key)) is None:
            person = self._store.person_of(key)
            account = self._by_device[key] = self._shared(person) if person else self.new()
        return account

    def saving(self, account: Account, device: KnownDevice | None) -> Write:
        """For committing with something else. It writes nothing of what has been erased or signed out."""
        # A stand-in's name is its seat's, and must go when that is erased.
        name = "" if account.borrowed else account.person.name
        person = replace(account.person, name=name, visited=self._clock.date())
        devices = [device] if device and self._by_device.get(device.key) is account else []
        return (lambda: None) if account.erased else partial(self._store.save_person, person, *devices)

    async def change(self, account: Account, device: KnownDevice | None, **fields: Any) -> None:
        before = account.person
        account.person = changed = replace(before, **fields)
        try:
            await self._writer.commit(self.saving(account, device))
        except Refusal:
            if account.person is changed:
                account.person = before
            raise

    def assign(self, key: str, account: Account) -> None:
        """From now on this device is theirs. The next save stores that."""
        self._by_device[key] = account

    async def move(self, devices: Iterable[KnownDevice], account: Account) -> None:
        if account.erased:
            raise Refusal("wrong_rejoin_code")
        moved = [replace(device, person=account.person.id) for device in devices]
        await self._writer.commit(partial(self._store.save_person, account.person, *moved))
        if account.erased:
            raise Refusal("wrong_rejoin_code")
        for device in moved:
            self.assign(device.key, account)

    async def sign_out(self, key: str) -> None:
        # Ahead of the write, so that no connection of that device can store it again meanwhile.
        before, stranger = self.of_device(key), self.new()
        self.assign(key, stranger)
        try:
            await self._writer.commit(partial(self._store.delete_device, key))
        except Refusal:
            self.assign(key, before)
            raise

    async def erase(self, account: Account) -> None:
        account.erased = True
        try:
            await self._writer.commit(partial(self._store.delete_person, account.person.id))
        except Refusal:
            account.erased = False
            raise
        for key in [key for key, owner in self._by_device.items() if owner is account]:
            del self._by_device[key]
