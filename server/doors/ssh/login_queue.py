"""Taking turns to log in.

A browser that is refused tries again by itself, but `ssh` doesn't. So past the limits, a connection waits.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from server.base.clock import Alarm, Clock
from server.settings.config import Config

# A login takes a fraction of this, unless it is idle or its player is reading about the host key.
_SLOW_SECONDS = 5


@dataclass(frozen=True, slots=True, eq=False)
class Login:
    address: str
    start: Callable[[], None]
    drop: Callable[[str], None]
    """Is given the name of the limit."""


class LoginQueue:
    def __init__(self, config: Config, clock: Clock) -> None:
        self._config = config
        self._clock = clock
        self._waiting: dict[str, list[Login]] = {}
        """By address, and then in order of arrival."""
        self._started_at: dict[Login, float] = {}
        """The logins under way, the oldest first."""
        self._alarm: Alarm | None = None

    def join(self, login: Login) -> None:
        """It is started or dropped, at once or later."""
        if len(self._waiting.get(login.address, ())) >= self._config.max_per_address:
            login.drop("max_logging_in_per_address")
            return
        self._waiting.setdefault(login.address, []).append(login)
        self._give_turns()
        if sum(map(len, self._waiting.values())) > self._config.max_connections:
            # From the longest line, so that a few addresses can't take every place in the queue.
            self._drop(max(self._waiting.values(), key=len)[-1])

    def leave(self, login: Login) -> None:
        """When it has logged in or gone."""
        if login in self._started_at or login in self._waiting.get(login.address, ()):
            self._remove(login)
            self._give_turns()

    def _give_turns(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        while login := self._next():
            if len(self._started_at) >= self._config.max_logging_in:
                # The slowest makes way, so that idle sockets can't keep players out.
                slowest, started_at = next(iter(self._started_at.items()))
                if (left := started_at + _SLOW_SECONDS - self._clock.now()) > 0:
                    self._alarm = self._clock.call_later(left, self._give_turns)
                    return
                self._drop(slowest)
            else:
                self._remove(login)
                self._started_at[login] = self._clock.now()
                login.start()

    def _next(self) -> Login | None:
        """The first in line from the address that has the fewest logins under way, if it may have more."""
        under_way = Counter(login.address for login in self._started_at)
        address = min(self._waiting, key=under_way.__getitem__, default=None)
        if address is None or under_way[address] >= self._config.max_logging_in_per_address:
            return None
        return self._waiting[address][0]

    def _drop(self, login: Login) -> None:
        self._remove(login)
        login.drop("max_logging_in")

    def _remove(self, login: Login) -> None:
        if self._started_at.pop(login, None) is None:
            line = self._waiting[login.address]
            line.remove(login)
            if not line:
                del self._waiting[login.address]
