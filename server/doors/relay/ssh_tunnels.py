"""Reverse tunnels over SSH: to a service that names the link, or to the host's own server."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

import asyncssh

from server.doors.relay import output
from server.doors.relay.choice import Relay
from server.doors.relay.forwarding import Forwarder
from server.doors.relay.login import log_in
from server.doors.relay.tunnel import Addresses, SshAddress, TunnelError

# These services take a forward of this port as a request for a web address.
_WEB_PORT = 80
_LOCALHOST_RUN_OPTIONS = "--output json --inject-http-proxy-headers"
# Also the longest line that is read whole. localhost.run's holds a QR code.
_OUTPUT_BYTES = 131_072
_OTHER_RELAYS = "Try again later, or try --share cloudflared."
_IF_OWN_SERVER = "If it is your own OpenSSH server, add --public-url with its proxy's address."


@dataclass(frozen=True, slots=True)
class Doors:
    web: Forwarder
    ssh: Forwarder
    public_ssh_port: int
    """The port to ask the relay for."""


class ServiceTunnel:
    """To localhost.run or sish, which print the addresses in a session."""

    def __init__(self, relay: Relay, doors: Doors, folder: Path) -> None:
        self._relay = relay
        self._doors = doors
        self._folder = folder
        self.name = relay.host
        self.silence_advice = _IF_OWN_SERVER if relay.kind == "sish" else _OTHER_RELAYS

    async def run(self, announce: Callable[[Addresses], None]) -> NoReturn:
        connection = await log_in(self._relay, self._folder)
        try:
            session = await self._open(connection)
            peer = connection.get_extra_info("peername") or ("",)
            await self._follow(session, Addresses(link_advice=_OTHER_RELAYS, named_by=peer[0]), announce)
        except asyncssh.ChannelOpenError as error:
            said = output.quoted(error.reason)
            raise TunnelError(f"{self.name} refused a session. {self.silence_advice}{said}") from None
        except (asyncssh.Error, OSError):
            raise TunnelError(f"The connection to {self.name} was lost.") from None
        finally:
            connection.close()

    async def _open(self, connection: asyncssh.SSHClientConnection) -> asyncssh.SSHClientProcess[str]:
        is_sish = self._relay.kind == "sish"
        if not await self._doors.web.open(connection, "localhost", _WEB_PORT):
            raise TunnelError(f"{self.name} refused to forward the web. {self.silence_advice}")
        session = await connection.create_process(
            # sish answers a request for a shell, but not one for a command or a terminal.
            None if is_sish else _LOCALHOST_RUN_OPTIONS,
            request_pty=False,
            env={},
            send_env=[],
            stderr=asyncssh.STDOUT,
            errors="replace",
            window=_OUTPUT_BYTES,
        )
        if is_sish:
            # If it refuses, it prints no TCP line, and so no ssh line is offered.
            await self._doors.ssh.open(connection, "localhost", self._doors.public_ssh_port)
        return session

    async def _follow(
        self,
        session: asyncssh.SSHClientProcess[str],
        addresses: Addresses,
        announce: Callable[[Addresses], None],
    ) -> NoReturn:
        last_words = ""
        while line := await session.stdout.readline():
            if link := output.link_in(line):
                addresses = replace(addresses, link=link)
            elif self._relay.kind == "sish" and (ssh := output.ssh_address_in(line)):
                addresses = replace(addresses, ssh=ssh, ssh_advice="Its firewall may close that port.")
            if addresses.link:
                announce(addresses)
            elif output.plain(line).startswith("HTTP:"):
                self.silence_advice = "It offers only plain HTTP: turn on its --https."
            last_words = output.plain(output.message_in(line)) or last_words
            # A relay that prints without end must not hold up the games.
            await asyncio.sleep(0)
        if addresses.link:
            raise TunnelError(f"The connection to {self.name} was lost.")
        said = output.quoted(last_words)
        raise TunnelError(f"{self.name} hung up before it gave a link. {self.silence_advice}{said}")


class OwnServerTunnel:
    """To OpenSSH, on a server whose proxy passes the public link on to `web_port`."""

    silence_advice = "Check that its sshd is working."

    def __init__(
        self, relay: Relay, doors: Doors, folder: Path, public_url: str, public_host: str, web_port: int
    ) -> None:
        self._relay = relay
        self._doors = doors
        self._folder = folder
        self._web_port = web_port
        self.name = relay.host
        ssh = SshAddress(public_host or urlsplit(public_url).hostname or "", doors.public_ssh_port)
        self._addresses = Addresses(
            public_url,
            ssh,
            f"The proxy on {self.name} must pass that name on to 127.0.0.1:{web_port}.",
            f"On {self.name}, set GatewayPorts clientspecified in sshd_config, and open port {ssh.port}.",
        )

    async def run(self, announce: Callable[[Addresses], None]) -> NoReturn:
        connection, doors = await log_in(self._relay, self._folder), self._doors
        try:
            # Under GatewayPorts yes, sshd would open this port to anyone, who could then claim any address.
            if not await doors.web.open(connection, "127.0.0.1", self._web_port, local_only=True):
                raise TunnelError(
                    f"{self.name} refused to forward port {self._web_port}. It needs AllowTcpForwarding, and "
                    "that port free: an earlier tunnel holds it until sshd notices that it is dead."
                )
            if await doors.ssh.open(connection, "", doors.public_ssh_port):
                announce(self._addresses)
            else:
                advice = f"{self.name} refused to forward that port. Choose another with --public-port."
                announce(replace(self._addresses, ssh_advice=advice))
            await connection.wait_closed()
            raise TunnelError(f"The connection to {self.name} was lost.")
        except asyncssh.Error:
            raise TunnelError(f"The connection to {self.name} was lost.") from None
        finally:
            connection.close()
