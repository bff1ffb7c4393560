"""What goes with time: rooms that nobody visits, and the answers of games that nobody came back to."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from engine.actions import Refusal
from engine.room import matches
from engine.room.state import Room

if TYPE_CHECKING:
    from server.hub.hub import Hub

HOUR = 3600
_DAY = 24 * HOUR
_SWEEP_BATCH = 20


async def sweep(hub: "Hub", *, starting: bool) -> None:
    now, config = hub.clock.now(), hub.config
    long_ago = now - config.played_room_days * _DAY
    expired = hub.store.unvisited(now - config.unplayed_room_days * _DAY, played=False)
    expired += hub.store.unvisited(long_ago, played=True)
    with suppress(Refusal):
        # A few at a time, so that players' moves get their turn in between.
        for at in range(0, len(expired), _SWEEP_BATCH):
            batch = hub.put_away(expired[at : at + _SWEEP_BATCH])
            if batch := [code for code in batch if _unvisited(hub, code, now - HOUR)]:
                await hub.delete_stored(*batch)
        for code in expired:
            # Only a shared screen is left in it, which is no reason to keep it.
            if (live := hub.rooms.get(code)) and live.room.empty and live.room.visited < now - HOUR:
                await hub.delete(code, _check_empty)
        await hub.writer.commit(partial(hub.store.expire_leftovers, long_ago))
    await close_recaps(hub, now - HOUR)
    if not hub.rooms and not starting:
        await hub.writer.commit(partial(hub.store.rebuild, lambda: hub.writer.wanted), alone=True)


def _unvisited(hub: "Hub", code: str, since: float) -> bool:
    summary = hub.store.summary(code)
    return summary is None or summary.visited < since


async def close_recaps(hub: "Hub", unvisited_since: float) -> None:
    for code in hub.store.left_on_recap(unvisited_since):
        with suppress(Refusal):
            if not hub.gate.stopping and (live := hub.find(code)):
                with hub.holding(live):
                    await live.change(lambda room, _: closed_if_finished(room))


def closed_if_finished(room: Room) -> Room | None:
    """The last one out closes the recap, or a game that all have left for good, and the answers go."""
    finished = room.match and (room.match.over or all(member.bot for member in room.current))
    return matches.close(room) if finished and room.empty else None


def _check_empty(room: Room) -> None:
    if not room.empty:
        raise Refusal("too_late")
