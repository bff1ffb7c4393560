"""What the people at a device ask for in a room."""

from contextlib import suppress
from functools import partial

from decks.format.writer import to_toml
from engine.actions import Answer, Refusal, SeatId, checked_text
from engine.room import rights
from engine.room.commands import Command, Verb
from engine.room.reducer import Request
from engine.room.state import Room, World
from server.hub import codes
from server.hub.visit import Visit
from tui.model.link import REACTIONS


async def send(visit: Visit, request: Request, seat: SeatId | None) -> None:
    live, device = visit.seated()
    verb = request.verb if isinstance(request, Command) else None
    visit.pace()
    if verb is Verb.DELETE:
        await visit.hub.delete(live.room.code, partial(_check_may_delete, visit))
        return
    if verb is Verb.ADD_PLAYER:
        # Everyone is told the name, so it is as good as a line of chat.
        visit.pace("chat")
    new_codes: dict[SeatId, str] = {}

    def apply(room: Room, world: World) -> Room:
        changed = device.apply(room, request, seat, world)
        if verb is Verb.ADD_PLAYER and not room.local:
            for guest in set(device.seats(changed)) - set(device.seats(room)):
                new_codes[guest] = codes.new_rejoin_code(room.code)
                changed = changed.with_member(guest, rejoin=codes.hashed(new_codes[guest]))
        return changed

    def then() -> None:
        for guest, code in new_codes.items():
            visit.identity.note_rejoin_code(live.room.code, guest, code)
        if isinstance(request, Answer):
            device.answered()
        elif verb is Verb.LEAVE and visit.device is device and not visit.seats:
            visit.send_home(None)

    await visit.change_room(apply, then)


def _check_may_delete(visit: Visit, room: Room) -> None:
    _, device = visit.seated()
    now = visit.hub.clock.now()
    rights.check(room, device.actor(room, Verb.DELETE, now), Verb.DELETE, now)


def say(visit: Visit, text: str, seat: SeatId | None) -> None:
    text = checked_text(text, visit.hub.config.max_chat_length)
    live, _ = visit.seated()
    visit.pace("chat")
    live.announce(_speaker(visit, live.room, seat), text)


def react(visit: Visit, reaction: str) -> None:
    if reaction not in REACTIONS:
        raise Refusal("not_a_choice")
    live, _ = visit.seated()
    visit.pace("reactions")
    _speaker(visit, live.room, None)
    live.react(reaction)


def _speaker(visit: Visit, room: Room, seat: SeatId | None) -> SeatId:
    """By default the first who may speak, so that one person's silence doesn't silence their partner."""
    if seat and seat not in visit.seats:
        raise Refusal("not_allowed")
    for candidate in (seat,) if seat else visit.seats:
        if rights.may_speak(room, candidate):
            return candidate
    raise Refusal(f"silenced.{room.game.name}")


async def new_rejoin_code(visit: Visit, seat: SeatId | None) -> None:
    live, _ = visit.seated()
    visit.pace()
    whose, code = seat or visit.seats[0], codes.new_rejoin_code(live.room.code)

    def renew(room: Room, _: World) -> Room:
        if whose not in visit.seats:
            raise Refusal("not_allowed")
        return room.with_member(whose, rejoin=codes.hashed(code))

    await visit.change_room(renew, partial(visit.identity.note_rejoin_code, live.room.code, whose, code))


async def mark_learned(visit: Visit, game: str) -> None:
    with suppress(Refusal):
        await visit.learn(game)


def export_cards(visit: Visit) -> str:
    """Not during a game, in which the cards may still come up."""
    room = visit.seated()[0].room
    if rights.controller(room) not in visit.seats or room.playing or not room.memory.own_cards:
        raise Refusal("not_allowed")
    return to_toml([own.card for own in room.memory.own_cards])
