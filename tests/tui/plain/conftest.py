import pytest

from tests.tui.plain.listener import own_decks


@pytest.fixture
def parlour(open_parlour, tmp_path):
    return open_parlour(decks=own_decks(tmp_path))
