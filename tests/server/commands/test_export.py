"""`parlour rooms export`."""

import time

import pytest

from decks.format.deckfile import load_deck
from engine.room.commands import WriteCard
from server.doors.ssh.hostkey import host_key
from tests.inprocess import HandClock
from tests.server.commands.command import run
from tests.server.sessions.evening import code, gather


@pytest.fixture
def written(tmp_path, open_hub):
    """The code of a room with two cards, those cards, and the code of a room with none."""
    host_key(tmp_path / "data")
    parlour = open_hub(clock=HandClock(time.time()))
    ana, bo = gather(parlour, 2)
    ana.send(WriteCard("phrases", 'Says "crème" \\ twice'))
    bo.send(WriteCard("melo", "Who hums?"))
    found = (
        code(ana),
        tuple(own.card for own in ana.client.live.room.memory.own_cards),
        code(gather(parlour, 1)[0]),
    )
    parlour.crash()
    return found


@pytest.mark.slow
def test_a_rooms_cards_become_a_deck_with_the_server_up_or_down(tmp_path, written, serve, capsys):
    room_code, cards, _ = written
    status, text = run(capsys, tmp_path / "data", "rooms", "export", room_code.lower())
    assert status == 0 and not [secret for secret in (room_code, "Ana") if secret in text]
    (tmp_path / "down.toml").write_text(text, "utf-8")
    serve()
    assert run(capsys, tmp_path / "data", "rooms", "export", room_code, "-o", tmp_path / "up.toml")[0] == 0
    assert load_deck(tmp_path / "down.toml").cards == load_deck(tmp_path / "up.toml").cards == cards


def test_what_cannot_be_exported_gives_one_line_and_touches_no_file(tmp_path, written, capsys):
    room_code, _, bare = written
    (tmp_path / "mine.toml").write_text("mine")
    for text, name, why in (
        ("nonsense", "new.toml", "not a room code"),
        ("BBBBBB", "new.toml", "no room BBBBBB"),
        (bare, "new.toml", "no cards"),
        (room_code, "mine.toml", "already exists"),
        (room_code, "no/new.toml", "cannot write"),
    ):
        status, output = run(capsys, tmp_path / "data", "rooms", "export", text, "-o", tmp_path / name)
        assert (status, output.count("\n")) == (1, 1) and why in output
    assert {path.name: path.read_text() for path in tmp_path.glob("*.toml")} == {"mine.toml": "mine"}


@pytest.mark.parametrize("name", ["{}", "parlour-{}", "Our evening"])
def test_a_file_gives_the_deck_its_name_unless_that_holds_the_rooms_code(tmp_path, written, capsys, name):
    file = tmp_path / f"{name.format(written[0].lower())}.toml"
    run(capsys, tmp_path / "data", "rooms", "export", written[0], "-o", file)
    assert written[0] not in file.read_text("utf-8").upper()
    assert ("Our evening" in file.read_text("utf-8")) == (name == "Our evening")
