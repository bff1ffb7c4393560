"""The installer's last check: an SSH handshake with the server that it started, then what to tell friends.

Usage: greet.py CONFIG [ADDRESS], where ADDRESS is given if the server isn't listening where CONFIG says.
"""

import asyncio
import sys
from pathlib import Path

from server import control
from server.config import load_config
from server.ssh import addresses

_LOOPBACK = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


async def greet(file: str, address: str = "") -> None:
    # After server.ssh, which quietens the warnings that this import gives.
    import asyncssh

    config = load_config({}, {}, Path(file))
    status = control.ask(config.folder(), {"ask": "status"})
    if status is None:
        sys.exit("The server has stopped.")
    port = config.port if address else status["port"]
    address = address or _LOOPBACK.get(config.host, config.host)
    try:
        async with asyncio.timeout(30):
            key = await asyncssh.get_server_host_key(address, status["port"], config=None)
    except (OSError, asyncssh.Error) as error:
        sys.exit(f"No SSH handshake with {address} port {status['port']}: {error or 'timed out'}")
    if key is None or key.get_fingerprint() != status["fingerprint"]:
        sys.exit(f"Another server answers on {address} port {status['port']}.")
    invitation = addresses.invitation(config, "game", addresses.own_address(config), port)
    print(f"Friends join with:\n\n    {invitation}\n\nHost key fingerprint: {key.get_fingerprint()}")
    print(f"Open TCP port {port} in your firewall and your provider's, as in: sudo ufw allow {port}/tcp")
    if not config.public_host:
        print("That address is a guess. To set it, run the installer again with --public-host NAME.")


if __name__ == "__main__":
    asyncio.run(greet(*sys.argv[1:]))
