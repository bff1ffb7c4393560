"""The daily card in its room: who may do what, and the cards that it draws on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from engine.actions import Refusal, SeatId
from engine.cards import Card, Kind
from engine.daily import dealing, playing, turning
from engine.daily.playing import Move
from engine.daily.schedule import Schedule, Timing
from engine.daily.state import Daily, Deal
from engine.game import Options
from engine.games import GAMES
from engine.room import piles, roles
from engine.room.roster import Member
from engine.room.settings import TONE
from engine.room.state import Room, World


def with_daily(room: Room, daily: Daily) -> Room:
    return replace(room, memory=replace(room.memory, daily=daily))


def people(room: Room) -> list[Member]:
    """Bots take no part."""
    return [member for member in room.current if not member.bot]


def waiting(room: Room) -> list[Member]:
    """Those who have a card to answer, or someone to guess."""
    daily = room.memory.daily
    return [member for member in people(room) if playing.waits_for(daily, member.id)] if daily.on else []


def _check_member(room: Room, seat: SeatId, *, host: bool = False) -> None:
    if room.local or room.member(seat) not in people(room) or (host and seat != room.host):
        raise Refusal("not_allowed")


def play(room: Room, seat: SeatId, move: Move) -> Room:
    _check_member(room, seat)
    if move.kind == "explain" and not roles.may_speak(room, seat):
        raise Refusal(f"silenced.{room.game.name}")
    return with_daily(room, playing.apply(room.memory.daily, seat, move))


def set_schedule(room: Room, seat: SeatId, schedule: Schedule, timing: Timing) -> Room:
    """`timing` follows the new schedule. No card turns."""
    _check_member(room, seat, host=True)
    daily = room.memory.daily
    next_turn = None if daily.next_turn is None else timing.next_turn
    return with_daily(room, replace(daily, schedule=schedule, next_turn=next_turn))


def turn_now(room: Room, seat: SeatId, after: int, timing: Timing, world: World) -> Room:
    """The host switches it on or turns it early, or anyone wakes it. `after` is the last card they saw."""
    daily = room.memory.daily
    _check_member(room, seat, host=not daily.rests)
    if after != daily.turned:
        raise Refusal("daily.just_turned")
    return replace(_turned(room, turning.turn_by_hand, timing, world), played=True)


def switch_off(room: Room, seat: SeatId, date: float) -> Room:
    _check_member(room, seat, host=True)
    return with_daily(room, turning.switch_off(room.memory.daily, date))


def catch_up(room: Room, timing: Timing, world: World) -> Room:
    """It tells of no event, since that would count as a visit and keep an abandoned room for ever."""
    return _turned(room, turning.catch_up, timing, world)


def _turned(
    room: Room, turn: Callable[[Daily, Timing, turning.Dealer, int], Daily], timing: Timing, world: World
) -> Room:
    before = room.memory.daily
    daily = turn(before, timing, partial(_deal, room, world), world.seed)
    dealt = daily.cards[-1].deal.cards if daily.turned != before.turned else ()
    seen = piles.remember(room.memory.seen, (card.id for card in dealt))
    return replace(room, memory=replace(room.memory, daily=daily, seen=seen))


def _deal(room: Room, world: World, game: str) -> Deal:
    chance = Random(f"{world.seed}:daily")
    authors = {own.card.id: own.author for own in room.memory.own_cards}
    names: tuple[SeatId, ...] = ()
    if game == "profiler":
        characters, phrases = _piles(room, world, ("characters",), ("phrases",))
        cards = dealing.characters_and_phrases(characters, phrases, gentle=room.setting(TONE) == "safe")
    else:
        recent = dealing.recent_players(room.memory.daily, [member.id for member in people(room)], chance)
        allowed = GAMES[game].needs(Options(room.settings, players=dealing.MOST_TO_NAME))
        [pile] = _piles(room, world, tuple(allowed))
        unplayed = authors.keys() - {*room.memory.seen, *(room.playing.state.drawn if room.playing else ())}
        cards = (dealing.question(pile, len(recent), unplayed, chance),)
        names = () if cards[0].choices else recent
    return Deal(cards, names, {card.id: authors[card.id] for card in cards if card.id in authors})


def _piles(room: Room, world: World, *kinds: tuple[Kind, ...]) -> list[list[Card]]:
    if match := room.playing:
        # The game under way has shown some cards, and may show the rest of its pack, the top ones soonest.
        seen, known = room.memory.seen, set(room.memory.seen)
        may_come = [card for card in reversed(match.state.pack.cards) if card not in known]
        room = replace(
            room, memory=replace(room.memory, seen=piles.remember((*may_come, *seen), match.state.drawn))
        )
    return piles.in_order(room, world, kinds)
