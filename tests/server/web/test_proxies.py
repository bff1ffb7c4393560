"""Real proxies in front of the door: what they log, and what is said when they are set up wrongly."""

import re
import subprocess
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import aiohttp
import pytest

from server.doors.relay.check import Checker
from server.doors.relay.tunnel import Addresses
from tests.browser.gallery import open_chromium
from tests.processes import ROOT, environment, need
from tests.server.relay.relays import free_ports, need_daemon, wait_for_port
from tests.server.web.client import WebPlayer
from tui.languages.words import Words

t = Words()
MANUAL = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
MISTAKES = {
    "no_websocket": re.sub(r".*Upgrade.*\n", "", MANUAL),
    "wrong_origin": MANUAL.replace("$http_host", "$host"),
}
LOGGED = {"no_websocket": "its WebSocket did not arrive", "wrong_origin": "Host $http_host, not $host"}


@pytest.fixture
def run_proxy(tmp_path):
    running = []

    def start(command, port, **variables):
        log = tmp_path / "proxy.log"
        with log.open("w") as output:
            variables = environment(HOME=str(tmp_path), **variables)
            running.append(subprocess.Popen(command, stderr=output, env=variables, cwd=tmp_path))
        wait_for_port(port, running[-1], log)
        return log

    yield start
    for process in running:
        process.kill()
        process.wait()


@pytest.fixture
def nginx(run_proxy, tmp_path):
    def start(location, upstream):
        (port,) = free_ports(1)
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\nhttp { access_log off;\n"
            + "".join(f"{kind}_temp_path scratch;\n" for kind in kinds)
            + f"server {{ listen 127.0.0.1:{port};\n{location.replace('8222', str(upstream))} }} }}\n"
        )
        run_proxy(
            [need_daemon("nginx", "nginx-light"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], port
        )
        return f"http://127.0.0.1:{port}"

    return start


async def test_the_manuals_nginx_settings_work(open_site, nginx):
    site = await open_site(trusted_proxies=("127.0.0.1",))
    link, checker = nginx(MANUAL, site.door.port), Checker(site.door.server_id, "")
    assert await checker.link_problem(Addresses(link)) is None
    assert checker.sees_visitors


@pytest.mark.parametrize("mistake", MISTAKES)
async def test_a_mistake_is_named_to_the_page_and_once_in_the_log(site, nginx, caplog, mistake):
    link = nginx(MISTAKES[mistake], site.door.port)
    player = WebPlayer(link)
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await player.open()
    await player.close()
    async with aiohttp.ClientSession() as http:
        for _ in range(2):
            answer = await (await http.get(f"{link}/trouble", params={"from": link})).json()
            assert answer == {"cause": t(f"hosting.{mistake}"), "fix": t(f"hosting.{mistake}_fix")}
    assert caplog.text.count(LOGGED[mistake]) == 1
    problem = await Checker(site.door.server_id, "").link_problem(Addresses(link))
    assert "WebSocket does not get through" in problem.cause


@pytest.mark.slow
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_browser_shows_it_within_ten_seconds(serve, nginx, mistake):
    server = serve(web_port=0)
    with open_chromium() as browser:
        page = browser.new_page()
        page.clock.install(time=0)
        page.clock.pause_at(1)
        page.goto(nginx(MISTAKES[mistake], server.web_port))
        page.clock.run_for(9000)
        page.get_by_text(t(f"hosting.{mistake}_fix")).wait_for()
    assert LOGGED[mistake] in server.log


def test_the_shipped_caddy_site_logs_no_room_code_while_parlour_is_down(run_proxy, tmp_path):
    port, nobody = free_ports(2)
    site = (ROOT / "deploy" / "Caddyfile").read_text()
    (tmp_path / "Caddyfile").write_text("{\nadmin off\ndefault_bind 127.0.0.1\n}\n" + site)
    link = f"http://127.0.0.1:{port}"
    log = run_proxy(
        [need("caddy", "caddy"), "run"], port, PARLOUR_DOMAIN=link, PARLOUR_UPSTREAM=f"127.0.0.1:{nobody}"
    )
    with pytest.raises(HTTPError, match="502"):
        build_opener(ProxyHandler({})).open(f"{link}/BCDFGH")
    assert "BCDFGH" not in log.read_text()
