"""Cards that a member has asked to leave out of the room. Nobody else is told who asked."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from engine.actions import Refusal, SeatId
from engine.room import own_cards, roles
from engine.room.memory import Veto
from engine.room.state import Room, World

MAX_VETOES_EACH = 500


def seen_by(room: Room, seat: SeatId) -> dict[str, bool]:
    """By card id, whether this member can put it back.

    During a game each sees only their own, or a silent player could point at a card.
    """
    seen: dict[str, bool] = {}
    for veto in room.memory.vetoes:
        if veto.by == seat or room.playing is None:
            seen[veto.card] = seen.get(veto.card, False) or _may_lift(room, seat, veto)
    return seen


def _may_lift(room: Room, seat: SeatId, veto: Veto) -> bool:
    return veto.by == seat or (roles.is_host(room, seat) and room.playing is None)


def leave_out(room: Room, seat: SeatId, card_id: str, world: World) -> Room:
    known = (
        *(own.card for own in own_cards.known_to(room, seat)),
        *(card for deck in world.decks for card in deck.cards),
    )
    on_table = room.match is not None and card_id in room.match.state.drawn
    if not on_table and not any(card.id == card_id for card in known):
        raise Refusal("not_a_choice")
    vetoes = room.memory.vetoes
    if sum(veto.by == seat for veto in vetoes) >= MAX_VETOES_EACH:
        raise Refusal("too_many_left_out", limit=MAX_VETOES_EACH)
    return _keeping(room, dict.fromkeys((*vetoes, Veto(card_id, seat))))


def put_back(room: Room, seat: SeatId, card_id: str) -> Room:
    if not seen_by(room, seat).get(card_id):
        raise Refusal("not_your_veto")
    vetoes = room.memory.vetoes
    return _keeping(
        room, (veto for veto in vetoes if veto.card != card_id or not _may_lift(room, seat, veto))
    )


def _keeping(room: Room, vetoes: Iterable[Veto]) -> Room:
    room = replace(room, memory=replace(room.memory, vetoes=tuple(vetoes)))
    if (match := room.playing) is None:
        return room
    game, state, wanted = match.game, match.state, room.memory.left_out
    state = game.leave_out(state, (card for card in state.to_leave_out if card in wanted))
    for card in sorted(state.pack.cards.keys() & wanted - set(state.to_leave_out)):
        # A game that can't do without a card keeps that one, and `game_needs` says so.
        with suppress(Refusal):
            state = game.leave_out(state, (*state.to_leave_out, card))
    return replace(room, match=replace(match, state=state))


def game_needs(room: Room, card_id: str) -> bool:
    """The card has been left out, but the game under way has too few others."""
    state = room.playing.state if room.playing else None
    return state is not None and card_id in state.pack.cards and card_id not in state.to_leave_out
