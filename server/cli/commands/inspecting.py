"""`parlour rooms find`, `show` and `remove`, for following up a complaint."""

import json
from collections.abc import Iterator

from engine.room import moderation
from engine.room.roster import Member
from engine.room.state import Room
from engine.text import fold
from server.base.errors import CommandError
from server.cli import control, sanctions, stored
from server.cli.control import Message
from server.cli.printing import in_utc, print_lines
from server.settings.config import Config
from server.store.reader import Unreadable


def find(config: Config, text: str, *, as_json: bool) -> int:
    if not (wanted := fold(text)):
        raise CommandError("give part of a room's name, of a person's name or of a card")
    found, unreadable = [], []
    # Read here, not by the server, so that no game waits for it.
    with stored.reading(stored.server_database(config.folder())) as reader:
        for summary in reader.summaries():
            try:
                room = reader.read(summary.code)
            except Unreadable:
                unreadable.append(summary.code)
                continue
            found += [one for one in _texts(room) if wanted in fold(one["text"])] if room else []
        if as_json:
            print(json.dumps(found))
        else:
            print_lines(
                [f"{one['code']}  {one['kind']:8}{one['text']}" for one in found] or ["Nothing found."]
            )
    if unreadable:
        raise CommandError(f"these rooms are damaged, and were not searched: {', '.join(unreadable)}")
    return 0


def _texts(room: Room) -> Iterator[dict[str, str]]:
    yield {"code": room.code, "kind": "room", "text": room.name}
    for member in _people(room):
        yield {"code": room.code, "kind": "person", "text": member.name}
    for own in room.memory.own_cards:
        yield {"code": room.code, "kind": "card", "text": moderation.full_text(own.card)}


def _people(room: Room) -> list[Member]:
    return [member for member in room.members if member.name and not member.bot]


def show(config: Config, text: str, *, as_json: bool) -> int:
    code = stored.room_code(text)
    with stored.reading(stored.server_database(config.folder())) as reader:
        room = stored.room(reader, code)
    reply = control.ask(config.folder(), {"ask": "addresses", "code": code}) or {}
    facts = _facts(room, reply.get("addresses", {}))
    if as_json:
        print(json.dumps(facts))
    else:
        print_lines(_described(facts))
    return 0


def _facts(room: Room, addresses: dict[str, str]) -> Message:
    """Each field is chosen, so that no secret of a game, and no way into a seat, is among them."""
    names = {member.id: member.name for member in room.members}
    return {
        "code": room.code,
        "name": room.name,
        "visited": in_utc(room.visited),
        "playing": room.playing.name if room.playing else None,
        "members": [
            {
                "name": member.name,
                "host": member.id == room.host,
                "standing": "kept out" if member.kept_out else "left" if member.gone else "member",
                "people": list(member.keys),
                "guest_of": names.get(member.device),
                "address": addresses.get(member.id),
            }
            for member in _people(room)
        ],
        "cards": [
            {
                "id": own.card.id,
                "kind": own.card.kind,
                "text": moderation.full_text(own.card),
                "author": names.get(own.author),
            }
            for own in room.memory.own_cards
        ],
    }


def _described(room: Message) -> Iterator[str]:
    yield f"Room {room['code']}" + (f" ({room['name']})" if room["name"] else "")
    yield f"Last visited {room['visited']} UTC" + (f", playing {room['playing']}" if room["playing"] else "")
    yield "Members:"
    for member in room["members"]:
        notes = (
            "host" if member["host"] and member["standing"] == "member" else member["standing"],
            member["guest_of"] and f"on the device of {member['guest_of']}",
            member["address"] and f"connected from {member['address']}",
            *member["people"],
        )
        yield f"  {member['name']}: {', '.join(filter(None, notes))}"
    yield "Cards:" if room["cards"] else "Cards: none"
    for card in room["cards"]:
        yield f"  {card['id']}, by {card['author'] or 'someone forgotten'}: {card['text']}"


def remove(config: Config, text: str, name: str | None, card_id: str | None, *, as_json: bool) -> int:
    code = stored.room_code(text)
    with stored.reading(stored.server_database(config.folder())) as reader:
        room = stored.room(reader, code)
    if name is not None:
        member = stored.person_named(room, name)
        name, cards = member.name, sorted(moderation.cards_of(room, member.id))
        sanctions.order(config, "remove_member", code=code, name=name)
        done = f"{name} is kept out of room {code}. Their moments and cards ({len(cards)}) are removed."
    else:
        cards = [own.card.id for own in room.memory.own_cards if own.card.id == card_id]
        if not cards:
            raise CommandError(
                f"room {code} has no card {card_id!r}. `parlour rooms show {code}` gives their ids"
            )
        sanctions.order(config, "remove_card", code=code, card=card_id)
        done = f"Card {card_id} is removed from room {code}."
    print_lines([json.dumps({"code": code, "member": name, "cards": cards}) if as_json else done])
    return 0
