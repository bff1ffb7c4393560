"""Telling a data folder that has lost its database from one that has yet to get it."""

import os
from pathlib import Path

from server.base.errors import CommandError
from server.store import faults
from server.store.database import HOST_KEY, SERVER_DATABASE, unfinished


def is_missing(path: Path) -> bool:
    """A first start marks the database as unfinished before it makes the host key."""
    return (
        path.name == SERVER_DATABASE
        and os.path.exists(path.with_name(HOST_KEY))
        # The mark first, since it becomes the database.
        and not os.path.exists(unfinished(path))
        and not os.path.exists(path)
    )


def check_not_missing(folder: Path) -> None:
    if is_missing(folder / SERVER_DATABASE):
        raise CommandError(faults.missing(folder / SERVER_DATABASE))


def check_database_is_there(folder: Path, *, start_afresh: bool) -> None:
    """Call it before making the host key, so that a first start that is killed can be run again."""
    if not start_afresh:
        check_not_missing(folder)
    path = folder / SERVER_DATABASE
    try:
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            unfinished(path).touch(mode=0o600)
    except OSError as error:
        raise CommandError(f"cannot use the data folder {folder}: {faults.cause(error, folder)}") from None
