"""A command's way into the database, with each failure put into words for whoever runs the server."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from engine.actions import Refusal
from server.base.errors import CommandError
from server.rooms import codes
from server.store import database, faults
from server.store.database import SERVER_DATABASE
from server.store.missing import check_not_missing
from server.store.reader import Reader, Unreadable
from server.store.transactions import NotSaved


def room_code(text: str) -> str:
    code = codes.room_code(text)
    if code is None:
        raise CommandError(f"{text!r} is not a room code, which is six consonants")
    return code


def server_database(folder: Path) -> Path:
    check_not_missing(folder)
    if not (folder / SERVER_DATABASE).exists():
        raise CommandError(f"no server has used the data folder {folder}; name its folder with --data-dir")
    return folder / SERVER_DATABASE


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    """It changes nothing. Damage is an error at the end, after what could be read has been shown."""
    try:
        db = database.read_as_present_format(path)
    except database.ERRORS as error:
        raise CommandError(faults.unusable(error, path)) from None
    with closing(db):
        reader = Reader(db, path)
        yield reader
    if reader.health.problems:
        raise CommandError(reader.health.problems[0])


def check_room_exists(reader: Reader, code: str) -> None:
    if not reader.exists(code):
        raise CommandError(f"there is no room {code}")


@contextmanager
def changing(reader: Reader, code: str) -> Iterator[None]:
    """Goes round a change to one room."""
    check_room_exists(reader, code)
    try:
        yield
    except Unreadable:
        raise CommandError(faults.damaged(reader.path)) from None
    except NotSaved as refusal:
        if refusal.damaged:
            raise CommandError(faults.damaged(reader.path)) from None
        outcome = "Nothing has changed" + (", but it may if the machine crashes" if refusal.unsure else "")
        raise CommandError(f"{refusal.cause}. {outcome}") from None
    except Refusal as refusal:
        summary = reader.summary(code)
        if summary is None:
            raise CommandError(f"room {code} has just been deleted, or is set aside as damaged") from None
        if refusal.code != "no_such_player":
            raise CommandError("the server is stopping, and has changed nothing") from None
        names = ", ".join(summary.names)
        raise CommandError(f"no person in room {code} has that name. Its members are: {names}") from None
