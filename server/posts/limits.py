"""How much may be posted by hand. The daily card has a limit of its own, on how often it turns."""

from collections.abc import Sequence

from engine.actions import Refusal
from server.access.budget import Budgets
from server.base.clock import Clock

ROOM_POSTS_AN_HOUR = 10
VISITOR_POSTS_AN_HOUR = 30
_HOUR, _MINUTE = 3600, 60


class Limits:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._rooms = Budgets(ROOM_POSTS_AN_HOUR, _HOUR)
        # Or one person could open many rooms, and have a service shut this server out.
        self._visitors = Budgets(VISITOR_POSTS_AN_HOUR, _HOUR)
        self._repeats = Budgets(1, _MINUTE)

    def spend(self, code: str, visitor_address: str) -> None:
        now, budgets = self._clock.now(), (self._rooms.of(code), self._visitors.of(visitor_address))
        if not all(budget.left(now) for budget in budgets):
            raise Refusal("posts.too_many")
        for budget in budgets:
            budget.take(now)

    def check_new(self, code: str, lines: Sequence[str]) -> None:
        """A double tap, or two people with the same idea, make one post."""
        if not self._repeats.of(_mark(code, lines)).left(self._clock.now()):
            raise Refusal("posts.repeated")

    def note(self, code: str, lines: Sequence[str]) -> None:
        self._repeats.of(_mark(code, lines)).take(self._clock.now())


def _mark(code: str, lines: Sequence[str]) -> str:
    return str(hash((code, *lines)))
