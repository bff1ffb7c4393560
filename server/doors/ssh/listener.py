"""Listening for SSH connections, and letting them go."""

import asyncio
import os
import socket

import asyncssh
from asyncssh.encryption import get_encryption_algs
from asyncssh.kex import get_kex_algs
from asyncssh.mac import get_mac_algs

from engine.actions import Event
from server.access import addresses
from server.base.errors import CommandError
from server.doors.ssh import keepalive
from server.doors.ssh.allowlist import allow_list
from server.doors.ssh.connection import Connection, ListenerState
from server.doors.ssh.login_queue import LoginQueue
from server.sessions.hub import Hub
from tui.screen.private import leave_standard_streams_alone

# Dropbear 2022 can't connect with asyncssh's default order. ML-KEM spares players a warning from OpenSSH.
_KEY_EXCHANGES = ("curve25519-sha256", "mlkem768x25519-sha256", "curve25519-sha256@libssh.org")
# Not ChaCha20: most clients would choose it, and asyncssh takes five times as long over each packet with it.
_CIPHERS = ("aes256-gcm@openssh.com", "aes128-gcm@openssh.com", "aes256-ctr", "aes128-ctr")
_MACS = ("hmac-sha2-256-etm@openssh.com", "hmac-sha2-512-etm@openssh.com", "hmac-sha2-256", "hmac-sha2-512")
_VARIABLES = ("LANG", "LC_ALL", "LC_MESSAGES", "COLORTERM", "NO_COLOR", "TZ")
_GOODBYE_SECONDS = 3


class Listener:
    def __init__(self, hub: Hub, key: asyncssh.SSHKey) -> None:
        config = hub.config
        self._key = key
        allowed_keys, logins = allow_list(config.authorized_keys), LoginQueue(config, hub.clock)
        self._shared = ListenerState(hub, addresses.own_address(config), allowed_keys, logins)
        self.port = 0

    @property
    def invitation(self) -> str:
        return addresses.invitation(self._shared.hub.config, "game", self._shared.own_address, self.port)

    async def start(self) -> None:
        leave_standard_streams_alone()
        config = self._shared.hub.config
        try:
            self._acceptor = await asyncssh.listen(
                config.host,
                config.port,
                reuse_address=True,
                config=None,
                server_factory=lambda: Connection(self._shared),
                server_host_keys=[self._key],
                server_version="Parlour",
                kex_algs=_supported(_KEY_EXCHANGES, get_kex_algs()),
                encryption_algs=_supported(_CIPHERS, get_encryption_algs()),
                mac_algs=_supported(_MACS, get_mac_algs()),
                compression_algs=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                accept_env=_VARIABLES,
                # Older clients sign only this way with an RSA key, and their players would be strangers.
                pubkey_signature_algs="+ssh-rsa",
                keepalive_interval=keepalive.INTERVAL_SECONDS,
                keepalive_count_max=keepalive.MAX_UNANSWERED,
                # Connection keeps these limits itself: they follow the config, and say why they refuse.
                login_timeout=0,
                max_startups=None,
                max_auth_tries=None,
                max_sessions=None,
            )
        except OSError as error:
            cause = (
                error.strerror
                if isinstance(error, socket.gaierror) or not error.errno
                else os.strerror(error.errno)
            )
            place = f"{config.host} port {config.port}" if config.host else f"port {config.port}"
            raise CommandError(
                f"cannot listen on {place}: {cause or error}. Try another --port or --host."
            ) from None
        # Given port 0, each version of IP gets a port of its own, and invitations prefer version 4.
        self.port = min(self._acceptor.sockets, key=lambda listening: listening.family).getsockname()[1]
        self._shared.hub.invitation = addresses.invitation(
            config, "{code}", self._shared.own_address, self.port
        )

    async def stop(self) -> None:
        """Each player is told, and gets their terminal back and an exit status of 0, before the line goes."""
        shared = self._shared
        self._acceptor.close()
        shared.hub.stop(Event("closed.shutdown"))
        await shared.hub.settled()
        if shared.tasks:
            await asyncio.wait(shared.tasks, timeout=_GOODBYE_SECONDS)
        if closing := [asyncio.ensure_future(connection.wait_closed()) for connection in shared.connections]:
            await asyncio.wait(closing, timeout=1)
        for connection in tuple(shared.connections):
            connection.abort()
        shared.delayed_close.close()


def _supported(wanted: tuple[str, ...], available: list[bytes]) -> list[str]:
    """Which there are depends on how `cryptography` was built, and asyncssh refuses a name that it lacks."""
    return [name for name in wanted if name.encode() in available]
