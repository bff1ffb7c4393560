"""The interface that every game implements."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from engine.actions import Answer, Event, Prompt, Refusal, SeatId, Signal, Timer, checked_text
from engine.bots import BotMove, Mind
from engine.cards import MAX_CHOICE, Card, Kind
from engine.ring import Ring
from engine.state import GameState, Pack
from engine.text import fold

S = TypeVar("S", bound=GameState)
V = TypeVar("V")

PILE_SIZE = 150
"""More cards of one kind than most games draw, and few enough to store with each game."""


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    values: tuple[str, ...]
    default: str
    one_table_default: str | None = None

    def among(self, chosen: Mapping[str, str], one_table: bool) -> str:
        value = chosen.get(self.name, "")
        if value in self.values:
            return value
        return self.one_table_default if one_table and self.one_table_default else self.default


@dataclass(frozen=True, slots=True)
class Options:
    chosen: Mapping[str, str] = field(default_factory=dict)
    one_table: bool = False
    first: SeatId | None = None
    """None draws the first player at random."""
    players: int = 0
    """How many are dealt in, bots included. Zero where that isn't known."""
    bots: int = 0
    gentle: bool = False
    practice: bool = False
    language: str = "en"

    def __getitem__(self, option: Option) -> str:
        return option.among(self.chosen, self.one_table)


@dataclass(frozen=True, slots=True)
class CardForm:
    """What a player may write on one kind of card, besides its text."""

    min_choices: int = 0
    max_choices: int = 0
    may_be_adjective: bool = False
    refusal: str = "not_a_choice"
    """For too few choices, too many, or two alike."""

    def checked_choices(self, typed: tuple[str, ...], *, finished: bool) -> tuple[str, ...]:
        choices = tuple(checked_text(choice, MAX_CHOICE) for choice in typed)
        fewest = self.min_choices if finished else 0
        if not fewest <= len(choices) <= self.max_choices or len(set(map(fold, choices))) < len(choices):
            raise Refusal(self.refusal)
        return choices


@dataclass(frozen=True, slots=True)
class Reading:
    """How often one player guessed another."""

    reader: SeatId
    subject: SeatId
    right: int
    asked: int


def add_readings(*readings: Reading) -> tuple[Reading, ...]:
    totals: dict[tuple[SeatId, SeatId], Reading] = {}
    for reading in readings:
        pair = (reading.reader, reading.subject)
        so_far = totals.get(pair, Reading(*pair, right=0, asked=0))
        totals[pair] = Reading(*pair, so_far.right + reading.right, so_far.asked + reading.asked)
    return tuple(totals.values())


@dataclass(frozen=True, slots=True)
class Result:
    """All that a room keeps of a game: tallies, never an answer."""

    complete: bool
    track: str
    """Results on one track can be compared."""
    length: int
    """In the game's own unit: rounds or questions."""
    score: int | None = None
    winners: tuple[SeatId, ...] = ()
    readings: tuple[Reading, ...] = ()
    next_first: SeatId | None = None


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S, V]):
    """A game is a set of pure functions over its frozen state. A seat of None is a spectator."""

    name: str
    min_seats: int
    max_seats: int
    options: tuple[Option, ...]
    state_type: type[S]
    needs: Callable[[Options], Mapping[Kind, int]]
    """The fewest cards of each kind that it can be played with, table cards not counted."""
    setup: Callable[[Ring, Options, Pack, int], S]
    play: Callable[[S, SeatId, Prompt, tuple[str, ...]], S]
    """Takes an answer that has been checked against its prompt."""
    timeout: Callable[[S], S]
    settle: Callable[[S], S]
    """Moves on from any phase that waits for nobody. It runs after every action."""
    end: Callable[[S], S]
    view: Callable[[S, SeatId | None], V]
    prompts: Callable[[S, SeatId], tuple[Prompt, ...]]
    may_speak: Callable[[S, SeatId | None], bool]
    may_steer: Callable[[S, SeatId], bool]
    """Whether this seat may use host controls and the clock."""
    timer: Callable[[S], Timer | None]
    result: Callable[[S], Result | None]
    think: Callable[[V, tuple[Prompt, ...], Mind], BotMove | None]
    own_prompts: tuple[str, ...]
    """The kinds of prompt whose answer the other players go on to guess from, or at."""
    minutes: Callable[[Options], float]
    """How long a game usually takes."""
    newcomer_plays: Callable[[S], bool]
    """Whether someone who took a seat now would still be dealt in."""
    lesson_name: Callable[[S], str]
    """The game's name, or a longer one for a variant that has to be taught separately."""
    fewest_to_go_on: Mapping[Kind, int]
    """The cards of each kind that a game under way can't do without, table cards not counted."""
    suits: Callable[[Card, Options], bool] = lambda card, options: True
    """Whether a card belongs in the piles of such a game."""
    suits_bots: Callable[[Card], bool] = lambda card: card.readable
    pile_size: Callable[[Options], int] = lambda options: PILE_SIZE
    seat_limits: Callable[[S], tuple[int, int]] | None = None
    """The fewest and most seats of a game under way, where those depend on how it began."""
    personalise: Callable[[V, S, SeatId], V] | None = None
    """Makes a seat's view out of the spectators', which is then worked out once for the whole table."""
    card_forms: Mapping[Kind, CardForm] = field(default_factory=dict)
    styles: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For "work" and "quick", the values that they give to options."""
    practice_options: Mapping[str, str] = field(default_factory=dict)
    practice_bots: int = 3

    def limits(self, state: S) -> tuple[int, int]:
        return self.seat_limits(state) if self.seat_limits else (self.min_seats, self.max_seats)

    def apply(self, state: S, seat: SeatId | None, action: Answer | Signal) -> tuple[S, tuple[Event, ...]]:
        """The next state and what happened, or a Refusal."""
        if self.result(state) is not None:
            raise Refusal("game_over")
        if action is Signal.TIMEOUT:
            state = self.timeout(state)
        elif action is Signal.LAST_CALL:
            state = replace(state, last_call=True)
        elif action is Signal.END:
            state = self.end(state)
        elif seat is None:
            raise Refusal("not_playing")
        elif isinstance(action, Signal):
            state = self._presence(state, seat, action)
        else:
            prompt = next((asked for asked in self.prompts(state, seat) if asked.id == action.prompt), None)
            if prompt is None:
                raise Refusal("too_late")
            state = self.play(state, seat, prompt, prompt.accept(action.values))
        state = self.settle(state)
        return (replace(state, events=()) if state.events else state), state.events

    def leave_out(self, state: S, card_ids: Iterable[str]) -> S:
        """From the next turn or round on, these cards and no others stay in their piles."""
        cards = state.pack.cards
        out = {card_id for card_id in card_ids if card_id in cards}
        for kind in {cards[card_id].kind for card_id in out.difference(state.to_leave_out)}:
            left = sum(one.kind == kind and not one.player and one.id not in out for one in cards.values())
            if left < self.fewest_to_go_on[kind]:
                raise Refusal("too_few_cards_left")
        return replace(state, to_leave_out=tuple(sorted(out)))

    def _presence(self, state: S, seat: SeatId, signal: Signal) -> S:
        ring = state.ring.told(seat, signal)
        _, most = self.limits(state)
        if len(ring.seats) > most:
            raise Refusal("no_seat_free", seats=most)
        return replace(state, ring=ring)


def first_player(ring: Ring, options: Options, state: GameState) -> SeatId:
    if options.first is not None and options.first in ring.present:
        return options.first
    return state.chance("first").choice(ring.present)
