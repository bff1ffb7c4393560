"""Making sure that a file, and its name, are on the disk."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Some network disks know nothing better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_names(folder: Path) -> None:
    """After a rename or a link. Windows and some file systems can't, and don't need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
