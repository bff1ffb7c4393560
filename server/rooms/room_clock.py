"""A room's own time, which stands still while the disk keeps its players from moving."""

from server.base.clock import Clock

_SLOW_SAVE = 1


class RoomClock:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lost = 0.0
        self._stands_at: float | None = None

    @property
    def standing(self) -> bool:
        return self._stands_at is not None

    def now(self) -> float:
        return self._clock.now() - self._lost if self._stands_at is None else self._stands_at

    def save_failed(self, began: float) -> None:
        self._stands_at = began

    def saved(self, began: float) -> None:
        took = self._clock.now() - self._lost - began
        if self.standing or took > _SLOW_SAVE:
            self._lost += took
        self._stands_at = None
