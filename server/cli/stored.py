"""A command's way into the database, with each failure put into words for whoever runs the server."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from engine.actions import Refusal
from engine.room import members
from engine.room.roster import Member
from engine.room.state import Room
from engine.text import harmless
from server.base.errors import CommandError
from server.rooms import codes
from server.store import database, faults, room_codes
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
        moved = room_codes.moved_to(reader, code)
        advice = f"Its code is now {moved}" if moved else "`parlour rooms list` gives their codes"
        raise CommandError(f"there is no room {code}. {advice}")


@contextmanager
def changing(reader: Reader, code: str) -> Iterator[None]:
    """Goes round a change to one room."""
    check_room_exists(reader, code)
    try:
        yield
    except Unreadable:
        raise CommandError(faults.damaged(reader.path)) from None
    except NotSaved as refusal:
        raise not_saved(reader, refusal) from None
    except Refusal as refusal:
        summary = reader.summary(code)
        if summary is None:
            raise CommandError(f"room {code} has just been deleted, or is set aside as damaged") from None
        if refusal.code != "no_such_player":
            raise CommandError("the server is stopping, and has changed nothing") from None
        raise _no_such_person(code, summary.names) from None


def not_saved(reader: Reader, refusal: NotSaved) -> CommandError:
    if refusal.damaged:
        return CommandError(faults.damaged(reader.path))
    outcome = "Nothing has changed" + (", but it may if the machine crashes" if refusal.unsure else "")
    return CommandError(f"{refusal.cause}. {outcome}")


def room(reader: Reader, code: str) -> Room:
    with changing(reader, code):
        if (found := reader.read(code)) is None:
            raise Unreadable
    return found


def person_named(room: Room, name: str) -> Member:
    member = members.named(room, name)
    if member is None or member.bot:
        raise _no_such_person(room.code, (one.name for one in room.members if one.name and not one.bot))
    return member


def _no_such_person(code: str, names: Iterable[str]) -> CommandError:
    listed = harmless(", ".join(names))
    return CommandError(f"no person in room {code} has that name. Its members are: {listed}")
