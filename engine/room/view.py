"""What one member may know of a room and its game. Each field is filled on purpose."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.actions import Prompt, SeatId, TimerKind
from engine.bots import Personality
from engine.cards import Kind, Text
from engine.game import Option
from engine.room import clocks, hosting, own_cards, piles, rights, roles
from engine.room.commands import Verb
from engine.room.history import Record
from engine.room.settings import STOP_AFTER
from engine.room.state import Member, OwnCard, Room, World

RoomStage = Literal["lobby", "playing", "over"]


@dataclass(frozen=True, slots=True)
class MemberView:
    id: SeatId
    name: str
    bot: Personality | None
    role: Literal["player", "next", "spectator"]
    """A late arrival who has taken a seat is next, until the round or turn ends."""
    online: bool
    away: bool
    removable: bool
    device: SeatId
    """For a guest, the member at whose device they sit."""


@dataclass(frozen=True, slots=True)
class DeckView:
    id: str
    name: Text
    counts: dict[Kind, int]
    chosen: bool


@dataclass(frozen=True, slots=True)
class RoomView:
    code: str
    you: SeatId
    """Empty in the public view."""
    local: bool
    stage: RoomStage
    game_name: str
    min_seats: int
    members: tuple[MemberView, ...]
    names: dict[SeatId, str]
    """Those who have left too, since history and a game under way still mention them."""
    host: SeatId
    controller: SeatId
    may: frozenset[Verb]
    may_speak: bool
    locked: bool
    paused: bool
    too_few_players: bool
    settings: tuple[tuple[Option, str], ...]
    first: SeatId | None
    decks: tuple[DeckView, ...]
    own_cards: tuple[OwnCard, ...]
    own_card_count: int
    history: dict[str, Record]
    timer: TimerKind | None
    seconds_left: float | None
    awaited: tuple[SeatId, ...]
    one_table: bool
    game: object
    """The view of the game named by `game_name`, or None in the lobby."""
    prompts: tuple[Prompt, ...]
    game_id: str
    """Tells one game from the next. Empty in the lobby, and for a game from the first release."""
    practice: bool
    language: str
    max_seats: int
    seat_free: bool
    left_out: tuple[SeatId, ...]
    """Between games, who wants to play but would find no seat."""
    minutes: int
    """In the lobby, about how long the game would take."""
    icebreaker: bool
    last_call: bool
    kept_out: tuple[SeatId, ...]
    """For whoever may let them in again."""
    card_authors: dict[str, SeatId]
    """By card id, who wrote each of the room's cards that this game has shown."""

    def member(self, seat: SeatId) -> MemberView | None:
        return next((member for member in self.members if member.id == seat), None)


class Views:
    """Everyone's views of a room as it stands. What they share is worked out once."""

    def __init__(self, room: Room, world: World) -> None:
        self.room = room
        self._now = world.now
        self._public = _public(room, world)
        self._removable = tuple(replace(member, removable=True) for member in self._public.members)

    def of(self, seat: SeatId | None, now: float | None = None, *, as_spectator: bool = False) -> RoomView:
        """A shared device asks for the spectators' game with this seat's prompts, until a secret is due."""
        room, public = self.room, self._public
        now = self._now if now is None else now
        seconds_left = clocks.seconds_left(room, now) if public.timer else None
        if seat is None:
            return replace(public, seconds_left=seconds_left)
        asker = rights.Asker(room, public.controller if room.local else seat, now, public.controller)
        protected = roles.protected(room, asker.seat)
        members = zip(public.members, self._removable, strict=True)
        lobby = public.stage == "lobby"
        return replace(
            public,
            you=seat,
            members=tuple(fixed if fixed.id in protected else removable for fixed, removable in members),
            may=asker.allowed,
            may_speak=roles.may_speak(room, seat),
            own_cards=own_cards.readable(room, seat, asker.steers) if lobby else (),
            kept_out=hosting.kept_out(room) if asker.steers else (),
            seconds_left=seconds_left,
            game=public.game if as_spectator else self._game(seat),
            prompts=self._prompts(seat),
        )

    def _plays(self, seat: SeatId) -> bool:
        match = self.room.match
        return match is not None and seat in match.state.ring.seats and seat not in match.state.ring.waiting

    def _game(self, seat: SeatId) -> object:
        match = self.room.match
        if match is None or not self._plays(seat):
            return self._public.game
        if match.game.personalise:
            return match.game.personalise(self._public.game, match.state, seat)
        return match.game.view(match.state, seat)

    def _prompts(self, seat: SeatId) -> tuple[Prompt, ...]:
        match = self.room.match
        if match is None or not self._plays(seat) or self.room.stopped:
            return ()
        return match.game.prompts(match.state, seat)


def view(room: Room, seat: SeatId | None, world: World, *, as_spectator: bool = False) -> RoomView:
    """One member's view, or with no seat the public one, for a shared screen."""
    return Views(room, world).of(seat, as_spectator=as_spectator)


def _public(room: Room, world: World) -> RoomView:
    match = room.match
    options = None if match else room.options
    next_players = () if room.playing else tuple(member.id for member in room.next_players)
    players = match.state.ring.seats if match else next_players
    ordered = sorted(room.current, key=lambda member: member.id not in players)
    unseated = () if room.playing else (member.id for member in room.willing if member.id not in next_players)
    # A card outlasts its author's place in the room's memory.
    forgotten = {own.author: "" for own in room.memory.own_cards}
    fewest, most = room.seat_limits
    timer = clocks.timer(room)
    return RoomView(
        code=room.code,
        you="",
        local=room.local,
        stage="playing" if room.playing else "over" if match else "lobby",
        game_name=room.game.name,
        min_seats=fewest,
        members=tuple(_member(room, member, member.id in players, world) for member in ordered),
        names=forgotten | {member.id: member.name for member in room.members},
        host=room.host,
        controller=roles.controller(room),
        may=frozenset(),
        may_speak=False,
        locked=room.locked,
        paused=room.paused,
        too_few_players=room.too_few_players,
        settings=tuple(
            (option, options[option] if options else room.setting(option))
            for option in hosting.settings_of(room)
        ),
        first=options.first if options else None,
        decks=() if match else _decks(room, world),
        own_cards=(),
        own_card_count=len(room.memory.own_cards),
        history=room.memory.history,
        timer=timer.kind if timer else None,
        seconds_left=None,
        awaited=match.awaited if match else (),
        one_table=match.state.one_table if match else bool(options and options.one_table),
        game=match.game.view(match.state, None) if match else None,
        prompts=(),
        game_id=match.state.game_id if match else "",
        practice=match is not None and match.practice,
        language=room.language,
        max_seats=most,
        seat_free=len(players if room.playing else next_players) < most or room.seat_to_give_up is not None,
        left_out=tuple(unseated),
        minutes=0 if match else _minutes(room),
        icebreaker=hosting.is_icebreaker(room),
        last_call=match is not None and match.state.last_call,
        kept_out=(),
        card_authors=own_cards.authors_on_table(room),
    )


def _minutes(room: Room) -> int:
    game, options = room.game, room.options
    minutes = game.minutes(replace(options, players=max(options.players, game.min_seats)))
    limit = room.setting(STOP_AFTER)
    return max(1, round(minutes if limit == "never" else min(minutes, int(limit))))


def _member(room: Room, member: Member, plays: bool, world: World) -> MemberView:
    waits = room.match is not None and member.id in room.match.state.ring.waiting
    return MemberView(
        id=member.id,
        name=member.name,
        bot=world.cast.named(member.bot) if member.bot else None,
        role="next" if waits else "player" if plays else "spectator",
        online=member.online or bool(member.bot),
        away=member.away,
        removable=False,
        device=member.device,
    )


def _decks(room: Room, world: World) -> tuple[DeckView, ...]:
    return tuple(DeckView(deck.id, deck.name, deck.counts, piles.chosen(room, deck)) for deck in world.decks)
