"""The installer's last check: a visit to the server that it started, then what to tell friends.

Usage: greet.py CONFIG [ADDRESS], where ADDRESS is given if the server isn't listening where CONFIG says.
"""

import asyncio
import sys
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import asyncssh

from server.access import addresses
from server.cli import control
from server.cli.control import Message
from server.settings.config import Config, load_config

_LOOPBACK = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
_SECONDS = 30


def greet(file: str, address: str = "") -> None:
    config = load_config({}, {}, Path(file))
    status = control.ask(config.folder(), {"ask": "status"})
    if status is None:
        sys.exit("The server has stopped.")
    asyncio.run(_shake_hands(address or _LOOPBACK.get(config.host, config.host), status))
    ports = [config.port if address else status["port"]]
    ways_in = [addresses.invitation(config, "game", addresses.own_address(config), ports[0])]
    if status["web_port"]:
        web_address = address or _LOOPBACK.get(config.web_listens_on, config.web_listens_on)
        _fetch_home_page(web_address, status["web_port"])
        web_port = config.web_port if address else status["web_port"]
        ways_in.append(_link(config, web_port) if address else status["link"])
        ports += [80, 443] if config.public_url.startswith("https:") else [web_port]
    print("Friends join with:\n", *(f"    {way}" for way in ways_in), sep="\n")
    print(f"\nHost key fingerprint: {status['fingerprint']}")
    listed, noun = ",".join(map(str, ports)), "ports" if ports[1:] else "port"
    print(
        f"Open TCP {noun} {listed} in your firewall and your provider's, as in: sudo ufw allow {listed}/tcp"
    )
    if not config.public_host:
        print("That address is a guess. To set it, run the installer again with --public-host NAME.")
    if status["web_port"] and not config.public_url.startswith("https:"):
        print("The web is served without TLS. For HTTPS, run the installer again with --domain NAME.")
    for problem in status["problems"]:
        print(f"Problem: {problem}")


async def _shake_hands(address: str, status: Message) -> None:
    try:
        async with asyncio.timeout(_SECONDS):
            key = await asyncssh.get_server_host_key(address, status["port"], config=None)
    except (OSError, asyncssh.Error) as error:
        sys.exit(f"No SSH handshake with {address} port {status['port']}: {error or 'timed out'}")
    if key is None or key.get_fingerprint() != status["fingerprint"]:
        sys.exit(f"Another server answers on {address} port {status['port']}.")


def _fetch_home_page(address: str, port: int) -> None:
    try:
        with closing(HTTPConnection(address, port, timeout=_SECONDS)) as connection:
            connection.request("GET", "/")
            answer = connection.getresponse()
    except (OSError, HTTPException) as error:
        sys.exit(f"No home page at {address} port {port}: {error}")
    if answer.status != 200:
        sys.exit(f"No home page at {address} port {port}: {answer.status} {answer.reason}")


def _link(config: Config, port: int) -> str:
    host = config.public_host or config.web_host or addresses.own_address(config)
    return config.public_url or f"http://{f'[{host}]' if ':' in host else host}:{port}"


if __name__ == "__main__":
    greet(*sys.argv[1:])
