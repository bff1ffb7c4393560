"""`parlour status`, which works whether or not the server is running."""

import json
import time
from contextlib import suppress
from pathlib import Path

from server.base.errors import CommandError
from server.cli import control, stored
from server.cli.control import Message
from server.settings.config import Config
from server.store import faults, health, reports
from server.store.database import SERVER_DATABASE
from server.store.missing import is_missing


def status(config: Config, as_json: bool) -> int:
    folder = config.folder()
    path = folder / SERVER_DATABASE
    reply = control.ask(folder, {"ask": "status"})
    if reply is None:
        problem = health.examine(path)
        reply = {"up": False, "problems": [problem]} if problem else {"up": False}
        if count := 0 if problem else _open_reports(path):
            reply["open_reports"] = count
    # A server with a large database looks at it only once an hour.
    elif is_missing(path) and faults.missing(path) not in reply.setdefault("problems", []):
        reply["problems"].append(faults.missing(path))
    if copies := _old_copies(path):
        reply["old_copies"] = copies
    if as_json:
        print(json.dumps(reply))
    else:
        print(_described(reply) if reply["up"] else f"Parlour is not running with the data folder {folder}.")
        if reply.get("open_reports"):
            print(f"Open reports: {reply['open_reports']}. See `parlour reports`.")
        for problem in reply.get("problems", ()):
            print(f"Problem: {problem}")
        for line in _failing_posts(reply.get("failing_posts", [])):
            print(line)
        for copy in copies:
            print(f"Note: {copy} still holds whatever has been erased since. Delete it once all is well.")
    return 0 if reply["up"] else 1


def _old_copies(path: Path) -> list[str]:
    """Those that an upgrade or a repair left beside the database."""
    kinds = (f"{path.name}.format-*", f"{path.name}.damaged-*")
    return sorted(str(copy) for kind in kinds for copy in path.parent.glob(kind))


def _failing_posts(failing: list[dict[str, str]]) -> list[str]:
    """One line for each cause, however many rooms share it."""
    rooms: dict[tuple[str, str], list[str]] = {}
    for one in failing:
        rooms.setdefault((one["service"], one["why"]), []).append(one["room"])
    return [
        f"Posts to {service} are failing in {', '.join(codes[:3])}"
        + (f" and {len(codes) - 3} more" if codes[3:] else "")
        + f": {why}."
        for (service, why), codes in rooms.items()
    ]


def _open_reports(path: Path) -> int:
    if path.exists():
        with suppress(CommandError), stored.reading(path) as reader:
            return reports.count_open(reader, time.time())
    return 0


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
