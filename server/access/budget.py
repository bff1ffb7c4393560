"""Budgets that refill with time."""

from dataclasses import dataclass

_MAX_TRACKED = 10_000
# A quarter of a minute's allowance can be used at once.
_BURSTS_A_MINUTE = 4


@dataclass(slots=True)
class Budget:
    """Up to `size` can be spent at once, and all of it is back after `seconds`."""

    size: float
    seconds: float
    _spent: float = 0
    _at: float = 0

    def left(self, now: float) -> int:
        self._spent = max(0, self._spent - (now - self._at) * self.size / self.seconds)
        self._at = now
        return int(self.size - self._spent)

    def take(self, now: float, wanted: int = 1) -> int:
        """As much of what is wanted as there is."""
        taken = min(wanted, self.left(now))
        self._spent += taken
        return taken


def per_minute(allowance: int) -> Budget:
    size = max(1, allowance // _BURSTS_A_MINUTE)
    return Budget(size, 60 * size / allowance)


class Budgets:
    """One budget for each address. Past a limit, the address seen longest ago is forgotten."""

    def __init__(self, size: float, seconds: float) -> None:
        self._size = size
        self._seconds = seconds
        self._budgets: dict[str, Budget] = {}

    def of(self, address: str) -> Budget:
        budget = self._budgets.pop(address, None) or Budget(self._size, self._seconds)
        self._budgets[address] = budget
        if len(self._budgets) > _MAX_TRACKED:
            del self._budgets[next(iter(self._budgets))]
        return budget
