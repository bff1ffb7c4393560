"""What one member may know of a room and its game. Each field is filled on purpose."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.actions import Prompt, SeatId, TimerKind
from engine.bots import Personality
from engine.cards import Kind, Text
from engine.game import Option
from engine.room import clocks, hosting, own_cards, piles, rights, roles, styles, vetoes
from engine.room.commands import Verb
from engine.room.history import Record
from engine.room.memory import OwnCard as OwnCard
from engine.room.roster import Member
from engine.room.settings import STOP_AFTER
from engine.room.state import Match, Room, World

RoomStage = Literal["lobby", "playing", "over"]


class MemberView(NamedTuple):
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


class RoomView(NamedTuple):
    code: str
    name: str
    you: SeatId
    """Empty in the public view."""
    local: bool
    stage: RoomStage
    game_name: str
    min_seats: int
    members: tuple[MemberView, ...]
    names: dict[SeatId, str]
    """Those who have left too, since history and a game under way still mention them.

    It is another object whenever `members` has changed, and can be the same one otherwise.
    """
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
    played_cards: frozenset[str]
    """The ids of the own cards that are a surprise to nobody."""
    vetoes: dict[str, bool]
    """The ids of the cards that are left out, and whether this member can put each back."""
    history: dict[str, Record]
    timer: TimerKind | None
    seconds_left: float | None
    awaited: tuple[SeatId, ...]
    one_table: bool
    game: object
    """The view of the game named by `game_name`, or None in the lobby."""
    prompts: tuple[Prompt, ...]
    game_id: str
    """Tells one game from the next. Empty in the lobby."""
    practice: bool
    only_practice: bool
    lasting: bool
    language: str
    max_seats: int
    seat_free: bool
    newcomer_plays: bool
    """Someone who took a seat now would still be dealt in to the game under way."""
    left_out: tuple[SeatId, ...]
    """Between games, who wants to play but would find no seat."""
    minutes: int
    """In the lobby, about how long the game would take."""
    style: str
    """In the lobby. Empty for settings that match none."""
    kinds: tuple[Kind, ...]
    """In the lobby, the kinds of card that the game would deal."""
    last_call: bool
    kept_out: tuple[SeatId, ...]
    """For whoever may let them in again."""
    card_authors: dict[str, SeatId]
    """By card id, who wrote each of the room's cards that this game has shown."""

    def member(self, seat: SeatId) -> MemberView | None:
        for member in self.members:
            if member.id == seat:
                return member
        return None


class _Roster:
    """Who is in the room, and as what. Most moves leave it as it is, and their views then share it."""

    def __init__(self, room: Room, world: World) -> None:
        self.grounds = _grounds_of_roster(room)
        match = room.match
        self.players = match.state.ring.seats if match else tuple(member.id for member in room.next_players)
        ordered = sorted(room.current, key=lambda member: member.id not in self.players)
        self.members = tuple(_member(room, member, member.id in self.players, world) for member in ordered)
        # A card outlasts its author's place in the room's memory.
        forgotten = {own.author: "" for own in room.memory.own_cards}
        self.names = forgotten | {member.id: member.name for member in room.members}
        self._removable = tuple(member._replace(removable=True) for member in self.members)
        self._seen_by: dict[SeatId, tuple[MemberView, ...]] = {}

    def seen_by(self, room: Room, seat: SeatId) -> tuple[MemberView, ...]:
        if seat not in self._seen_by:
            protected, both = roles.protected(room, seat), zip(self.members, self._removable, strict=True)
            self._seen_by[seat] = tuple(fixed if fixed.id in protected else other for fixed, other in both)
        return self._seen_by[seat]


def _grounds_of_roster(room: Room) -> object:
    seating = room.match.state.ring if room.match else room.game.name
    return room.members, seating, room.host, room.memory.own_cards


class Views:
    """Everyone's views of a room as it stands. What they share is worked out once."""

    def __init__(self, room: Room, world: World, before: "Views | None" = None) -> None:
        """`before` is of the same room, a change or more ago."""
        self.room = room
        self._now = world.now
        kept = before._roster if before and before._roster.grounds == _grounds_of_roster(room) else None
        self._roster: _Roster = kept or _Roster(room, world)
        self._public = _public(room, world, self._roster)
        self._stopped = room.stopped

    def of(self, seat: SeatId | None, now: float | None = None, *, as_spectator: bool = False) -> RoomView:
        """A shared device asks for the spectators' game with this seat's prompts, until a secret is due."""
        room, public, match = self.room, self._public, self.room.match
        now = self._now if now is None else now
        seconds_left = clocks.seconds_left(room, now) if public.timer else None
        if seat is None:
            return public._replace(seconds_left=seconds_left)
        asker = rights.Asker(room, public.controller if room.local else seat, now, public.controller)
        game, prompts = public.game, public.prompts
        if match and seat in match.state.ring.seats and seat not in match.state.ring.waiting:
            game = game if as_spectator else _game_of(seat, match, game)
            prompts = () if self._stopped else match.prompts(seat)
        return public._replace(
            you=seat,
            members=self._roster.seen_by(room, asker.seat),
            may=asker.allowed,
            may_speak=roles.may_speak(room, seat) if room.local else asker.speaks,
            own_cards=() if match else own_cards.known_to(room, seat),
            vetoes=vetoes.seen_by(room, seat),
            kept_out=hosting.kept_out(room) if asker.hosts else (),
            seconds_left=seconds_left,
            game=game,
            prompts=prompts,
        )


def _game_of(seat: SeatId, match: Match, public: object) -> object:
    game = match.game
    return game.personalise(public, match.state, seat) if game.personalise else game.view(match.state, seat)


def view(room: Room, seat: SeatId | None, world: World, *, as_spectator: bool = False) -> RoomView:
    """One member's view, or with no seat the public one, for a shared screen."""
    return Views(room, world).of(seat, as_spectator=as_spectator)


def _public(room: Room, world: World, roster: _Roster) -> RoomView:
    match = room.match
    options = None if match else room.options
    next_players = () if room.playing else tuple(member.id for member in room.next_players)
    seated = roster.players if room.playing else next_players
    unseated = () if room.playing else (member.id for member in room.willing if member.id not in next_players)
    fewest, most = room.seat_limits
    timer = clocks.timer(room)
    return RoomView(
        code=room.code,
        name=room.name,
        you="",
        local=room.local,
        stage="playing" if room.playing else "over" if match else "lobby",
        game_name=room.game.name,
        min_seats=fewest,
        members=roster.members,
        names=roster.names,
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
        played_cards=frozenset() if match else own_cards.played(room),
        vetoes={},
        history=room.memory.history,
        timer=timer.kind if timer else None,
        seconds_left=None,
        awaited=match.awaited if match else (),
        one_table=match.state.one_table if match else bool(options and options.one_table),
        game=match.game.view(match.state, None) if match else None,
        prompts=(),
        game_id=match.state.game_id if match else "",
        practice=match is not None and match.practice,
        only_practice=room.only_practice,
        lasting=room.lasting,
        language=room.language,
        max_seats=most,
        seat_free=len(seated) < most or room.seat_to_give_up is not None,
        newcomer_plays=room.playing is not None and room.game.newcomer_plays(room.playing.state),
        left_out=tuple(unseated),
        minutes=0 if match else _minutes(room),
        style="" if match else styles.style_of(room),
        kinds=tuple(room.game.needs(options)) if options else (),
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
