"""What a game gives the interface, and what it is given."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from engine.actions import YES, Answer, Prompt, SeatId, Who
from engine.cards import Card
from engine.room.history import Record
from engine.room.view import RoomView
from tui.languages.words import Words
from tui.model.figures import Figure, Rank
from tui.model.flow import Flow
from tui.model.link import Link
from tui.model.page import Act, Choice, Page
from tui.model.people import Mark, Seat
from tui.model.presenter import RoomPresenter, cached_per_room
from tui.pages.seats import seats

V = TypeVar("V")

_NAMED_WHILE_WAITING = 3


class GameContext(Generic[V]):
    __slots__ = ("flow", "presenter", "room", "view", "words")

    def __init__(self, flow: Flow, room: RoomView, view: V) -> None:
        self.flow, self.room, self.view = flow, room, view
        self.words, self.presenter = flow.words, flow.presenter

    def mine(self, seat: SeatId) -> bool:
        """On a shared device there is no "you"."""
        return seat == self.room.you and not self.flow.update.shared_device

    def addressed(self, text: str) -> str:
        """On a shared device, a question says whom it is for."""
        if not self.flow.update.shared_device:
            return text
        return self.words("labelled", label=self.words.name(self.room.you), value=text)

    def seats(self, marks: Mapping[SeatId, Mark]) -> list[Seat]:
        return seats(self.flow, self.room, marks)

    def credit(self, card: Card) -> str:
        return credit(self.words, self.room.card_authors, card)

    def prompt(self, *kinds: str) -> Prompt | None:
        for prompt in self.room.prompts:
            if prompt.kind in kinds and not self.flow.update.curtain:
                return prompt
        return None

    def answer(self, prompt: Prompt, *values: str) -> Act:
        return partial(_send, self.flow.link, self.room.you, prompt.id, values or (YES,))

    def waiting(self) -> str:
        room = self.room
        if room.one_table:
            return ""
        counted_in = room.you in room.awaited and self.mine(room.you)
        others = [seat for seat in room.awaited if not (counted_in and seat == room.you)]
        if len(room.awaited) > _NAMED_WHILE_WAITING:
            return self.words("waiting.you_and_many" if counted_in else "waiting.many", count=len(others))
        return _waiting_for(self.presenter, others, counted_in) if others else ""

    def so_far(self, prompt: Prompt) -> list[str]:
        """The values already given for a prompt with several parts. Changing the list changes them."""
        key, parts = self._draft_key(prompt), self.flow.parts
        if key not in parts:
            # Others at the same device keep theirs.
            for old in [old for old in parts if old.startswith(f"{self.room.you}:")]:
                del parts[old]
            parts[key] = list(prompt.defaults)
        return parts[key]

    def _draft_key(self, prompt: Prompt) -> str:
        return f"{self.room.you}:{prompt.id}:{prompt.parts}"

    def earlier(self, prompt: Prompt) -> str | None:
        """What was given for the part now being asked, before the player went back a step."""
        at = len(self.so_far(prompt))
        given = self.flow.parts.get(f"{self._draft_key(prompt)}:{at}")
        return given[0] if given else None

    def next_part(self, prompt: Prompt, value: str) -> Act:
        """Note one value, and send them all once it is the last."""
        values = self.so_far(prompt)
        if len(values) + 1 < len(prompt.parts):
            return partial(values.append, value)
        return self.answer(prompt, *values, value)

    def previous_part(self, prompt: Prompt) -> Act | None:
        values, key, flow = self.so_far(prompt), self._draft_key(prompt), self.flow

        def go_back() -> None:
            value = values.pop()
            flow.parts[f"{key}:{len(values)}"] = [value]

        return go_back if values else None

    def keep_earlier(self, prompt: Prompt, value: str, label: str) -> Choice:
        return Choice("keep", self.words("game.keep", answer=label), self.next_part(prompt, value))

    def wait(self) -> list[Choice]:
        """The way to get more time, in a pause that would end by itself."""
        prompt = self.prompt("wait")
        return [Choice("wait", self.words("game.wait"), self.answer(prompt), main=True)] if prompt else []


def _send(link: Link, seat: SeatId, prompt: str, values: tuple[str, ...]) -> Awaitable[None]:
    return link.send(Answer(prompt, values), seat)


@cached_per_room
def _waiting_for(presenter: RoomPresenter, others: Sequence[SeatId], and_you: bool) -> str:
    words = presenter.words
    return words(
        "waiting.for", who=words.listed([*[words("waiting.you")] * and_you, *map(words.name, others)])
    )


def credit(words: Words, authors: Mapping[str, SeatId], card: Card) -> str:
    """Who wrote it, if it is one of the room's own."""
    author = authors.get(card.id)
    return words("cards.credit", who=Who(author)) if author else ""


def ranks(words: Words, titles: str, lowest_scores: Iterable[int]) -> tuple[Rank, ...]:
    """In a very short game two ranks can start at one score, which earns the higher."""
    by_score = {
        low: Rank(low, words(f"{titles}.{rank}").rstrip(".")) for rank, low in enumerate(lowest_scores)
    }
    return tuple(by_score.values())


def best_note(words: Words, record: Record | None, track: str, *, counted: bool) -> str:
    """The room's best on this track. A game that has been `counted` is the latest of its scores."""
    if record is None or track not in record.best:
        return ""
    *before, latest = record.scores[track]
    if counted and before and max(before) < latest == record.best[track]:
        return words("game.new_best", best=max(before))
    return words("over.room_best", best=record.best[track])


def context_of(flow: Flow, view_type: type[V]) -> GameContext[V] | None:
    """For a dialog, which lapses with its game."""
    room = flow.update.room
    return GameContext(flow, room, room.game) if room and isinstance(room.game, view_type) else None


@dataclass(frozen=True, slots=True, kw_only=True)
class GamePages(Generic[V]):
    """Its words are in the catalogues, under the game's name."""

    icon: str
    page: Callable[[GameContext[V]], Page]
    """During the game. The room adds its own commands."""
    recap: Callable[[GameContext[V]], Page]
    summary: Callable[[GameContext[V]], list[str]]
    """The recap in a few lines, for the group's chat."""
    award_icons: Mapping[str, str]
    history: Callable[[RoomPresenter, Record], tuple[tuple[str, ...], list[Figure]]]
    cards_on_table: Callable[[V], tuple[Card, ...]]
    """Those that this view shows now."""
    lesson_name: Callable[[RoomView], str]
    """As the game's own `lesson_name`, but in the lobby too."""
    lesson_icons: tuple[str, str, str]
    lesson_step: Callable[[GameContext[V]], int | None]
    """The step that the table is at, for as long as a newcomer needs telling."""
    shown_at_table: tuple[str, ...]
    """The game's events that its pages show, and that the chat so leaves out."""
    outlook: Callable[[Words, RoomView], str] = lambda words, room: ""
    """What the lobby should say of a game with these players."""
    idle_settings: Callable[[RoomView], tuple[str, ...]] = lambda room: ()
    """Those that make no difference with these players."""
    has_adjectives: bool = False

    def lesson(self, room: RoomView) -> str:
        """The catalogue's table with the three steps."""
        return f"{self.lesson_name(room)}.lesson"


def chosen(room: RoomView, setting: str) -> str:
    """A setting's value in the lobby."""
    return next((value for option, value in room.settings if option.name == setting), "")
