"""Giving a live room's bots their turns."""

from collections.abc import Callable
from functools import partial

from engine.actions import SeatId
from engine.bots import BotMove, Cast
from engine.room.state import Room
from server.base.clock import Alarm, Clock


class Bots:
    def __init__(self, cast: Cast, clock: Clock, seed: int) -> None:
        """The seed is the bots' own, so that nothing they do depends on a game's secret one."""
        self._cast = cast
        self._clock = clock
        self._seed = seed
        self._thinking: dict[SeatId, tuple[str, Alarm]] = {}

    def move(self, room: Room, seat: SeatId) -> BotMove | None:
        match = room.playing
        prompts = match.prompts(seat) if match and not room.stopped else ()
        if not match or not prompts:
            return None
        bots = {member.id: self._cast.named(member.bot) for member in room.members if member.bot}
        # The cards seen make a bot choose differently from one game to the next.
        mind = self._cast.mind(seat, bots, room.language, self._seed + len(room.memory.seen))
        return match.game.think(match.game.view(match.state, seat), prompts, mind)

    def follow(self, room: Room, play: Callable[[SeatId, str], None]) -> None:
        """Start each bot thinking about its prompt, unless it already is. `play` gets the seat and prompt."""
        for seat in dict.fromkeys((*self._thinking, *(room.playing.state.ring.bots if room.playing else ()))):
            move = self.move(room, seat)
            prompt, alarm = self._thinking.get(seat, (None, None))
            if move and move.answer.prompt == prompt:
                continue
            if alarm:
                alarm.cancel()
                del self._thinking[seat]
            if move:
                prompt = move.answer.prompt
                self._thinking[seat] = prompt, self._clock.call_later(move.delay, partial(play, seat, prompt))

    def take_move(self, room: Room, seat: SeatId, prompt: str) -> BotMove | None:
        """None if play has moved on while the bot waited for the room."""
        if seat not in self._thinking or self._thinking[seat][0] != prompt:
            return None
        self._thinking.pop(seat)[1].cancel()
        return self.move(room, seat)

    def stop(self) -> None:
        for _, alarm in self._thinking.values():
            alarm.cancel()
        self._thinking.clear()
