"""The name and preferences that go with a key."""

from functools import partial

from server.base.clock import Clock
from server.store.reader import Profile
from server.store.store import Store
from server.store.transactions import Write
from server.store.writer import Writer

_MAX_PASSING = 2000


class Profiles:
    """A profile is stored once its owner enters a room. Until then it is only in memory, so that passers-by
    leave nothing on the disk."""

    def __init__(self, store: Store, writer: Writer, clock: Clock) -> None:
        self._store = store
        self._writer = writer
        self._clock = clock
        self._passing: dict[str, Profile] = {}
        self._writing: dict[str, list[Profile | None]] = {}
        """What is on its way to the disk, oldest first. Another connection must build on that."""

    def get(self, key: str) -> Profile | None:
        if key in self._writing:
            return self._writing[key][-1]
        return self._passing.get(key) or self._store.profile(key)

    async def put(self, key: str, profile: Profile, *, keep: bool) -> None:
        if keep or (self._writing[key][-1] if key in self._writing else self._store.profile(key)):
            await self._write(key, profile)
            return
        self._passing[key] = profile
        if len(self._passing) > _MAX_PASSING:
            del self._passing[next(iter(self._passing))]

    def saving(self, key: str, profile: Profile) -> Write:
        self._passing.pop(key, None)
        return partial(self._store.save_profile, key, profile, self._clock.date())

    async def erase(self, key: str) -> None:
        await self._write(key, None)

    async def _write(self, key: str, profile: Profile | None) -> None:
        store, waiting = self._store, self._writing.setdefault(key, [])
        waiting.append(profile)
        try:
            if profile:
                await self._writer.commit(partial(store.save_profile, key, profile, self._clock.date()))
            else:
                await self._writer.commit(partial(store.delete_profile, key))
            self._passing.pop(key, None)
        finally:
            del waiting[0]
            if not waiting:
                del self._writing[key]
