"""Logging in to a relay by SSH. Its host key is remembered at first use, and a changed one is refused."""

import os
import socket
from pathlib import Path
from typing import Any

import asyncssh

from server.doors.relay.choice import ANONYMOUS_USER, Relay
from server.doors.relay.output import plain, quoted
from server.doors.relay.tunnel import TunnelError

CONNECT_SECONDS = 15
# Relays drop an idle tunnel. This is also how one that died while the laptop slept is noticed.
KEEPALIVE_SECONDS = 8
_MISSED_KEEPALIVES = 2


async def log_in(relay: Relay, folder: Path) -> asyncssh.SSHClientConnection:
    path = folder / "relays" / f"{relay.host.replace(':', '-')}_{relay.port or 22}.pub"
    known = _remembered_key(path)
    try:
        connection = await asyncssh.connect(
            relay.host,
            known_hosts=([known], [], []) if known else None,
            # Whatever ~/.ssh/config says, the relay gets no way back to the agent or the display.
            agent_forwarding=False,
            x11_forwarding=False,
            connect_timeout=CONNECT_SECONDS,
            keepalive_interval=KEEPALIVE_SECONDS,
            keepalive_count_max=_MISSED_KEEPALIVES,
            **_account(relay),
        )
    except asyncssh.PermissionDenied:
        raise TunnelError(
            f"{relay.host} did not let us log in. Check the user name, and that it knows your key. "
            "A key with a passphrase must be in your agent: run ssh-add."
        ) from None
    except asyncssh.Error as error:
        # Only the known kind of key is asked for, so a key of another kind fails the exchange.
        other_kind = isinstance(error, asyncssh.KeyExchangeFailed) and "host key" in error.reason
        if known and (other_kind or isinstance(error, asyncssh.HostKeyNotVerifiable)):
            raise TunnelError(
                f"The host key of {relay.host} has changed, so someone may be posing as it. "
                f"If you know that the change is real, delete {path}"
            ) from None
        raise TunnelError(f"{relay.host} closed the connection.{quoted(error.reason)}") from None
    except OSError as error:
        raise TunnelError(
            f"Cannot connect to {relay.host}: {_cause(error)}. Check your connection. "
            "If this network blocks SSH, try --share cloudflared, or a phone's hotspot."
        ) from None
    except ValueError as error:
        raise TunnelError(f"Cannot use your SSH keys or ~/.ssh/config: {plain(str(error))}") from None
    if not known and (key := connection.get_server_host_key()):
        try:
            _remember(key, path)
        except OSError as error:
            connection.abort()
            raise TunnelError(f"Cannot save the relay's host key in {path}: {_cause(error)}.") from None
    return connection


def _account(relay: Relay) -> dict[str, Any]:
    account: dict[str, Any] = {"port": relay.port or (), "username": relay.user or ()}
    if relay.user == ANONYMOUS_USER:
        # It needs no key, so it isn't shown any.
        account |= {"config": None, "client_keys": None, "gss_host": None, "password": ""}
    return account


def _cause(error: OSError) -> str:
    if isinstance(error, socket.gaierror):
        return "its name was not found"
    return os.strerror(error.errno).lower() if error.errno else "it does not answer"


def _remembered_key(path: Path) -> asyncssh.SSHKey | None:
    try:
        return asyncssh.read_public_key(path)
    except FileNotFoundError:
        return None
    except (OSError, ValueError):
        raise TunnelError(f"Cannot read the relay's host key. To trust it anew, delete {path}") from None


def _remember(key: asyncssh.SSHKey, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    draft = path.with_suffix(".new")
    key.write_public_key(draft)
    draft.replace(path)
