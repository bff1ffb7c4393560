"""`parlour rooms export`: the cards written in a room, as a deck file, or its scrapbook, as a web page."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from decks.format.writer import to_toml
from engine.room.state import Room
from server.base.errors import CommandError
from server.cli.stored import reading, room_code
from server.rooms.album import album
from server.settings.config import Config
from server.store import faults, snapshot
from server.store.database import LOCAL_DATABASE, SERVER_DATABASE
from server.store.missing import check_not_missing
from server.store.reader import Reader, Unreadable

T = TypeVar("T")


def export(config: Config, text: str, output: Path | None, *, scrapbook: bool = False) -> int:
    code = room_code(text)
    if scrapbook:
        content = _read(config, code, album)
    elif cards := _read(config, code, lambda _, room: [own.card for own in room.memory.own_cards]):
        content = to_toml(cards, _deck_name(output, code))
    else:
        raise CommandError(f"room {code} has no cards of its own")
    # As bytes: both are UTF-8 in every locale.
    if output is None:
        sys.stdout.buffer.write(content.encode())
    else:
        _write_new(output, content.encode())
        print(f"Wrote {output}, with the {'scrapbook' if scrapbook else 'cards'} of room {code}.")
    return 0


def _deck_name(output: Path | None, code: str) -> str:
    """The file's name, unless that holds the room's code: decks get passed around, and it lets people in."""
    if output is None or code in "".join(filter(str.isalpha, output.stem.upper())):
        return "Our cards"
    return output.stem


def _read(config: Config, code: str, take: Callable[[Reader, Room], T]) -> T:
    for path in (config.folder() / SERVER_DATABASE, config.folder(local=True) / LOCAL_DATABASE):
        if path.exists():
            found = []
            # `reading` raises the reason as it ends.
            with reading(path) as reader, suppress(Unreadable):
                if (parts := reader.parts(code)) is not None:
                    try:
                        room = snapshot.load(parts)
                    except Exception:
                        raise CommandError(faults.damaged(path)) from None
                    found.append(take(reader, room))
            if found:
                return found[0]
    check_not_missing(config.folder())
    raise CommandError(f"there is no room {code} in {config.folder()}")


def _write_new(output: Path, content: bytes) -> None:
    try:
        file = output.open("xb")
        try:
            with file:
                file.write(content)
        except OSError:
            output.unlink()
            raise
    except FileExistsError:
        raise CommandError(f"{output} already exists; choose another name") from None
    except OSError as error:
        raise CommandError(f"cannot write {output}: {faults.cause(error)}") from None
