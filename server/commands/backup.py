"""`parlour backup` and `parlour restore`. A backup is a .tar.gz of the database, host key and decks."""

import os
import shutil
import sqlite3
import tarfile
import tempfile
import zlib
from contextlib import closing
from pathlib import Path, PurePosixPath

from server.config import Config
from server.errors import CommandError
from server.store import database
from server.store.database import DECKS, HOST_KEY, LOCAL_DATABASE, SERVER_DATABASE

_DATABASES = (SERVER_DATABASE, LOCAL_DATABASE)


def backup(config: Config, target: Path) -> int:
    folder = config.folder()
    try:
        databases = [folder / name for name in _DATABASES if (folder / name).exists()]
        if not databases:
            raise CommandError(
                f"there is nothing to back up in {folder}; name the data folder with --data-dir"
            )
        files = _other_files(config)
        if target.resolve() in [path.resolve() for path in (*databases, *files.values())]:
            raise CommandError(f"{target} is one of the files to back up; choose another name")
        with tempfile.TemporaryDirectory(dir=target.absolute().parent) as name:
            scratch = Path(name)
            for path in databases:
                with closing(database.read_only(path)) as db:
                    database.copy(db, scratch / path.name)
                files[path.name] = scratch / path.name
            _pack(files, scratch / "backup")
            os.replace(scratch / "backup", target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"cannot back up {folder} to {target}: {getattr(error, 'strerror', None) or error}"
        ) from None
    print(f"Backed up {folder} to {target}. It holds the host key and games' secrets, so keep it private.")
    return 0


def _other_files(config: Config) -> dict[str, Path]:
    """Decks named in the config go in with the others, so that a restored folder is complete."""
    folder = config.folder()
    files = {HOST_KEY: folder / HOST_KEY} if (folder / HOST_KEY).exists() else {}
    for deck in (*sorted((folder / DECKS).glob("*")), *config.deck_files):
        name = deck.name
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
        os.fsync(stream.fileno())


def restore(config: Config, source: Path) -> int:
    folder = config.folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as name:
            scratch = Path(name)
            names = _unpack(source, scratch)
            if taken := [one for one in (*_DATABASES, HOST_KEY, *names) if (folder / one).exists()]:
                raise CommandError(f"{folder} already holds {taken[0]}; restore into an empty folder")
            (folder / DECKS).mkdir(exist_ok=True)
            for one in names:
                os.replace(scratch / one, folder / one)
        _give_to_owner(folder, [DECKS, *names])
    except OSError as error:
        raise CommandError(f"cannot restore {source} into {folder}: {error.strerror or error}") from None
    print(f"Restored {source} into {folder}.")
    return 0


def _unpack(source: Path, scratch: Path) -> list[str]:
    """Only plain files with the names that a backup has, wherever the archive says they should go."""
    (scratch / DECKS).mkdir()
    names = []
    try:
        with tarfile.open(source, "r:gz") as archive:
            for member in archive:
                path = PurePosixPath(member.name)
                known = member.name in (*_DATABASES, HOST_KEY) or (path.parent.name, len(path.parts)) == (
                    DECKS,
                    2,
                )
                stream = (
                    archive.extractfile(member) if known and member.isfile() and path.name != ".." else None
                )
                if stream is None:
                    raise tarfile.TarError
                (scratch / path).touch(mode=0o600)
                with (scratch / path).open("wb") as file:
                    shutil.copyfileobj(stream, file)
                names.append(str(path))
        databases = [scratch / name for name in _DATABASES if name in names]
        if not databases or not all(map(_sound, databases)):
            raise tarfile.TarError
    except (tarfile.TarError, EOFError, zlib.error, sqlite3.Error):
        raise CommandError(f"{source} is damaged, or is not a Parlour backup; nothing was restored") from None
    return list(dict.fromkeys(names))


def _sound(path: Path) -> bool:
    with closing(database.read_only(path)) as db:
        return database.format_of(path) > 0 and bool(
            db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        )


def _give_to_owner(folder: Path, names: list[str]) -> None:
    """Root may be restoring for the user that runs the service."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = folder.stat()
        for name in names:
            os.chown(folder / name, owner.st_uid, owner.st_gid, follow_symlinks=False)
