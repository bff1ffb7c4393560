"""The counts by address: visits, logins under way, players, wrong guesses and reports."""

from collections import Counter
from collections.abc import Callable, Hashable

from engine.actions import Refusal
from server.access.addresses import site_of
from server.access.budget import Budget, Budgets
from server.base.clock import Clock
from server.base.log import log
from server.settings.config import Config

# An address gets this many visits for each player that it may have, and at least enough for a table
# whose connections keep dropping.
_VISITS_A_MINUTE, _LEAST_VISITS_A_MINUTE = 6, 60
_GUESS_SECONDS = 600
_REPORTS_A_DAY = 50
# An IPv6 /48 holds 256 addresses, but gets only as many guesses as this many would.
_GUESS_ALLOWANCES_A_SITE = 4
_REASONS = {
    "max_connections": "closed.server_full",
    "max_per_address": "closed.address_full",
    "stopping": "closed.shutdown",
}


class TurnedAway(Exception):
    def __init__(self, limit: str) -> None:
        super().__init__(limit)
        self.code = _REASONS[limit]
        """The key of what to tell them, in the catalogues."""


class Gate:
    def __init__(self, config: Config, clock: Clock) -> None:
        self._config = config
        self._clock = clock
        self._logging_in: dict[Hashable, tuple[str, Callable[[], None]]] = {}
        self._playing: Counter[str] = Counter()
        self._visits = Budgets(max(_LEAST_VISITS_A_MINUTE, _VISITS_A_MINUTE * config.max_per_address), 60)
        self._guesses = Budgets(config.max_wrong_guesses, _GUESS_SECONDS)
        self._site_guesses = Budgets(_GUESS_ALLOWANCES_A_SITE * config.max_wrong_guesses, _GUESS_SECONDS)
        self._reports = Budgets(_REPORTS_A_DAY, 86_400)
        self.relayed: dict[tuple[str, int], str] = {}
        """For each local socket that carries an SSH visitor from a relay, the address that they came from."""
        self.stopping = False

    def may_visit(self, address: str) -> bool:
        """Each connection and each further session costs the processor, however briefly it stays."""
        return bool(self._visits.of(address).take(self._clock.now()))

    def may_report(self, address: str) -> bool:
        """Each person has a smaller limit of their own, but a new key or cookie makes a new person."""
        return bool(self._reports.of(address).take(self._clock.now()))

    def start_login(self, connection: Hashable, address: str, make_way: Callable[[], None]) -> bool:
        """For browsers. With too many logging in, the slowest makes way, so idle sockets keep nobody out."""
        neighbours = sum(other == address for other, _ in self._logging_in.values())
        if neighbours >= self._config.max_logging_in_per_address:
            return False
        if len(self._logging_in) >= self._config.max_logging_in:
            slowest, drop = self._logging_in.pop(next(iter(self._logging_in)))
            log.info("connection dropped address=%s limit=max_logging_in", slowest)
            drop()
        self._logging_in[connection] = (address, make_way)
        return True

    def end_login(self, connection: Hashable) -> None:
        self._logging_in.pop(connection, None)

    def start_playing(self, address: str) -> None:
        if limit := self._limit_reached(address):
            log.info("connection refused address=%s limit=%s", address, limit)
            raise TurnedAway(limit)
        self._playing[address] += 1

    def _limit_reached(self, address: str) -> str | None:
        if self.stopping:
            return "stopping"
        if self._playing.total() >= self._config.max_connections:
            return "max_connections"
        return "max_per_address" if self._playing[address] >= self._config.max_per_address else None

    def stop_playing(self, address: str) -> None:
        self._playing[address] -= 1
        if not self._playing[address]:
            del self._playing[address]

    def check_may_guess(self, address: str) -> None:
        if not all(budget.left(self._clock.now()) for budget in self._guess_budgets(address)):
            raise Refusal("too_many_guesses")

    def count_guess(self, address: str) -> None:
        for budget in self._guess_budgets(address):
            budget.take(self._clock.now())

    def _guess_budgets(self, address: str) -> list[Budget]:
        own, site = self._guesses.of(address), site_of(address)
        return [own, self._site_guesses.of(site)] if site else [own]

    def wrong_guess(self, address: str, refusal: str) -> Refusal:
        self.count_guess(address)
        log.info("%s address=%s", refusal.replace("_", " "), address)
        return Refusal(refusal)
