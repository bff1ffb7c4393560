"""`parlour status` and `parlour rooms`, which work whether or not the server is running.

They read the database themselves, so that no game waits while they do.
"""

import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path

from server.base.errors import CommandError
from server.cli import control
from server.cli.control import Message
from server.rooms import codes
from server.sessions.hub import Hub
from server.settings.config import Config
from server.store import database, faults, health
from server.store.checkup import Checkup
from server.store.database import SERVER_DATABASE
from server.store.reader import Reader
from server.store.store import NotSaved, Store


async def answer(hub: Hub, checkup: Checkup, about: Message, request: Message) -> Message:
    """The server's side."""
    ask = request.get("ask")
    if ask == "status":
        await checkup.refresh()
        counts = {"rooms": hub.store.count(), "live_rooms": len(hub.rooms), "players": len(hub.sessions)}
        problems = hub.store.health.problems
        return {"up": True, "version": version("parlour"), **counts, **about, "problems": problems}
    if ask == "online":
        return {
            "online": {
                code: sum(member.online for member in live.room.members) for code, live in hub.rooms.items()
            }
        }
    if ask == "delete":
        code = str(request.get("code"))
        try:
            with _deleting(hub.store, code):
                await hub.rooms.delete(code)
        except CommandError as error:
            return {"error": str(error)}
        return {}
    return {"error": "the server does not know that request; restart it if Parlour was upgraded"}


@contextmanager
def _deleting(store: Store, code: str) -> Iterator[None]:
    if not store.exists(code):
        raise CommandError(f"there is no room {code}")
    try:
        yield
    except NotSaved as refusal:
        raise CommandError(
            faults.damaged(store.path) if refusal.damaged else store.health.problems[-1]
        ) from None


def _ask(config: Config, request: Message) -> Message | None:
    reply = control.ask(config.folder(), request)
    if reply and "error" in reply:
        raise CommandError(reply["error"])
    return reply


def _database(config: Config) -> Path:
    path = config.folder() / SERVER_DATABASE
    if not path.exists():
        raise CommandError(
            f"no server has used the data folder {path.parent}; name its folder with --data-dir"
        )
    return path


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    """Damage is an error at the end, after what could be read has been shown."""
    try:
        db = database.read_as_present_format(path)
    except database.ERRORS as error:
        raise CommandError(faults.unusable(error, path)) from None
    with closing(db):
        reader = Reader(db, path)
        yield reader
    if reader.health.problems:
        raise CommandError(reader.health.problems[0])


def room_code(text: str) -> str:
    code = codes.room_code(text)
    if code is None:
        raise CommandError(f"{text!r} is not a room code, which is six consonants")
    return code


def status(config: Config, as_json: bool) -> int:
    folder = config.folder()
    reply = control.ask(folder, {"ask": "status"})
    if reply is None:
        problem = health.examine(folder / SERVER_DATABASE)
        reply = {"up": False, "problems": [problem]} if problem else {"up": False}
    if as_json:
        print(json.dumps(reply))
    else:
        print(_described(reply) if reply["up"] else f"Parlour is not running with the data folder {folder}.")
        for problem in reply.get("problems", ()):
            print(f"Problem: {problem}")
    return 0 if reply["up"] else 1


def _described(reply: Message) -> str:
    link_label = "Or in a browser" if reply.get("invitation") else "Friends join at"
    lines = (
        "Parlour {version} is up on port {port}.",
        "Players: {players}",
        "Rooms: {rooms}, of which {live_rooms} in use",
        *(["Friends join with: {invitation}"] if reply.get("invitation") else []),
        *([f"{link_label}: {{link}}"] if reply.get("link") else []),
        *(["On this computer: {local_link}"] if reply.get("local_link") else []),
        *(["{reach}"] if reply.get("reach") else []),
        "Host key fingerprint: {fingerprint}",
    )
    return "\n".join(lines).format_map(reply)


def list_rooms(config: Config, as_json: bool) -> int:
    reply = _ask(config, {"ask": "online"})
    online = reply["online"] if reply else {}
    with reading(_database(config)) as reader:
        rooms = [
            {
                "code": summary.code,
                "members": len(summary.names),
                "online": online.get(summary.code, 0),
                "playing": summary.playing,
                "visited": time.strftime("%Y-%m-%d %H:%M", time.gmtime(summary.visited)),
            }
            for summary in reader.summaries()
        ]
        print(json.dumps(rooms) if as_json else _table(rooms))
    return 0


def _table(rooms: list[Message]) -> str:
    row = "{:8}{:9}{:8}{:11}{}"
    cells = (["-" if value is None else str(value) for value in room.values()] for room in rooms)
    heading = ("CODE", "MEMBERS", "ONLINE", "PLAYING", "VISITED (UTC)")
    return "\n".join(row.format(*values) for values in (heading, *cells))


def delete_room(config: Config, text: str) -> int:
    code = room_code(text)
    if _ask(config, {"ask": "delete", "code": code}) is None:
        with closing(Store(_database(config))) as store, _deleting(store, code):
            store.delete(code)
    print(f"Room {code} is deleted.")
    return 0
