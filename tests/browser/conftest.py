import socket
import subprocess

import pytest

from tests.browser.gallery import open_chromium
from tests.browser.phone import Phone
from tests.e2e import launcher
from tests.e2e.deck import write_deck
from tests.processes import ROOT, environment, need, until


# For a module, no longer: while Playwright is open, no other event loop can run in this thread.
@pytest.fixture(scope="module")
def chromium():
    with open_chromium() as browser:
        yield browser


@pytest.fixture(autouse=True)
def _close_pages(chromium):
    yield
    for context in chromium.contexts:
        context.close()


@pytest.fixture
def serve_web(serve, tmp_path):
    def start(**settings):
        return serve(write_deck(tmp_path / "data"), launcher=launcher.NAME, **{"web_port": 0, **settings})

    return start


@pytest.fixture
def open_phone(chromium):
    """No page may raise an error, break its security policy, or ask anything of another host."""
    phones = []

    def start(address, name="Ana", **options):
        phones.append(Phone(chromium, address, name, **options))
        return phones[-1]

    yield start
    assert not [fault for phone in phones for fault in phone.faults]


@pytest.fixture
def free_port():
    def find():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            return listener.getsockname()[1]

    return find


@pytest.fixture
def behind_caddy(serve_web, free_port, tmp_path):
    """A server and its HTTPS address, through the shipped site, with Caddy's own certificate."""
    program, log, port = need("caddy", "caddy"), tmp_path / "caddy.log", free_port()
    address = f"https://localhost:{port}"
    server = serve_web(public_url=address, trusted_proxies="127.0.0.1")
    options = "admin off", "local_certs", "skip_install_trust", "auto_https disable_redirects"
    options += ("default_bind 127.0.0.1",)
    site = (ROOT / "deploy" / "Caddyfile").read_text()
    (tmp_path / "Caddyfile").write_text("{\n" + "\n".join(options) + "\n}\n" + site)
    variables = environment(
        HOME=str(tmp_path),
        PARLOUR_DOMAIN=f"localhost:{port}",
        PARLOUR_UPSTREAM=f"127.0.0.1:{server.web_port}",
    )
    with log.open("w") as output:
        caddy = subprocess.Popen([program, "run"], cwd=tmp_path, env=variables, stderr=output)
    try:
        until(lambda: "certificate obtained successfully" in log.read_text(), log.read_text)
        yield server, address
    finally:
        caddy.kill()
        caddy.wait()
