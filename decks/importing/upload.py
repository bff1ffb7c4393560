"""A room's own cards from a file that a player uploaded. Results are codes and data, for pages to word."""

import threading
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from decks.importing.final_check import refuse_junk
from decks.importing.importer import read_file
from decks.importing.paste import Pasted, room_cards, shortened
from decks.importing.reading import Reading, Topic, UnclearError
from decks.source.isolated import OverLimitError, run_isolated
from decks.source.limits import MAX_BYTES
from decks.source.problems import DeckError, Fault
from decks.source.report import Report
from engine.cards import Kind

_MAX_OPTIONS, _MAX_ANSWER = 30, 2000
# Each reading may take a core and hundreds of megabytes.
_READERS = threading.BoundedSemaphore(2)


class Option(NamedTuple):
    """Read the file again with `answer` as the column, or as the kind. The name "*" stands for every list."""

    answer: str
    name: str
    example: str


class Question(NamedTuple):
    topic: Topic
    options: tuple[Option, ...]


class Refused(NamedTuple):
    reason: Fault | Literal["no_cards", "busy"]
    line: int = 1


def read_upload(
    name: str, data: bytes, kind: Kind | None, column: str = "", language: str = "en"
) -> Pasted | Question | Refused:
    """Thread-safe, and waits for a process of its own. `kind` is for the cards that the file gives none."""
    if len(data) > MAX_BYTES:
        return Refused("too_large")
    if not _READERS.acquire(blocking=False):
        return Refused("busy")
    try:
        return run_isolated(_read, PurePosixPath(name).suffix, data, kind, column, language)
    except OverLimitError:
        return Refused("too_large")
    except OSError:
        return Refused("busy")
    finally:
        _READERS.release()


def _read(
    suffix: str, data: bytes, kind: Kind | None, column: str, language: str
) -> Pasted | Question | Refused:
    # An answer carries the earlier ones, a line each, since a sheet's column is asked for after the sheet.
    # One that names no column starts with its topic and a tab.
    earlier = column.splitlines()
    said = dict(answer.split("\t", 1) for answer in earlier if "\t" in answer)
    columns = [answer for answer in earlier if "\t" not in answer]
    header = said["header"] == "yes" if "header" in said else None
    reading = Reading(Report(""), kind, columns, lenient=True, header=header)
    try:
        pasted = room_cards(read_file(data, suffix, reading, said.get("encoding")), reading, language)
        refuse_junk(pasted.cards, reading)
    except UnclearError as error:
        earlier = [] if error.topic == "kind" else earlier
        found = [(" ".join(new[:_MAX_ANSWER].split()), card) for new, card in error.candidates[:_MAX_OPTIONS]]
        topic = f"{error.topic}\t" if error.topic in ("header", "encoding") else ""
        options = (
            Option("\n".join([*earlier, topic + new]), shortened(new), shortened(card)) for new, card in found
        )
        return Question(error.topic, tuple(options))
    except DeckError as error:
        return Refused(error.fault, error.problems[-1].line)
    return pasted if pasted.cards or pasted.left_out else Refused("no_cards")
