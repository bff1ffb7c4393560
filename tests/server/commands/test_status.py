"""What `parlour status` says of the data folder."""

import json

from server.store.database import SERVER_DATABASE
from tests.server.commands.command import run


def test_old_copies_of_the_database_are_named_until_they_are_deleted(capsys, tmp_path):
    copies = [tmp_path / f"{SERVER_DATABASE}.{kind}" for kind in ("damaged-1", "format-1")]
    for copy in copies:
        copy.touch()
    assert json.loads(run(capsys, tmp_path, "status", "--json")[1])["old_copies"] == list(map(str, copies))
    copies[0].unlink()
    printed = run(capsys, tmp_path, "status")[1]
    assert f"Note: {copies[1]} still holds" in printed and "damaged-1" not in printed
