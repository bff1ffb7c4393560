from pathlib import Path

import pytest

from decks.importing.importer import import_deck
from decks.source.problems import DeckError


@pytest.fixture
def imported(tmp_path, monkeypatch):
    """Imports a file of this name and content."""
    monkeypatch.chdir(tmp_path)

    def imported(name, content, kind="melo", **options):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        Path("out.toml").unlink(missing_ok=True)
        return import_deck(Path(name), kind, Path("out.toml"), **options)

    return imported


@pytest.fixture
def texts(imported):
    return lambda *arguments, **options: [card.text[""] for card in imported(*arguments, **options).cards]


@pytest.fixture
def refusal(imported):
    """The one line that a file is refused with."""

    def refusal(*arguments, **options):
        with pytest.raises(DeckError) as raised:
            imported(*arguments, **options)
        assert not Path("out.toml").exists()
        (problem,) = raised.value.problems
        return str(problem)

    return refusal
