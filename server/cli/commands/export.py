"""`parlour rooms export`: the cards written in a room, as a deck file."""

import sys
from contextlib import suppress
from pathlib import Path

from decks.format.writer import to_toml
from engine.cards import Card
from server.base.errors import CommandError
from server.cli.stored import reading, room_code
from server.settings.config import Config
from server.store import faults, snapshot
from server.store.database import LOCAL_DATABASE, SERVER_DATABASE
from server.store.missing import check_not_missing
from server.store.reader import Unreadable


def export(config: Config, text: str, output: Path | None) -> int:
    code = room_code(text)
    cards = _own_cards(config, code)
    if not cards:
        raise CommandError(f"room {code} has no cards of its own")
    deck = to_toml(cards, _deck_name(output, code)).encode()
    if output is None:
        # As bytes: a deck is UTF-8 in every locale.
        sys.stdout.buffer.write(deck)
    else:
        _write_new(output, deck)
        print(f"Wrote {output}, with the cards of room {code}.")
    return 0


def _deck_name(output: Path | None, code: str) -> str:
    """The file's name, unless that holds the room's code: decks get passed around, and it lets people in."""
    if output is None or code in "".join(filter(str.isalpha, output.stem.upper())):
        return "Our cards"
    return output.stem


def _own_cards(config: Config, code: str) -> list[Card]:
    for path in (config.folder() / SERVER_DATABASE, config.folder(local=True) / LOCAL_DATABASE):
        if path.exists():
            with reading(path) as reader:
                parts = None
                # `reading` raises the reason as it ends.
                with suppress(Unreadable):
                    parts = reader.parts(code)
            if parts is not None:
                try:
                    return [own.card for own in snapshot.load(parts).memory.own_cards]
                except Exception:
                    raise CommandError(faults.damaged(path)) from None
    check_not_missing(config.folder())
    raise CommandError(f"there is no room {code} in {config.folder()}")


def _write_new(output: Path, deck: bytes) -> None:
    try:
        file = output.open("xb")
        try:
            with file:
                file.write(deck)
        except OSError:
            output.unlink()
            raise
    except FileExistsError:
        raise CommandError(f"{output} already exists; choose another name") from None
    except OSError as error:
        raise CommandError(f"cannot write {output}: {faults.cause(error)}") from None
