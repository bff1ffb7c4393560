import pytest

from tests.e2e import launcher
from tests.e2e.deck import write_deck


@pytest.fixture
def server(serve, tmp_path):
    return serve(write_deck(tmp_path / "data"), launcher=launcher.NAME)
