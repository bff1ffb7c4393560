"""The log: one line an event, and never anything that a player typed."""

import logging
import re
import sys
import traceback
from pathlib import Path

from engine.text import harmless

log = logging.getLogger("parlour")
# Only `serve` keeps a log. The other commands say what went wrong in their own words.
log.addHandler(logging.NullHandler())


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.name != log.name:
            # A library's message goes on to quote a callback's arguments or a task's result.
            message = re.split(r"""[\n(<'"]""", message, maxsplit=1)[0].strip()
        if record.exc_info and record.exc_info[1]:
            message = f"{message}: {where(record.exc_info[1])}"
        return (
            f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname.lower()} {harmless(message)}"
        )


def where(error: BaseException) -> str:
    """An error's type and path through the code. Its message and variables could hold a secret."""
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    path = " > ".join(f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in frames)
    return f"{type(error).__name__} at {path}"


def start_logging() -> None:
    # Bound now, to the real stream, whatever an app later does to sys.stderr.
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_OneLine())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    log.setLevel(logging.INFO)
