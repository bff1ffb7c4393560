"""What a player has chosen or typed but not yet sent. The room keeps a copy, which outlasts a reload."""

from contextlib import suppress

from engine.actions import Refusal, SeatId
from tui.model.link import Link, Update

Parts = dict[str, list[str]]


class Drafts:
    """Each key starts with its seat's id and a colon."""

    def __init__(self, link: Link) -> None:
        self.moves: Parts = {}
        """The values so far for a prompt that takes several."""
        self.cards: Parts = {}
        self._link = link
        self._place: tuple[str, str, list[SeatId]] = "", "", []

    def follow(self, update: Update) -> None:
        """Loads the room's copy on coming to another room, game or set of seats."""
        room = update.room
        game = room.game_id if room and room.stage == "playing" else ""
        place = room.code if room else "", game, [held.seat for held in update.held]
        if place != self._place:
            self._place = place
            self.moves, self.cards = self._link.drafts() if update.held else ({}, {})

    def copy(self) -> tuple[Parts, Parts]:
        return _copied(self.moves), _copied(self.cards)

    async def save_changes(self, before: tuple[Parts, Parts]) -> None:
        """If the room can't keep them, they still hold on this screen."""
        for old, new, of_game in zip(before, self.copy(), (True, False), strict=True):
            for seat in self._place[2] if old != new else ():
                if _of(seat, old) != _of(seat, new):
                    with suppress(Refusal):
                        await self._link.keep_drafts(seat, _of(seat, new), of_game=of_game)


def _copied(parts: Parts) -> Parts:
    return {key: list(values) for key, values in parts.items()}


def _of(seat: SeatId, parts: Parts) -> Parts:
    return {key: values for key, values in parts.items() if key.startswith(f"{seat}:")}
