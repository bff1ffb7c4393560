"""`parlour rooms list`, `delete` and `rejoin`, which work whether or not the server is running."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager

from engine.text import harmless
from server.cli import control, stored
from server.cli.control import Message
from server.cli.printing import in_utc
from server.rooms.rejoining import with_new_rejoin_code
from server.settings.config import Config
from server.store.store import Store


def list_rooms(config: Config, as_json: bool) -> int:
    reply = control.ask(config.folder(), {"ask": "online"})
    online = reply.get("online", {}) if reply else {}
    # Read here, not by the server, so that no game waits for it.
    with stored.reading(stored.server_database(config.folder())) as reader:
        rooms = [
            {
                "code": summary.code,
                "members": len(summary.names),
                "online": online.get(summary.code, 0),
                "playing": summary.playing,
                "visited": in_utc(summary.visited),
                "next_card": in_utc(summary.next_card) if summary.next_card else None,
                "name": summary.name,
            }
            for summary in reader.summaries()
        ]
        print(json.dumps(rooms) if as_json else _table(rooms))
    return 0


def _table(rooms: list[Message]) -> str:
    row = "{:8}{:9}{:8}{:11}{:18}{:18}{}"
    cells = (["-" if value is None else str(value) for value in room.values()] for room in rooms)
    heading = ("CODE", "MEMBERS", "ONLINE", "PLAYING", "VISITED (UTC)", "NEXT CARD (UTC)", "NAME")
    return "\n".join(harmless(row.format(*values).rstrip()) for values in (heading, *cells))


def delete_room(config: Config, text: str) -> int:
    code = stored.room_code(text)
    if control.order(config.folder(), {"ask": "delete", "code": code}) is None:
        with _changing_without_a_server(config, code) as store:
            store.delete(code)
    print(f"Room {code} is deleted.")
    return 0


def rejoin(config: Config, text: str, name: str) -> int:
    code = stored.room_code(text)
    if reply := control.order(config.folder(), {"ask": "rejoin", "code": code, "name": name}):
        rejoin_code = reply["rejoin_code"]
    else:
        with _changing_without_a_server(config, code) as store:
            before = stored.room(store, code)
            room, rejoin_code = with_new_rejoin_code(before, name)
            store.save(room, before)
    print(f"The new rejoin code for {name} in room {code} is:\n\n    {rejoin_code}\n")
    print("Give it to them alone, since it opens their seat. Their old one no longer works.")
    return 0


@contextmanager
def _changing_without_a_server(config: Config, code: str) -> Iterator[Store]:
    path = stored.server_database(config.folder())
    # First, since opening the store upgrades an older database, which a mistyped code mustn't do.
    with stored.reading(path) as reader:
        stored.check_room_exists(reader, code)
    with closing(Store(path)) as store, stored.changing(store, code):
        yield store
