"""Play one key at a time, so that the server's time and bytes can be put down to their cause."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass, field
from statistics import fmean

from tests.bench.player import ENTER
from tests.bench.rooms import SLIP_SECONDS
from tests.bench.servers import Invalid

_MOVES_A_SECOND = 4


@dataclass
class Kind:
    """Every key is counted. Those that no other room's timer overlapped are also measured."""

    count: int = 0
    samples: list = field(default_factory=list)

    @property
    def cpu(self):
        return fmean(cpu for cpu, _ in self.samples) if self.samples else 0

    @property
    def bytes(self):
        return fmean(size for _, size in self.samples) if self.samples else 0


@dataclass
class Ledger:
    """What a spell of play cost the server."""

    moves: Kind = field(default_factory=Kind)
    selections: Kind = field(default_factory=Kind)
    cpu: float = 0
    bytes: int = 0
    seconds: float = 0
    rounds: int = 0

    def __str__(self):
        moves = self.moves
        return f"{moves.count} moves ({len(moves.samples)} measured alone), {self.rounds} rounds or turns"

    @property
    def timers_cpu(self):
        """What no key accounts for: beats, walking pawns, ticking clocks and keepalives."""
        return self.cpu - sum(kind.count * kind.cpu for kind in (self.moves, self.selections))


def _next_player(queue):
    """A room is played until it has to wait, so that any number of rooms gives a like mix of moves."""
    for _ in range(len(queue)):
        queue[0].follow()
        if asked := [player for player in queue[0].players if player.wanted()]:
            return asked[0]
        queue.rotate(-1)
    return None


async def step_by_step(server, rooms, seconds, others=()):
    """`others` are rooms that are connected, but not played."""
    ledger, queue, counters = Ledger(), deque(rooms), server.counters

    def totals():
        return server.cpu(), sum(room.received() for room in (*rooms, *others))

    for room in rooms:
        room.follow()
    rounds, refused = sum(room.rounds for room in rooms), counters["refused"]
    began, first, last_keys = time.monotonic(), totals(), {}
    while (elapsed := time.monotonic() - began) < seconds:
        player = _next_player(queue) if ledger.moves.count < elapsed * _MOVES_A_SECOND else None
        keys = player and player.wanted().keys
        if not player or (
            last_keys.get(player, ENTER) == keys and time.monotonic() - player.shown_at < SLIP_SECONDS
        ):
            await asyncio.sleep(0.01)
            continue
        await server.at_rest()
        if not player.wanted():
            continue
        last_keys[player] = keys
        before, own, moves = totals(), queue[0].received(), counters["moves"]
        await player.play_key()
        await server.at_rest()
        cpu, size = (after - earlier for after, earlier in zip(totals(), before, strict=True))
        kind = ledger.moves if counters["moves"] > moves else ledger.selections
        kind.count += 1
        if size == queue[0].received() - own:
            kind.samples.append((cpu, size))
    ledger.cpu, ledger.bytes = (after - earlier for after, earlier in zip(totals(), first, strict=True))
    ledger.seconds, ledger.rounds = elapsed, sum(room.rounds for room in rooms) - rounds
    if not ledger.moves.samples or counters["refused"] > refused:
        raise Invalid(f"{ledger.moves.count} moves were accepted and {counters['refused'] - refused} refused")
    return ledger
