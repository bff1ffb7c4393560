"""One SSH connection: who it is, and the channels that it may open. Forwarding stays refused by default."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import asyncssh
from asyncssh import SSHAuthorizedKeys, SSHKey, SSHServerConnection

from server.access import addresses
from server.access.visitor import Visitor
from server.base.log import log, where
from server.doors.ssh import keepalive
from server.doors.ssh.channel import Caller, Channel
from server.doors.ssh.delayed_close import DelayedClose
from server.doors.ssh.login_queue import Login, LoginQueue
from server.doors.ssh.throttle import Throttle
from server.sessions.hub import Hub
from tui.languages.words import Words

_MAX_ATTEMPTS = 30
# Time for a client to take its last output and hang up by itself.
_LINGER_SECONDS = 5
# Times max_backlog_bytes. Frames stop long before this, so only replies to a flood of requests reach it.
_MAX_UNSENT_FACTOR = 32
# In English, since at these points a client has yet to say which language it wants.
_REASONS = {
    "max_logging_in_per_address": "Too many people are logging in from your network. Please try again.",
    "max_logging_in": "Too many people are logging in. Please try again.",
    "waiting": "Too many people are logging in. Please try again.",
    "login_seconds": "Logging in took too long. Please try again.",
    "attempts": "Too many keys were tried. Name yours with: ssh -o IdentitiesOnly=yes -i FILE",
    "visits": "Your network is connecting too often. Please wait a minute.",
    "flood": "Your client sent too many requests.",
}


@dataclass
class ListenerState:
    """What all of a listener's connections have in common."""

    hub: Hub
    own_address: str
    allowed_keys: SSHAuthorizedKeys | None
    logins: LoginQueue
    connections: set[SSHServerConnection] = field(default_factory=set)
    tasks: set[asyncio.Task[None]] = field(default_factory=set)
    delayed_close: DelayedClose = field(default_factory=DelayedClose)


class Connection(asyncssh.SSHServer):
    def __init__(self, shared: ListenerState) -> None:
        self._shared = shared
        self._config = shared.hub.config
        self._gate = shared.hub.gate
        self._offered_key: str | None = None
        """The key of the attempt under way. It proves nothing until that attempt succeeds."""
        self._key: str | None = None
        self._language = ""
        self._attempts = 0
        self._logged_in = False
        self._had_session = False
        self._channels: set[Channel] = set()
        self._playing: set[Channel] = set()
        self._deadline: asyncio.Handle | None = None

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._connection = conn
        # A client that has already reset its connection has no address.
        peer = (conn.get_extra_info("peername") or ("0.0.0.0", 0))[:2]
        self._peer = self._gate.relayed.get(peer, peer[0])
        self._address = addresses.network_of(self._peer)
        self._shared.connections.add(conn)
        max_unsent = _MAX_UNSENT_FACTOR * self._config.max_backlog_bytes
        self._throttle = Throttle(conn, max_unsent, partial(self._drop, "flood"))
        self._login = Login(self._address, self._start_login, self._drop)
        # Once asyncssh has sent its greeting, without which a client would not read why it is refused.
        self._deadline = asyncio.get_running_loop().call_soon(self._ask_for_turn)

    def _ask_for_turn(self) -> None:
        if self._gate.may_visit(self._address):
            self._set_deadline(self._config.login_seconds, partial(self._drop, "waiting"))
            self._shared.logins.join(self._login)
        else:
            self._drop("visits")

    def _start_login(self) -> None:
        # Unlike asyncssh's own timeout, this also ends a connection that logs in and opens no session.
        self._set_deadline(self._config.login_seconds, partial(self._drop, "login_seconds"))
        self._throttle.open()

    def connection_lost(self, exc: Exception | None) -> None:
        self._shared.logins.leave(self._login)
        self._shared.connections.discard(self._connection)
        self._cancel_deadline()
        if isinstance(exc, asyncssh.KeyExchangeFailed):
            log.info("connection refused address=%s limit=algorithms", self._address)
        elif exc and not self._is_clients_doing(exc):
            # asyncssh ends the connection on an error of its own or of ours, and says nothing.
            log.error("a %s failed: %s", "connection" if self._logged_in else "handshake", where(exc))
        elif self._attempts and not self._logged_in and self._shared.allowed_keys:
            log.info("connection refused address=%s limit=authorized_keys", self._address)

    def _is_clients_doing(self, error: Exception) -> bool:
        # Port scanners greet with anything, and asyncssh fails on a greeting that isn't ASCII.
        greeted = self._connection.get_extra_info("client_version")
        return isinstance(error, asyncssh.Error | OSError) or (
            isinstance(error, UnicodeError) and not greeted
        )

    def _drop(self, limit: str) -> None:
        log.info("connection dropped address=%s limit=%s", self._address, limit)
        self._shared.delayed_close.turn_away(self._connection, _REASONS[limit])

    def _set_deadline(self, seconds: float, then: Callable[[], None]) -> None:
        self._cancel_deadline()
        self._deadline = asyncio.get_running_loop().call_later(seconds, then)

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def _attempt(self, key: SSHKey | None = None) -> bool:
        """Counts one attempt to log in, and returns whether it may succeed."""
        self._offered_key = key.get_fingerprint() if key else None
        self._attempts += 1
        if self._attempts > _MAX_ATTEMPTS:
            self._drop("attempts")
            return False
        if self._shared.allowed_keys is None:
            return True
        return key is not None and self._shared.allowed_keys.validate(key, self._peer, self._peer) is not None

    def begin_auth(self, username: str) -> bool:
        # Letting anyone else in at once would hide their key, since clients try "none" first.
        return not (self._attempt() and username.lower() == "guest")

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: SSHKey) -> bool:
        return self._attempt(key)

    def validate_ca_key(self, username: str, key: SSHKey) -> bool:
        self._attempt()
        return False

    def kbdint_auth_supported(self) -> bool:
        return self._shared.allowed_keys is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        return self._attempt()

    def password_auth_supported(self) -> bool:
        return self._shared.allowed_keys is None

    def validate_password(self, username: str, password: str) -> bool:
        return self._attempt()

    def auth_completed(self) -> None:
        self._key, self._logged_in = self._offered_key, True

    def session_requested(self) -> Channel:
        if len(self._channels) >= self._config.max_channels:
            raise self._session_refusal("closed.too_many_sessions")
        shared, connection = self._shared, self._connection
        if self._had_session and not self._gate.may_visit(self._address):
            raise self._session_refusal("closed.too_often")
        self._had_session = True
        reached, port = connection.get_extra_info("sockname")[:2]
        invitation = addresses.invitation(self._config, "{code}", shared.own_address, port, reached)
        visitor = Visitor(self._address, self._key, invitation=invitation, answers=self._answers)
        user = connection.get_extra_info("username").lower()
        caller = Caller(connection, user, visitor, self._started, self._ended, self._channels.discard)
        channel = Channel(shared.hub, caller, shared.tasks)
        self._channels.add(channel)
        return channel

    def _answers(self) -> asyncio.Task[bool]:
        """A task, since the hub's jobs can't sleep themselves."""
        return asyncio.create_task(keepalive.answers(self._connection, self._throttle))

    def _session_refusal(self, why: str) -> asyncssh.ChannelOpenError:
        language = self._language or self._shared.hub.language_of(Visitor(key=self._key))
        return asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, Words(language)(why))

    def _started(self, channel: Channel) -> None:
        self._language = channel.language
        self._playing.add(channel)
        self._shared.logins.leave(self._login)
        self._cancel_deadline()

    def _ended(self, channel: Channel) -> None:
        self._playing.discard(channel)
        if not self._playing and self._connection in self._shared.connections:
            self._set_deadline(_LINGER_SECONDS, partial(self._hang_up, channel))

    def _hang_up(self, channel: Channel) -> None:
        # A client whose output is blocked never reads its farewell, but still prints why it was disconnected.
        if channel.farewell and channel.backlog():
            self._shared.delayed_close.turn_away(self._connection, channel.farewell.replace("\n", " "))
        self._connection.abort()
