"""The server's key. Players' clients remember it, so it is made once and never silently replaced."""

import os
import shlex
import tempfile
from contextlib import suppress
from pathlib import Path

import asyncssh

from server.base import durable
from server.base.errors import CommandError
from server.store import faults
from server.store.database import HOST_KEY, SERVER_DATABASE


def host_key(folder: Path) -> asyncssh.SSHKey:
    path = folder / HOST_KEY
    remedy = (
        "Restore it from a backup, or make a new one, of which every player's ssh will warn them, with: "
        f"ssh-keygen -t ed25519 -N '' -f {shlex.quote(str(path))}"
    )
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            if (folder / SERVER_DATABASE).exists():
                raise CommandError(f"the host key {path} is missing. {remedy}")
            _create(path)
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise CommandError(f"cannot use the data folder {folder}: {faults.cause(error, folder)}") from None
    except ValueError:
        raise CommandError(f"the host key {path} is damaged or has a passphrase. {remedy}") from None


def is_usable(path: Path) -> bool:
    try:
        asyncssh.read_private_key(path)
    except (FileNotFoundError, ValueError):
        return False
    return True


def _create(path: Path) -> None:
    with tempfile.NamedTemporaryFile(dir=path.parent) as file:
        file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        file.flush()
        durable.sync(file.fileno())
        # A link, unlike a rename, never replaces a key that has appeared meanwhile.
        with suppress(FileExistsError):
            os.link(file.name, path)
    durable.sync_names(path.parent)
