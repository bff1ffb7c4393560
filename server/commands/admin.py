"""`parlour status` and `parlour rooms`, which work whether or not the server is running."""

import json
import time
from contextlib import closing
from importlib.metadata import version

from engine.actions import Refusal
from server import control
from server.config import Config
from server.control import Message
from server.errors import CommandError
from server.hub import codes
from server.hub.hub import Hub
from server.store.database import SERVER_DATABASE
from server.store.store import Store


def answer(hub: Hub, about: Message, request: Message) -> Message:
    """The server's side."""
    ask = request.get("ask")
    if ask == "status":
        counts = {"rooms": hub.store.count(), "live_rooms": len(hub.rooms), "players": len(hub.sessions)}
        return {"up": True, "version": version("parlour"), **counts, **about}
    if ask == "rooms":
        online = {code: sum(one.online for one in live.room.members) for code, live in hub.rooms.items()}
        rooms = [
            {
                "code": one.code,
                "members": len(one.names),
                "online": online.get(one.code, 0),
                "playing": one.playing,
                "visited": time.strftime("%Y-%m-%d %H:%M", time.gmtime(one.visited)),
            }
            for one in hub.store.summaries()
        ]
        return {"rooms": rooms}
    if ask == "delete":
        return _delete(hub, str(request.get("code")))
    return {"error": "the server does not know that request; restart it if Parlour was upgraded"}


def _delete(hub: Hub, code: str) -> Message:
    if not hub.store.exists(code):
        return {"error": f"there is no room {code}"}
    try:
        hub.delete(code)
    except Refusal:
        return {"error": "the database could not be written; is the disk full?"}
    return {}


def _ask(config: Config, request: Message) -> Message:
    folder = config.folder()
    reply = control.ask(folder, request)
    if reply is None:
        if not (folder / SERVER_DATABASE).exists():
            raise CommandError(
                f"no server has used the data folder {folder}; name its folder with --data-dir"
            )
        with closing(Store(folder / SERVER_DATABASE)) as store:
            reply = answer(Hub(store, (), config), {}, request)
    if "error" in reply:
        raise CommandError(reply["error"])
    return reply


def status(config: Config, as_json: bool) -> int:
    reply = control.ask(config.folder(), {"ask": "status"})
    if as_json:
        print(json.dumps(reply or {"up": False}))
    elif reply is None:
        print(f"Parlour is not running with the data folder {config.folder()}.")
    else:
        print(
            "Parlour {version} is up on port {port}.\n"
            "Players: {players}\nRooms: {rooms}, of which {live_rooms} in use\n"
            "Friends join with: {invitation}\nHost key fingerprint: {fingerprint}".format_map(reply)
        )
    return 0 if reply else 1


def list_rooms(config: Config, as_json: bool) -> int:
    rooms = _ask(config, {"ask": "rooms"})["rooms"]
    if as_json:
        print(json.dumps(rooms))
        return 0
    row = "{code:8}{members:9}{online:8}{playing:11}{visited}"
    print(
        row.format(
            code="CODE", members="MEMBERS", online="ONLINE", playing="PLAYING", visited="VISITED (UTC)"
        )
    )
    for room in rooms:
        print(row.format_map({key: "-" if value is None else str(value) for key, value in room.items()}))
    return 0


def delete_room(config: Config, text: str) -> int:
    code = codes.room_code(text)
    if code is None:
        raise CommandError(f"{text!r} is not a room code, which is six consonants")
    _ask(config, {"ask": "delete", "code": code})
    print(f"Room {code} is deleted.")
    return 0
