"""Requests about a room's cards: searching, reading a list, downloading, leaving out and removing."""

from collections.abc import Callable
from functools import partial

from decks.format.writer import to_toml
from decks.importing.paste import Pasted, read_paste
from decks.importing.upload import Question, Refused, read_upload
from engine.actions import Event, Refusal, SeatId
from engine.cards import Card, Kind, wording
from engine.room import own_cards, piles, roles, vetoes
from engine.room.commands import Command, Verb, WriteCard
from engine.room.state import Room, World
from server.sessions.client import Client
from tui.model.link import FileQuestion, PastedCards, Upload


async def search(client: Client, matches: Callable[[Card], bool]) -> frozenset[str]:
    in_play, decks = client.seated()[0].cards_in_play(), client.hub.rooms.services.decks
    client.pace()

    def found() -> frozenset[str]:
        # In play, a card may have gained a translation from its duplicate in another deck.
        cards = {card.id: card for pile in (*(deck.cards for deck in decks), in_play) for card in pile}
        return frozenset(card.id for card in cards.values() if matches(card))

    return await client.hub.jobs.in_thread(found)


async def read_cards(client: Client, kind: Kind, text: str, *, adjective: bool) -> PastedCards:
    live, _ = client.seated()
    client.pace()
    room, seat, language = live.room, client.seats[0], client.language

    def read() -> PastedCards:
        return _that_fit(room, seat, read_paste(text, kind, language), adjective)

    return await client.hub.jobs.in_thread(read)


async def read_file(
    client: Client, kind: Kind, file: Upload, *, adjective: bool
) -> PastedCards | FileQuestion:
    live, _ = client.seated()
    client.pace("chat")
    room, seat = live.room, client.seats[0]
    found = await client.hub.jobs.in_thread(
        partial(read_upload, file.name, file.data, kind, file.answer, client.language)
    )
    if isinstance(found, Refused):
        raise Refusal(f"file.{found.reason}", line=found.line)
    if isinstance(found, Question):
        return FileQuestion(found.topic, tuple((one.answer, one.name, one.example) for one in found.options))
    return await client.hub.jobs.in_thread(partial(_that_fit, room, seat, found, adjective))


def _that_fit(room: Room, seat: SeatId, pasted: Pasted, adjective: bool) -> PastedCards:
    """Whatever is offered can be added: the rest is left out, each with its reason."""
    known = {own_cards.likeness(own.card) for own in room.memory.own_cards}
    space = own_cards.space_left(room, seat)
    cards: list[WriteCard] = []
    left_out = [(line.text, str(line.reason)) for line in pasted.left_out]
    for card in pasted.cards:
        text, *choices = (
            wording(one, "en") for one in (card.text, *(choice.text for choice in card.choices))
        )
        draft = WriteCard(
            card.kind, text, tuple(choices), (adjective and card.kind == "duo") or card.adjective
        )
        try:
            likeness = own_cards.likeness(own_cards.checked(draft))
        except Refusal as refusal:
            left_out.append((text, "too_long" if refusal.code == "too_long" else "choices"))
            continue
        if likeness in known:
            left_out.append((text, "repeat"))
        elif len(cards) >= space:
            left_out.append((text, "no_space"))
        else:
            known.add(likeness)
            cards.append(draft)
    return PastedCards(tuple(cards), tuple(left_out))


def export_cards(client: Client, *, everyones: bool) -> str:
    """Not during a game, in which the cards may still come up."""
    room, seats = client.seated()[0].room, client.seats
    client.pace()
    cards = [own.card for own in room.memory.own_cards if everyones or own.author in seats]
    if room.playing or not cards or (everyones and not any(roles.is_host(room, seat) for seat in seats)):
        raise Refusal("not_allowed")
    return to_toml(cards, room.name)


async def leave_out(client: Client, seat: SeatId, card_id: str) -> Event | None:
    _, device = client.seated()
    client.pace()
    warning: Event | None = None

    def veto(room: Room, world: World) -> Room:
        nonlocal warning
        room = device.apply(room, Command(Verb.LEAVE_OUT, name=card_id), seat, world)
        if vetoes.game_needs(room, card_id):
            warning = Event("cards.still_needed")
        elif shortage := piles.shortage(room, world):
            warning = Event(f"refusal.{shortage.code}", shortage.params)
        return room

    await client.change_room(veto, slow=True)
    return warning


async def remove_card(client: Client, card_id: str) -> None:
    _, device = client.seated()
    client.pace()

    def remove(room: Room, world: World) -> Room:
        changed = device.apply(room, Command(Verb.REMOVE_CARD, name=card_id), None, world)
        at, own = next(found for found in enumerate(room.memory.own_cards) if found[1].card.id == card_id)
        device.undo_removal = partial(own_cards.restore, own=own, at=at)
        return changed

    await client.change_room(remove)


async def undo_removal(client: Client) -> None:
    _, device = client.seated()
    client.pace()
    if (undo := device.undo_removal) is None:
        raise Refusal("too_late")
    await client.change_room(lambda room, _: undo(room))
    device.undo_removal = None
