"""The real command, with a host in plain mode."""

import asyncio
import json
import subprocess

import pytest
import yaml

from tests.processes import ROOT, Server, parlour, until
from tests.server.posts.services import SECRET


def host_a_room(folder, services):
    server = Server(folder, seed=None, webhook_hosts=services.origin)
    try:
        terminal = server.ssh(TERM="dumb")
        for shown, typed in (
            ("name", "Ann"),
            ("(?i)new room", "n"),
            ("(?i)invite", "m"),
            ("This room", "r"),
            ("Posts to your chat", "p"),
            ("posts nowhere", "1"),
            ("Paste the address", services.address("google_chat")),
        ):
            terminal.expect(shown)
            terminal.type(f"{typed}\r")
        terminal.expect("Posts go to Google Chat")
        services.answer(404)
        terminal.type("/back\r/back\r/back\ri\rp\r")
        until(lambda: "post failed" in server.log, lambda: terminal.text, terminal.pump)
        status = subprocess.run(parlour("status", "--json", "--data-dir", folder), capture_output=True)
        terminal.close()
    finally:
        assert server.stop() == 0
    return json.loads(status.stdout), terminal.raw.decode() + server.log + status.stdout.decode()


@pytest.mark.slow
async def test_the_address_is_in_no_transcript_log_or_status(tmp_path, services):
    status, written = await asyncio.to_thread(host_a_room, tmp_path / "data", services)
    assert [(one["service"], one["trouble"]) for one in status["failing_posts"]] == [("google_chat", "gone")]
    assert "ssh -p" in services.texts[0]
    assert SECRET not in written


def test_the_unit_and_the_container_may_connect_out():
    unit = (ROOT / "deploy/parlour.service").read_text().splitlines()
    settings = dict(line.split("=", 1) for line in unit if "=" in line and not line.startswith("#"))
    assert {"AF_INET", "AF_INET6"} <= set(settings["RestrictAddressFamilies"].split())
    assert not {"IPAddressDeny", "PrivateNetwork"} & set(settings)
    plain, https = (
        yaml.safe_load((ROOT / "deploy" / name).read_text())
        for name in ("compose.yaml", "compose.https.yaml")
    )
    assert not plain["networks"]["default"].get("internal")
    assert "default" in https["services"]["parlour"]["networks"]
