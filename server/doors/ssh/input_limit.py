"""The budget for what a player types, in either mode."""

from server.access.budget import Budget

PAUSE_SECONDS = 1.0
TYPED_BYTES = 64
"""More than this at once was not typed."""
_REFILL_SECONDS = 10


class InputRateLimit:
    """Input is taken whole or not at all, since scraps of a flood would be played as moves."""

    def __init__(self, max_bytes: int) -> None:
        self._budget = Budget(max_bytes, _REFILL_SECONDS)
        self._flooded_at: float | None = None

    @property
    def flooded(self) -> bool:
        return self._flooded_at is not None

    def admits(self, size: int, now: float) -> bool:
        if self._flooded_at is not None:
            typed = size <= TYPED_BYTES
            # A slow line can stall in the middle of a paste, so only typing ends a flood early.
            if now - self._flooded_at < (PAUSE_SECONDS if typed else _REFILL_SECONDS):
                self._flooded_at = self._flooded_at if typed else now
                return False
        self._flooded_at = now if self._budget.take(now, size) < size else None
        return self._flooded_at is None
