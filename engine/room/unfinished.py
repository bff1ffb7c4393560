"""What a member has chosen or typed, but not yet sent. It is as secret as what it would become."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.actions import SeatId
from engine.room.memory import Drafts
from engine.room.state import Room


def keep_move(room: Room, seat: SeatId, parts: Mapping[str, Sequence[str]]) -> Room | None:
    """It goes with the game. Returns None if that is over."""
    match = room.playing
    return replace(room, match=replace(match, drafts=_with(match.drafts, seat, parts))) if match else None


def keep_cards(room: Room, seat: SeatId, parts: Mapping[str, Sequence[str]]) -> Room:
    return replace(room, memory=replace(room.memory, drafts=_with(room.memory.drafts, seat, parts)))


def forget(room: Room, seat: SeatId) -> Room:
    return keep_cards(keep_move(room, seat, {}) or room, seat, {})


def _with(drafts: Drafts, seat: SeatId, parts: Mapping[str, Sequence[str]]) -> Drafts:
    others = {other: theirs for other, theirs in drafts.items() if other != seat}
    return {**others, seat: {name: tuple(values) for name, values in parts.items()}} if parts else others
