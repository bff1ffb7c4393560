"""What the people at a device ask for in a room."""

from contextlib import suppress
from functools import partial

from engine.actions import Refusal, SeatId, checked_text
from engine.room import claims, rights, roles, unfinished
from engine.room.commands import Command, Verb
from engine.room.memory import Drafts
from engine.room.reducer import Request
from engine.room.state import Room, World
from server.rooms import codes
from server.sessions.client import Client
from tui.model.drafts import Parts
from tui.model.link import REACTIONS


async def send(client: Client, request: Request, seat: SeatId | None) -> None:
    live, device = client.seated()
    verb = request.verb if isinstance(request, Command) else None
    client.pace()
    if verb is Verb.DELETE:
        await client.hub.rooms.delete(live.room.code, partial(_check_may_delete, client))
        return
    if verb is Verb.ADD_PLAYER:
        # Everyone is told the name, so it is as good as a line of chat.
        client.pace("chat")
    new_codes: dict[SeatId, str] = {}

    def apply(room: Room, world: World) -> Room:
        changed = device.apply(room, request, seat, world)
        if verb is Verb.ADD_PLAYER and not room.local:
            for guest in set(device.seats(changed)) - set(device.seats(room)):
                new_codes[guest] = codes.new_private_code(room.code)
                changed = changed.with_member(guest, rejoin=codes.hashed(new_codes[guest]))
        return changed

    def then() -> None:
        for guest, code in new_codes.items():
            client.identity.note_rejoin_code(live.room.code, guest, code)
        if verb is Verb.LEAVE and client.device is device and not client.seats:
            client.send_home(None)

    await client.change_room(apply, then, slow=verb in (Verb.START, Verb.REMATCH))


def _check_may_delete(client: Client, room: Room) -> None:
    live, device = client.seated()
    now = live.clock.now()
    rights.check(room, device.actor(room, Verb.DELETE, now), Verb.DELETE, now)
    if room.host in claims.disputed(room, client.identity.id, client.hub.clock.date()):
        raise Refusal("knock_unconfirmed")


async def pass_to(client: Client, seat: SeatId) -> None:
    _, device = client.seated()
    client.pace()
    await client.change_room(lambda room, _: device.pass_to(room, seat))


def say(client: Client, text: str, seat: SeatId | None) -> None:
    text = checked_text(text, client.hub.config.max_chat_length)
    live, _ = client.seated()
    client.pace("chat")
    live.announce(_speaker(client, live.room, seat), text)


def react(client: Client, reaction: str) -> None:
    if reaction not in REACTIONS:
        raise Refusal("not_a_choice")
    live, _ = client.seated()
    client.pace("reactions")
    live.react(reaction, _speaker(client, live.room, None))


def _speaker(client: Client, room: Room, seat: SeatId | None) -> SeatId:
    """By default the first who may speak, so that one person's silence doesn't silence their partner."""
    if seat and seat not in client.seats:
        raise Refusal("not_allowed")
    for candidate in (seat,) if seat else client.seats:
        if roles.may_speak(room, candidate):
            return candidate
    raise Refusal(f"silenced.{room.game.name}")


async def new_rejoin_code(client: Client, seat: SeatId | None) -> None:
    live, _ = client.seated()
    client.pace()
    if client.identity.borrowed:
        raise Refusal("not_allowed")
    whose, code = seat or client.seats[0], codes.new_private_code(live.room.code)

    def renew(room: Room, _: World) -> Room:
        if whose not in client.seats:
            raise Refusal("not_allowed")
        return room.with_member(whose, rejoin=codes.hashed(code))

    await client.change_room(renew, partial(client.identity.note_rejoin_code, live.room.code, whose, code))


async def mark_learned(client: Client, game: str) -> None:
    with suppress(Refusal):
        await client.learn(game)


def drafts(client: Client) -> tuple[Parts, Parts]:
    room = client.seated()[0].room

    def held_here(kept: Drafts) -> Parts:
        return {key: list(values) for seat in client.seats for key, values in kept.get(seat, {}).items()}

    return held_here(room.playing.drafts if room.playing else {}), held_here(room.memory.drafts)


async def keep_drafts(client: Client, seat: SeatId, parts: Parts, *, of_game: bool) -> None:
    client.pace("drafts")
    keep = unfinished.keep_move if of_game else unfinished.keep_cards
    await client.change_room(lambda room, _: keep(room, seat, parts) if seat in client.seats else None)
