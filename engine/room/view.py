"""What one member may know of a room and its game. Each field is filled on purpose."""

from dataclasses import dataclass
from typing import Literal

from engine.actions import Prompt, SeatId, TimerKind
from engine.bots import Personality
from engine.cards import Kind, Text
from engine.game import Option
from engine.room import clocks, piles, reducer, rights
from engine.room.commands import Verb
from engine.room.history import Record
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

    def member(self, seat: SeatId) -> MemberView | None:
        return next((member for member in self.members if member.id == seat), None)


def view(room: Room, seat: SeatId, world: World, *, as_spectator: bool = False) -> RoomView:
    """A shared terminal asks for the spectator's game, with this seat's prompts, unless a secret is due."""
    match = room.match
    lobby = match is None
    game: object = None
    prompts: tuple[Prompt, ...] = ()
    if match:
        ring = match.state.ring
        plays = seat in ring.seats and seat not in ring.waiting
        game = match.game.view(match.state, seat if plays and not as_spectator else None)
        prompts = match.game.prompts(match.state, seat) if plays and not room.stopped else ()
        players = ring.seats
    else:
        players = tuple(member.id for member in room.next_players)
    ordered = sorted(room.current, key=lambda member: member.id not in players)
    # A card outlasts its author's place in the room's memory.
    authors = {one.author: "" for one in room.memory.own_cards}
    controller = rights.controller(room)
    acting = controller if room.local else seat
    timer = clocks.timer(room)
    options = room.options if lobby else None
    return RoomView(
        code=room.code,
        you=seat,
        local=room.local,
        stage="lobby" if match is None else "over" if match.over else "playing",
        game_name=room.game.name,
        min_seats=room.game.min_seats,
        members=tuple(_member(room, member, member.id in players, acting, world) for member in ordered),
        names=authors | {member.id: member.name for member in room.members},
        host=room.host,
        controller=controller,
        may=rights.allowed(room, acting, world.now),
        may_speak=rights.may_speak(room, seat),
        locked=room.locked,
        paused=room.paused,
        too_few_players=room.too_few_players,
        settings=tuple(
            (one, options[one] if options else room.setting(one)) for one in reducer.settings_of(room)
        ),
        first=options.first if options else None,
        decks=_decks(room, world) if lobby else (),
        own_cards=piles.own_cards(room, seat, acting == controller) if lobby else (),
        own_card_count=len(room.memory.own_cards),
        history=room.memory.history,
        timer=timer.kind if timer else None,
        seconds_left=clocks.seconds_left(room, world.now),
        awaited=match.awaited if match else (),
        one_table=match.state.one_table if match else bool(options and options.one_table),
        game=game,
        prompts=prompts,
    )


def _member(room: Room, member: Member, plays: bool, viewer: SeatId, world: World) -> MemberView:
    waits = room.match is not None and member.id in room.match.state.ring.waiting
    return MemberView(
        id=member.id,
        name=member.name,
        bot=world.cast.named(member.bot) if member.bot else None,
        role="next" if waits else "player" if plays else "spectator",
        online=member.online or bool(member.bot),
        away=member.away,
        removable=reducer.removable(room, viewer, member.id),
    )


def _decks(room: Room, world: World) -> tuple[DeckView, ...]:
    return tuple(DeckView(deck.id, deck.name, deck.counts, piles.chosen(room, deck)) for deck in world.decks)
