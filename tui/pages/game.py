"""What a game gives the interface, and what it is given."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from engine.actions import YES, Answer, Prompt, SeatId
from engine.room.history import Record
from engine.room.view import RoomView
from tui.languages.words import Words, everyone
from tui.model.flow import Flow
from tui.model.page import Act, Page, Picture

V = TypeVar("V")


@dataclass(frozen=True, slots=True)
class GameContext(Generic[V]):
    flow: Flow
    room: RoomView
    view: V

    @property
    def t(self) -> Words:
        return self.flow.t

    def mine(self, seat: SeatId) -> bool:
        """Round one terminal there is no "you"."""
        return seat == self.room.you and not self.room.one_table

    def prompt(self, *kinds: str) -> Prompt | None:
        if self.flow.update.curtain:
            return None
        return next((prompt for prompt in self.room.prompts if prompt.kind in kinds), None)

    def answer(self, prompt: Prompt, *values: str) -> Act:
        return partial(self.flow.link.send, Answer(prompt.id, values or (YES,)))

    def waiting(self) -> str:
        others = [seat for seat in self.room.awaited if seat != self.room.you or not self.room.prompts]
        if not others or self.room.one_table:
            return ""
        if len(others) > 2:
            return self.t("waiting_for_many", count=len(others))
        return self.t("waiting_for", who=everyone(others))

    def so_far(self, prompt: Prompt) -> list[str]:
        """The values already given for a prompt with several parts. Changing the list changes them."""
        key = f"{self.room.you}:{prompt.id}:{prompt.parts}"
        if key not in self.flow.parts:
            self.flow.parts = {key: list(prompt.defaults)}
        return self.flow.parts[key]

    def next_part(self, prompt: Prompt, value: str) -> Act:
        """Note one value, and send them all once it is the last."""
        values = self.so_far(prompt)
        if len(values) + 1 < len(prompt.parts):
            return partial(values.append, value)
        return self.answer(prompt, *values, value)

    def previous_part(self, prompt: Prompt) -> Act | None:
        values = self.so_far(prompt)
        return values.pop if values else None


@dataclass(frozen=True, slots=True)
class GamePages(Generic[V]):
    """Its words are in the catalogues, under the game's name."""

    page: Callable[[GameContext[V]], Page]
    """During the game. The room adds its own commands."""
    recap: Callable[[GameContext[V]], Page]
    summary: Callable[[GameContext[V]], list[str]]
    """The recap in a few lines, for the group's chat."""
    history: Callable[[Words, Record], Picture]
