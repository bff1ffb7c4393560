"""`parlour backup` and `parlour restore`. A backup is a .tar.gz of the database, host key and decks."""

import filecmp
import gzip
import os
import shutil
import sqlite3
import tarfile
import tempfile
import zlib
from contextlib import closing
from pathlib import Path, PurePosixPath

from server.base import durable
from server.base.errors import CommandError
from server.doors.ssh.hostkey import is_usable
from server.settings.config import Config
from server.store import database, faults, health
from server.store.database import DECKS, HOST_KEY, LOCAL_DATABASE, SERVER_DATABASE
from server.store.missing import check_not_missing

_DATABASES = (SERVER_DATABASE, LOCAL_DATABASE)
# SQLite would apply a log that was left behind to whichever database it found beside it.
_DATABASE_FILES = tuple(name + ending for name in _DATABASES for ending in ("", "-wal", "-shm"))
_CHUNK = 1 << 20


def backup(config: Config, target: Path) -> int:
    folder = config.folder()
    check_not_missing(folder)
    try:
        databases = [folder / name for name in _DATABASES if (folder / name).exists()]
        if not databases:
            raise CommandError(
                f"there is nothing to back up in {folder}; name the data folder with --data-dir"
            )
        files = _other_files(config)
        destination = Path(os.path.realpath(target))
        in_use = (*(folder / name for name in _DATABASE_FILES), *folder.glob("*.lock"), *files.values())
        if destination in [path.resolve() for path in in_use]:
            raise CommandError(f"{target} is one of Parlour's own files; choose another name")
        if target.exists() and not target.is_file():
            raise CommandError(f"{target} is not a plain file; name one, such as parlour.tar.gz")
        keyless = folder / SERVER_DATABASE in databases and not is_usable(folder / HOST_KEY)
        if keyless and target.exists():
            raise CommandError(
                f"the host key {folder / HOST_KEY} is missing or damaged, and {target} may hold the only "
                "good copy. It is left as it was: back up under a new name"
            )
        _write(databases, files, target, destination)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"cannot back up {folder} to {target}: {faults.cause(error, target.parent, folder)}"
        ) from None
    holds = "games' secrets but no usable host key" if keyless else "the host key and games' secrets"
    print(f"Backed up {folder} to {target}. It holds {holds}, so keep it private.")
    return 0


def _write(databases: list[Path], files: dict[str, Path], target: Path, destination: Path) -> None:
    """The file that is there goes only once the new one has been through a restore."""
    with tempfile.TemporaryDirectory(dir=destination.parent) as name:
        scratch, archive = Path(name), Path(name, "backup")
        try:
            copies = {path.name: _checked_copy(path, scratch / path.name) for path in databases}
            _pack({**files, **copies}, archive)
            for copy in copies.values():
                copy.unlink()
            _unpack(archive, scratch)
        except CommandError as error:
            outcome = f"{target} is left as it was" if destination.exists() else "no backup was made"
            raise CommandError(f"{outcome}, because {error}") from None
        os.replace(archive, destination)
    durable.sync_names(destination.parent)


def _checked_copy(path: Path, copy: Path) -> Path:
    try:
        if not database.format_of(path):
            raise CommandError(faults.emptied(path))
        with closing(database.read_only(path)) as db:
            database.copy(db, copy)
        with closing(database.read_only(copy)) as db:
            if health.sound(db):
                return copy
    except database.ERRORS as error:
        if not faults.is_damage(error):
            raise
    raise CommandError(faults.damaged(path))


def _other_files(config: Config) -> dict[str, Path]:
    """Decks named in the config go in with the others, so that a restored folder is complete."""
    folder = config.folder()
    files = {HOST_KEY: folder / HOST_KEY} if (folder / HOST_KEY).exists() else {}
    for deck in (*sorted((folder / DECKS).glob("*")), *config.deck_files):
        # A restore refuses a backslash, which would be a path on Windows.
        name = deck.name.replace("\\", "_")
        if not deck.is_file() or any(deck.samefile(other) for other in files.values()):
            continue
        while f"{DECKS}/{name}" in files:
            name = f"_{name}"
        files[f"{DECKS}/{name}"] = deck
    return files


def _pack(files: dict[str, Path], target: Path) -> None:
    target.touch(mode=0o600)
    with target.open("wb") as stream:
        with tarfile.open(fileobj=stream, mode="w:gz", dereference=True) as archive:
            for name, path in files.items():
                archive.add(path, name)
        stream.flush()
        durable.sync(stream.fileno())


def restore(config: Config, source: Path) -> int:
    folder = config.folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as temporary:
            scratch = Path(temporary)
            names = _unpack(source, scratch)
            unused = _left_by_an_unused_server(folder, names)
            for name in (*_DATABASE_FILES, HOST_KEY, *names):
                present = folder / name
                if present.exists() and name not in unused and not _same_file(present, scratch / name):
                    raise CommandError(
                        f"{folder} already holds {name}; restore into an empty folder. To go back to this "
                        "backup, stop Parlour and move everything out of the folder, but keep the folder"
                    )
            if unused:
                _clear(folder, unused)
            (folder / DECKS).mkdir(exist_ok=True)
            for name in names:
                if not (folder / name).exists():
                    os.replace(scratch / name, folder / name)
            database.unfinished(folder / SERVER_DATABASE).unlink(missing_ok=True)
        for name in (DECKS, *names):
            database.give_to_owner(folder / name, folder)
        durable.sync_names(folder / DECKS)
        durable.sync_names(folder)
    except OSError as error:
        raise CommandError(f"cannot restore {source} into {folder}: {faults.cause(error, folder)}") from None
    print(f"Restored {source} into {folder}.")
    if HOST_KEY in unused:
        print("The server now has the backup's host key. `parlour status` gives its fingerprint.")
        print("At a new address, browsers need a saved way back, a rejoin code, or a member to let them in.")
    return 0


def _left_by_an_unused_server(folder: Path, restored: list[str]) -> list[str]:
    """The installer starts the server, so whoever moves in finds a database with nothing in it, and a key."""
    if SERVER_DATABASE not in restored:
        return []
    try:
        with closing(database.read_only(folder / SERVER_DATABASE)) as db:
            used = db.execute("SELECT 1 FROM rooms UNION SELECT 1 FROM unreadable UNION SELECT 1 FROM bans")
            if used.fetchone() or not health.sound(db):
                return []
    except database.ERRORS:
        return []
    files = [name for name in _DATABASE_FILES if name.startswith(SERVER_DATABASE)]
    return [HOST_KEY, *files] if HOST_KEY in restored else files


def _clear(folder: Path, names: list[str]) -> None:
    try:
        lock = database.lock(folder / SERVER_DATABASE)
    except CommandError as error:
        raise CommandError(f"{error}; stop it, restore, and start it again") from None
    with closing(lock):
        for name in names:
            (folder / name).unlink(missing_ok=True)


def _same_file(present: Path, restored: Path) -> bool:
    """A folder that has lost only its database still has the backup's key and decks."""
    if present.name in _DATABASE_FILES or not restored.exists():
        return False
    return filecmp.cmp(present, restored, shallow=False)


def _unpack(source: Path, scratch: Path) -> list[str]:
    (scratch / DECKS).mkdir()
    try:
        with gzip.open(source) as stream:
            with tarfile.open(fileobj=stream, mode="r|") as archive:
                names = [_extract(archive, member, scratch) for member in archive]
            # The checksum comes last, and tarfile stops short of it.
            while stream.read(_CHUNK):
                pass
        databases = [scratch / name for name in _DATABASES if name in names]
        if not databases or not all(_can_be_opened(path, source) for path in databases):
            raise tarfile.TarError
    except (tarfile.TarError, gzip.BadGzipFile, EOFError, ValueError, zlib.error, sqlite3.Error):
        raise CommandError(f"{source} is damaged, or is not a Parlour backup; nothing was restored") from None
    return list(dict.fromkeys(names))


def _extract(archive: tarfile.TarFile, member: tarfile.TarInfo, scratch: Path) -> str:
    """Only a plain file with a name that a backup has, wherever the archive says it should go."""
    path = PurePosixPath(member.name)
    deck = path.parts[:-1] == (DECKS,) and path.name != ".." and "\\" not in path.name
    known = deck or member.name in (*_DATABASES, HOST_KEY)
    stream = archive.extractfile(member) if known and member.isfile() else None
    if stream is None:
        raise tarfile.TarError
    (scratch / path).touch(mode=0o600)
    with (scratch / path).open("wb") as file:
        shutil.copyfileobj(stream, file)
        file.flush()
        durable.sync(file.fileno())
    return str(path)


def _can_be_opened(path: Path, source: Path) -> bool:
    with closing(database.read_only(path)) as db:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > database.FORMAT:
            raise CommandError(f"{source} was made by a newer Parlour; upgrade, then restore it")
        db.execute("SELECT code, room FROM rooms LIMIT 1")
        return version > 0 and database.well_formed(db)
