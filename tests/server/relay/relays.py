"""Relays on loopback: stand-ins for the public services, a real OpenSSH server, and Caddy in front of each.

Nothing here may name a real relay. Every link is an address on this machine.
"""

import asyncio
import getpass
import json
import os
import socket
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

import asyncssh
import psutil
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.processes import environment, need, until


def free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def wait_for_port(port, process, log):
    def listening():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    until(listening, log.read_text)


def write_certificate(path):
    """For 127.0.0.1, signed by itself, with its key in the same file."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=relay")
    day = timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    certificate = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)


class Front:
    """Caddy, which ends TLS for two links and passes both on to `upstream`. The second rewrites Host."""

    def __init__(self, folder):
        first, second, self.upstream = free_ports(3)
        self.links = [f"https://127.0.0.1:{port}" for port in (first, second)]
        self.certificate = folder / "front.pem"
        write_certificate(self.certificate)
        tls, proxy = f"tls {self.certificate} {self.certificate}", f"reverse_proxy 127.0.0.1:{self.upstream}"
        (folder / "Caddyfile").write_text(
            "{\nadmin off\nauto_https off\ndefault_bind 127.0.0.1\n}\n"
            f"https://:{first} {{\n{tls}\n{proxy}\n}}\n"
            f"https://:{second} {{\n{tls}\n{proxy} {{\nheader_up Host inside.invalid\n}}\n}}\n"
        )
        log = folder / "caddy.log"
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [need("caddy", "caddy"), "run"], cwd=folder, env=environment(HOME=str(folder)), stderr=output
            )
        for port in (first, second):
            wait_for_port(port, self.process, log)

    def close(self):
        self.process.kill()
        self.process.wait()


class Service:
    """Speaks as localhost.run does to the user nokey, and as sish does to anyone else.

    It gives `link`, and prints `script` instead if that is set. It refuses to forward the ports in `refused`.
    """

    def __init__(self, front):
        self.front, self.link = front, front.links[0]
        self.key = asyncssh.generate_private_key("ssh-ed25519")
        self.port, self.tcp_port = free_ports(2)
        self.script, self.refused = None, ()
        self.allowed_key = None
        self.connections, self.sessions, self.listeners, self.offered_keys = [], [], [], []
        self._acceptor = None

    async def start(self):
        self._acceptor = await asyncssh.listen(
            "127.0.0.1",
            self.port,
            server_factory=lambda: _Visit(self),
            server_host_keys=[self.key],
            process_factory=self._session,
            reuse_address=True,
            config=None,
            gss_host=None,
        )
        return self

    def cut(self):
        for connection in self.connections:
            connection.abort()

    async def stop(self):
        self._acceptor.close()
        self.cut()
        for connection in self.connections:
            await connection.wait_closed()

    async def _session(self, process):
        self.sessions.append(process)
        if self.script is not None:
            process.stdout.write(self.script)
        elif process.get_extra_info("username") == "nokey":
            process.stderr.write("To manage custom domains go to https://admin.invalid/\n")
            process.stdout.write(
                json.dumps({"event": "authn", "message": "See https://docs.invalid/"}) + "\n"
            )
            self.announce()
        else:
            process.stdout.write(
                "\x1b[41mPress Ctrl-C to close the session.\x1b[0m\r\n\r\n"
                f"Service console can be accessed here: https://console.invalid/_sish/console\r\n"
                f"\x1b[44mHTTP\x1b[0m: {self.link.replace('https', 'http')}\r\n"
                f"\x1b[44mHTTPS\x1b[0m: {self.link}\r\n\r\n"
            )
        await process.wait_closed()

    def announce(self):
        """As localhost.run does at first, and whenever it changes the address."""
        session, address = self.sessions[-1], self.link.removeprefix("https://")
        text = f"{address} tunneled with tls termination, {self.link}\r\n" + "\x1b[7m  \x1b[0m" * 2000
        event = {"event": "tcpip-forward", "status": "success", "address": address, "tls_termination": True}
        wants_json = "--output json" in (session.command or "")
        session.stdout.write((json.dumps({**event, "message": text}) if wants_json else text) + "\n")


class _Visit(asyncssh.SSHServer):
    def __init__(self, service):
        self._service = service

    def connection_made(self, connection):
        self._connection = connection
        self._service.connections.append(connection)

    def begin_auth(self, username):
        return username == "nokey" or self._service.allowed_key is not None

    def public_key_auth_supported(self):
        return True

    def validate_public_key(self, username, key):
        self._service.offered_keys.append(key)
        return key == self._service.allowed_key

    def password_auth_supported(self):
        return self._service.allowed_key is None

    def validate_password(self, username, password):
        return True

    async def server_requested(self, host, port):
        service = self._service
        anonymous = self._connection.get_extra_info("username") == "nokey"
        if port in service.refused or (port != 80 and (anonymous or host != "localhost")):
            return False
        own_port = service.front.upstream if port == 80 else service.tcp_port
        listener = await self._connection.forward_local_port("127.0.0.1", own_port, host, port)
        service.listeners.append(listener)
        if port != 80 and service.script is None:
            # sish picks a port of its own, and says which only in the session.
            line = f"\x1b[44mTCP\x1b[0m: 127.0.0.1:{own_port}\r\n"
            asyncio.get_running_loop().call_later(0.01, lambda: service.sessions[-1].stdout.write(line))
        return listener


class OpenSsh:
    """A real sshd that lets in `key`. It listens, and forwards, on loopback alone."""

    def __init__(self, folder, key, *settings):
        (self.port,) = free_ports(1)
        self.relay = f"{getpass.getuser()}@127.0.0.1:{self.port}"
        asyncssh.generate_private_key("ssh-ed25519").write_private_key(folder / "sshd_key")
        (folder / "sshd_key").chmod(0o600)
        key.write_public_key(folder / "allowed")
        lines = (
            *settings,
            *(f"ListenAddress 127.0.0.1:{self.port}", f"HostKey {folder / 'sshd_key'}", "PidFile none"),
            *(f"AuthorizedKeysFile {folder / 'allowed'}", "StrictModes no", "UsePAM no", "GatewayPorts no"),
            *("PasswordAuthentication no", "KbdInteractiveAuthentication no", "ForceCommand true"),
        )
        (folder / "sshd_config").write_text("\n".join(lines) + "\n")
        if os.geteuid() == 0:
            # Run as root it needs this, which its service would have made.
            Path("/run/sshd").mkdir(exist_ok=True)
        log = folder / "sshd.log"
        with log.open("w") as output:
            command = [need_daemon("sshd", "openssh-server"), "-D", "-e", "-f", folder / "sshd_config"]
            self.process = subprocess.Popen(command, stderr=output)
        wait_for_port(self.port, self.process, log)

    def cut(self):
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()

    def close(self):
        self.cut()
        self.process.kill()
        self.process.wait()


def need_daemon(program, package):
    """These are on root's PATH alone."""
    usual = Path("/usr/sbin", program)
    return str(usual) if usual.exists() else need(program, package)


_CLOUDFLARED = """#!{python}
import asyncio, os, pathlib, sys

assert sys.argv[1] == "tunnel" and sys.argv[sys.argv.index("--config") + 1] == os.devnull
port = int(sys.argv[sys.argv.index("--url") + 1].removeprefix("http://127.0.0.1:"))
folder = pathlib.Path(__file__).parent
(folder / "pid").write_text(str(os.getpid()))

async def copy(reader, writer):
    try:
        while data := await reader.read(65536):
            writer.write(data)
    except OSError:
        pass
    writer.close()

async def carry(reader, writer):
    door_reader, door_writer = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(copy(reader, door_writer), copy(door_reader, writer))

async def main():
    server = await asyncio.start_server(carry, "127.0.0.1", {upstream})
    for line in (
        "Thank you for trying Cloudflare Tunnel. See the terms (https://terms.invalid/website-terms/).",
        "+------------------------------------------------------+",
        "|  Your quick Tunnel has been created! Visit it at:    |",
        "|  " + (folder / "link").read_text() + "               |",
        "+------------------------------------------------------+",
        "Registered tunnel connection connIndex=0 protocol=quic",
    ):
        print("2026-01-01T20:00:00Z INF", line, file=sys.stderr, flush=True)
    await server.serve_forever()

asyncio.run(main())
"""


class Cloudflared:
    """A program of that name in `folder`, which must be the whole of PATH."""

    def __init__(self, folder, front):
        self.folder = folder
        folder.mkdir()
        (folder / "cloudflared").write_text(
            _CLOUDFLARED.format(python=sys.executable, upstream=front.upstream)
        )
        (folder / "cloudflared").chmod(0o755)
        self.give(front.links[0])

    def give(self, link):
        (self.folder / "link").write_text(link)

    @property
    def pid(self):
        return int((self.folder / "pid").read_text())

    def cut(self):
        psutil.Process(self.pid).kill()
