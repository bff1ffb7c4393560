"""A data folder that a server has used, and whose database is no longer in it."""

import os
from pathlib import Path

from server.base.errors import CommandError
from server.store.database import HOST_KEY, SERVER_DATABASE


def check_database_is_there(folder: Path, *, start_afresh: bool) -> None:
    if (
        os.path.exists(folder / HOST_KEY)
        and not os.path.exists(folder / SERVER_DATABASE)
        and not start_afresh
    ):
        raise CommandError(
            f"{folder / SERVER_DATABASE} is missing, though a server has used this folder. Put it back, or "
            "restore a backup into an empty folder. To start with no rooms, add --start-afresh"
        )
