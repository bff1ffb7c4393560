"""Reading and writing whole files, with every failure as a Problem."""

import contextlib
import os
import secrets
import shutil
import stat
from pathlib import Path

from decks.source.encoding import EncodingError, decode_surely
from decks.source.limits import MAX_BYTES, TOO_LARGE
from decks.source.problems import DeckError, Problem


def read_text(path: Path, encoding: str | None = None) -> str:
    try:
        return decode_surely(read_bytes(path), encoding).text
    except EncodingError as error:
        raise _error(path, str(error), error.line) from None


def read_bytes(path: Path) -> bytes:
    try:
        # Opening a pipe would wait for ever, and keep a server from starting.
        if not stat.S_ISREG(path.stat().st_mode):
            raise _error(path, "is a folder or a device; name a file")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise _error(path, "no such file; check its name and folder") from None
    except (OSError, ValueError) as error:
        raise _error(path, f"can't be read ({reason(error)}); check its name and permissions") from None
    if len(data) > MAX_BYTES:
        raise _error(path, TOO_LARGE)
    return data


def write_text(path: Path, text: str, *, replace: bool) -> None:
    """Write all of it, or leave the file as it was. One that exists is kept, unless `replace`."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".parlour-{secrets.token_hex(4)}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise _error(path, "is a folder or a device; name a file, such as cards.toml")
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if replace:
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            draft.replace(target)
        elif not _take_name(draft, target):
            raise _error(path, "exists already; choose another name, or add --force to replace it")
    except OSError as error:
        raise _error(path, f"can't be written ({reason(error)}); choose another place") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _take_name(draft: Path, target: Path) -> bool:
    """False if a file has that name. Looking and taking are one step, so no file can appear in between."""
    try:
        try:
            os.link(draft, target)
        except OSError:
            # A memory stick has no hard links, so there an empty file holds the name for a moment.
            target.touch(exist_ok=False)
            draft.replace(target)
    except FileExistsError:
        return False
    return True


def reason(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


def _error(path: Path, message: str, line: int = 1) -> DeckError:
    return DeckError([Problem(str(path), line, message)])
