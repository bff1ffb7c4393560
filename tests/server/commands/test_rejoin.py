"""`parlour rooms rejoin`."""

import re

import pytest

from server.base.errors import CommandError
from server.cli.commands.rooms import rejoin
from server.settings.config import Config
from tests.server.commands.command import leave_a_game
from tests.server.sessions.evening import room, stage, visit


@pytest.mark.parametrize("running", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_new_code_opens_the_seat_and_the_old_one_does_not(tmp_path, open_hub, serve, capsys, running):
    before = leave_a_game(open_hub, tmp_path / "data")
    config, server = Config(data_dir=tmp_path / "data"), running and serve()
    with pytest.raises(CommandError, match="Its members are: Ana, Bo, Cy"):
        rejoin(config, before.room.code, "Zed")
    with pytest.raises(CommandError, match="no room BBBBBB"):
        rejoin(config, "BBBBBB", "Ana")
    assert rejoin(config, before.room.code.lower(), "ana") == 0
    (new,) = re.findall(r"^    (\S+)$", capsys.readouterr().out, re.MULTILINE)
    if server:
        server.stop()
    parlour = open_hub()
    assert stage(visit(parlour, code=before.held[0].rejoin_code)) != "room"
    assert room(visit(parlour, code=new)).you == before.room.you
