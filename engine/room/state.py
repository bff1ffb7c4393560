"""Everything about a room."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from engine.actions import Answer, Event, Param, Prompt, Refusal, SeatId, Signal, Timer
from engine.bots import Cast
from engine.cards import Deck
from engine.game import Game, Option, Options
from engine.games import GAMES
from engine.room.memory import Drafts, Memory
from engine.room.roster import Knock, Member
from engine.room.settings import GAME, TONE
from engine.room.timers import Clocks
from engine.state import GameState


@dataclass(frozen=True, slots=True)
class World:
    """What a room can't know by itself."""

    now: float
    """In steady seconds, for durations."""
    date: float
    """In seconds since 1970, for what is stored or shown."""
    seed: int
    """Fresh and secret for each request."""
    decks: tuple[Deck, ...]
    cast: Cast


@dataclass(frozen=True)
class Match:
    name: str
    state: GameState
    awaited: tuple[SeatId, ...] = ()
    over: bool = False
    practice: bool = False
    drafts: Drafts = field(default_factory=dict)
    """Moves that are half made."""
    out_of_turn: dict[SeatId, tuple[str, ...]] = field(default_factory=dict)
    """Who has asked for a shared device out of turn, and the prompts that they had then."""

    @property
    def game(self) -> Game[Any, Any]:
        return GAMES[self.name]

    @cached_property
    def timer(self) -> Timer | None:
        """Cached, since each player's rights and clock ask for it several times after a move."""
        return self.game.timer(self.state)

    @cached_property
    def _prompts(self) -> dict[SeatId, tuple[Prompt, ...]]:
        return {}

    def prompts(self, seat: SeatId) -> tuple[Prompt, ...]:
        """Cached for each seat."""
        if seat not in self._prompts:
            self._prompts[seat] = self.game.prompts(self.state, seat)
        return self._prompts[seat]

    def awaiting(self, awaited: tuple[SeatId, ...]) -> "Match":
        match = replace(self, awaited=awaited)
        match._prompts.update(self._prompts)
        return match


@dataclass(frozen=True)
class Room:
    code: str
    visited: float
    """A date."""
    name: str = ""
    opener: str = ""
    """A mark of the address that opened it, for the limit on rooms."""
    language: str = "en"
    """The one in which adjectives are written, by people and bots."""
    local: bool = False
    """Everyone in it shares one terminal."""
    practice: bool = False
    """It was opened for a practice game, and has not gone on to another."""
    members: tuple[Member, ...] = ()
    """In seat order."""
    seats_made: int = 0
    games_started: int = 0
    host: SeatId = ""
    host_seen: float | None = None
    """The date on which the host was last connected."""
    host_back_by: float | None = None
    """Until when a host who has just dropped keeps the controls."""
    settings: dict[str, str] = field(default_factory=dict)
    decks: tuple[str, ...] | None = None
    """None is the built-in decks."""
    first: SeatId | None = None
    rotation: dict[str, SeatId] = field(default_factory=dict)
    """By game, who would have been next."""
    locked: bool = False
    guarded: bool = False
    """Someone has been kept out, so new people knock."""
    former_codes: tuple[str, ...] = ()
    """They lead here for its members, and for nobody else."""
    knocks: tuple[Knock, ...] = ()
    knocks_made: int = 0
    screens: tuple[str, ...] = ()
    """The passes of the shared screens that have been let in."""
    code_hidden_by: str = ""
    """Who keeps the way in off the shared screens: the host's seat, or a screen's pass."""
    paused: bool = False
    played: bool = False
    clocks: Clocks = field(default_factory=Clocks)
    match: Match | None = None
    memory: Memory = field(default_factory=Memory)
    events: tuple[Event, ...] = ()
    """Gathers during one request, and is empty between them."""

    def tell(self, code: str, **params: Param) -> "Room":
        return replace(self, events=(*self.events, Event(code, params)))

    def member(self, seat: SeatId) -> Member:
        for member in self.members:
            if member.id == seat:
                return member
        raise Refusal("no_such_player")

    def with_member(self, seat: SeatId, **changes: Any) -> "Room":
        members = (replace(member, **changes) if member.id == seat else member for member in self.members)
        return replace(self, members=tuple(members))

    def guests(self, owner: SeatId) -> tuple[SeatId, ...]:
        """Who sits at this member's device."""
        return tuple(member.id for member in self.members if member.device == owner and not member.gone)

    @property
    def current(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if not member.gone)

    @property
    def empty(self) -> bool:
        return not any(member.online for member in self.members)

    @property
    def lasting(self) -> bool:
        """It has been played in, holds something that people made, or a second person has joined it."""
        people = sum(not member.bot for member in self.members)
        return (
            self.played
            or bool(self.name or self.memory.own_cards or self.memory.vetoes or self.memory.daily.on)
            or bool(self.memory.webhook.address)
            or people > 1
        )

    @property
    def only_practice(self) -> bool:
        """Nothing in it is worth keeping once its player has gone."""
        return self.practice and not self.lasting

    @property
    def game(self) -> Game[Any, Any]:
        """The one being played, or else the one chosen."""
        return self.match.game if self.match else GAMES[GAME.among(self.settings, False)]

    @cached_property
    def playing(self) -> Match | None:
        return self.match if self.match and not self.match.over else None

    @property
    def seat_limits(self) -> tuple[int, int]:
        """The fewest and most seats of the game being played, or else of the next."""
        game = self.game
        return game.limits(self.playing.state) if self.playing else (game.min_seats, game.max_seats)

    @property
    def willing(self) -> tuple[Member, ...]:
        """Who wants a seat in the next game."""
        return tuple(member for member in self.current if not member.watching and not member.away)

    @property
    def next_players(self) -> tuple[Member, ...]:
        """Who would be dealt in now. Past the game's last seat, the rest watch."""
        willing = self.willing
        people_first = sorted(willing, key=lambda member: bool(member.bot))
        chosen = {member.id for member in people_first[: self.game.max_seats]}
        return tuple(member for member in willing if member.id in chosen)

    @property
    def options(self) -> Options:
        players = self.next_players
        bots = sum(bool(member.bot) for member in players)
        return Options(
            self.settings,
            one_table=self.local and len(players) - bots > 1,
            first=self._first([member.id for member in players]),
            players=len(players),
            bots=bots,
            gentle=self.setting(TONE) == "safe",
            language=self.language,
        )

    def _first(self, players: list[SeatId]) -> SeatId | None:
        """The host's choice, or else the rotation's, which passes over anyone who isn't playing."""
        if self.first in players:
            return self.first
        order = [member.id for member in self.members]
        due = self.rotation.get(self.game.name, "")
        if due not in order:
            return None
        at = order.index(due)
        return next((seat for seat in order[at:] + order[:at] if seat in players), None)

    def setting(self, option: Option) -> str:
        return option.among(self.settings, False)

    def seated(self, seat: SeatId) -> bool:
        """Whether they have, or are promised, a seat in the game being played."""
        return self.playing is not None and seat in self.playing.state.ring.seats

    @cached_property
    def too_few_players(self) -> bool:
        """Too few are present for play to go on. Bots don't play on by themselves either."""
        if self.playing is None:
            return False
        ring = self.playing.state.ring
        fewest, _ = self.seat_limits
        return len(ring.available) < fewest or not ring.people(ring.available)

    @property
    def seat_to_give_up(self) -> SeatId | None:
        """Away players keep their seats, but not if a game that is short of players has no other."""
        if self.playing is None or not self.too_few_players:
            return None
        ring, (_, most) = self.playing.state.ring, self.seat_limits
        absent = (seat for seat in ring.seats if seat in ring.away)
        return next(absent, None) if len(ring.seats) >= most else None

    @cached_property
    def stopped(self) -> bool:
        return self.paused or self.too_few_players or self.empty

    def apply_to_game(self, seat: SeatId | None, action: Answer | Signal) -> "Room":
        """Give the game being played, if there is one, an answer or a signal."""
        match = self.playing
        # One change may send several signals, and any of them can be the one that ends the game.
        if match is None or match.game.result(match.state) is not None:
            return self
        state, events = match.game.apply(match.state, seat, action)
        return replace(self, match=replace(match, state=state), events=(*self.events, *events))
