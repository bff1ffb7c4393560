"""The Compose files as Compose itself reads them, and what Parlour then makes of the result."""

import shutil
from ipaddress import ip_network

import pytest
import yaml

from server.settings.config import load_config, unknown_variables
from server.settings.envfile import password_as_typed
from tests.deploy.tools import DEPLOY, attempt, run
from tests.processes import need

pytestmark = pytest.mark.slow

HTTPS = "COMPOSE_FILE=compose.yaml:compose.https.yaml"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(DEPLOY, tmp_path / "deploy", ignore=shutil.ignore_patterns(".env"))


def composed(folder, *lines):
    (folder / ".env").write_text("".join(f"{line}\n" for line in lines))
    run_quietly = f"{need('docker-compose', 'docker-compose')} config 2>/dev/null"
    return yaml.safe_load(run("sh", "-c", run_quietly, cwd=folder))


def config_in(service, folder):
    """As the container would load it."""
    given = {name: str(value) for name, value in service["environment"].items() if value is not None}
    # Compose prints each $ twice, so that its output can be read again.
    environ = {name: value.replace("$$", "$") for name, value in given.items()}
    (mount,) = (str(volume) for volume in service["volumes"] if str(folder) in str(volume))
    assert "/deploy" in mount.replace(str(folder), "") and not unknown_variables(environ)
    environ["PARLOUR_ENV_FILE"] = environ["PARLOUR_ENV_FILE"].replace("/deploy", str(folder))
    return load_config({}, password_as_typed(environ)[0], None)


def published(service):
    """Older releases print a port as text."""
    pairs = (
        port.split("/")[0].split(":") if isinstance(port, str) else (port["published"], port["target"])
        for port in service["ports"]
    )
    return {(int(outside), int(inside)) for outside, inside in pairs}


def test_by_itself_it_opens_only_ssh_and_invites_to_the_port_that_it_publishes(folder):
    services = composed(folder, "PARLOUR_PUBLIC_HOST=play.example.org", "PARLOUR_PUBLIC_PORT=2200")[
        "services"
    ]
    (service,) = services.values()
    config = config_in(service, folder)
    assert (config.public_host, config.web_port, config.password) == ("play.example.org", None, "")
    assert published(service) == {(config.public_port, config.port)} == {(2200, 2222)}
    assert service["build"]["context"] == str(folder.parent)


@pytest.mark.parametrize("password", ["$ecret", "tea #2", "pa$$word", "${HOME}s", "it's \\n", "sesame"])
def test_a_password_arrives_as_typed(folder, password):
    service = composed(folder, f"PARLOUR_PASSWORD={password}")["services"]["parlour"]
    assert config_in(service, folder).password == password


def test_with_https_only_caddy_reaches_the_web_port_and_only_its_network_is_trusted(folder):
    whole = composed(folder, "PARLOUR_PUBLIC_HOST=play.example.org", HTTPS)
    parlour, caddy = whole["services"]["parlour"], whole["services"]["caddy"]
    config = config_in(parlour, folder)
    assert (
        config.public_url == f"https://{caddy['environment']['PARLOUR_DOMAIN']}" == "https://play.example.org"
    )
    (alias,) = parlour["networks"]["proxy"]["aliases"]
    assert caddy["environment"]["PARLOUR_UPSTREAM"] == f"{alias}:{config.web_port}"
    assert config.trusted_proxies == (whole["networks"]["proxy"]["ipam"]["config"][0]["subnet"],)
    assert (published(parlour), published(caddy)) == ({(2222, 2222)}, {(80, 80), (443, 443)})


@pytest.mark.parametrize("lines", [[], [HTTPS]])
def test_whatever_publishes_a_port_has_ipv6_so_that_visitors_keep_their_own_addresses(folder, lines):
    whole = composed(folder, "PARLOUR_PUBLIC_HOST=play.example.org", *lines)
    network = whole["networks"]["default"]
    assert network["enable_ipv6"] is True
    assert ip_network(network["ipam"]["config"][0]["subnet"]).subnet_of(ip_network("fd00::/8"))
    assert all("default" in service.get("networks", ["default"]) for service in whole["services"].values())


def test_https_with_no_domain_is_refused(folder):
    (folder / ".env").write_text(f"{HTTPS}\n")
    done = attempt(need("docker-compose", "docker-compose"), "config", cwd=folder)
    assert done.returncode and "put your domain in .env" in done.stdout
