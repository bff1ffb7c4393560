"""The kill test must be able to fail."""

import pytest

from tests.server.store.killing.remains import HalfMade, Lost
from tests.server.store.killing.rounds import kill_again_and_again


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "error", "message"),
    [
        ("games are shown before they are saved", Lost, "is the last one stored"),
        ("daily cards are not saved", HalfMade, "rows are not those of its change"),
        ("vetoes are lost on loading", Lost, "veto was shown"),
        ("links are not saved", Lost, "device was shown"),
        ("signing out is not saved", Lost, "device signed out was shown"),
        ("a moment takes the place of the last", HalfMade, "half kept"),
        ("a moment is saved without its room", HalfMade, "rows that its room doesn't know of"),
    ],
)
async def test_it_is_noticed_if(tmp_path, fault, error, message):
    with pytest.raises(error, match=message):
        await kill_again_and_again(tmp_path / "data", 200, fault)
