"""The name and preferences that go with a key."""

from server.hub.clock import Clock
from server.store.store import Profile, Store

_MAX_PASSING = 2000


class Profiles:
    """A profile is stored once its owner enters a room. Until then it is only in memory, so that passers-by
    leave nothing on the disk."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._passing: dict[str, Profile] = {}

    def get(self, key: str) -> Profile | None:
        return self._passing.get(key) or self._store.profile(key)

    def put(self, key: str, profile: Profile, *, keep: bool) -> None:
        if keep or self._store.profile(key):
            self._store.save_profile(key, profile, self._clock.now())
            self._passing.pop(key, None)
            return
        self._passing[key] = profile
        if len(self._passing) > _MAX_PASSING:
            del self._passing[next(iter(self._passing))]

    def erase(self, key: str) -> None:
        self._store.delete_profile(key)
        self._passing.pop(key, None)
