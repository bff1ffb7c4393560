"""How friends far away get in: `--share`, `--behind`, and the check of any public address."""

import asyncio
import io
import logging
import sys
from contextlib import suppress
from dataclasses import dataclass, replace

import segno

from engine.actions import Event
from server.access import addresses
from server.base.errors import CommandError
from server.base.log import log
from server.cli.control import Message
from server.doors.relay.check import Checker
from server.doors.relay.choice import Relay, relay_named
from server.doors.relay.cloudflared import CloudflaredTunnel
from server.doors.relay.forwarding import Forwarder
from server.doors.relay.ssh_tunnels import Doors, OwnServerTunnel, ServiceTunnel
from server.doors.relay.tunnel import Addresses, SshAddress, Tunnel
from server.doors.relay.watching import Reach, Watch
from server.doors.web.door import WebDoor
from server.doors.web.names import is_localhost
from server.sessions.hub import Hub
from server.settings.config import Config
from server.settings.values import origin_of, url_fault

WEB_PORT = 8222
CAVEAT = "The relay can read the games, and a room for the daily card needs a server that stays up."
STOPPED = "Parlour has stopped. Every game is saved: start it again to carry on."
_WHITE_ON_BLACK, _USUAL_COLOURS = "\x1b[97;40m", "\x1b[0m"


@dataclass(frozen=True, slots=True)
class Route:
    """What the command line says of the way in."""

    relay: Relay | None = None
    relay_web_port: int = WEB_PORT
    behind: bool = False

    @property
    def tunnelled(self) -> bool:
        return self.behind or self.relay is not None


def choose_route(
    config: Config, share: str | None, share_port: int | None, behind: str | None
) -> tuple[Config, Route]:
    """With the config as these flags change it."""
    relay = None if share is None else relay_named(share, config.public_url)
    if share_port and not (relay and relay.kind == "own server"):
        raise CommandError("--share-port is for your own server: add --share USER@HOST and --public-url URL")
    route = Route(relay, share_port or WEB_PORT, behind is not None)
    if not route.tunnelled:
        return config, route
    if config.authorized_keys:
        raise CommandError("a tunnel is for browsers, and authorized_keys keeps them out; unset it")
    # Friends on the same network use the public link too, which has TLS.
    config = replace(config, web_host=config.web_host or "127.0.0.1")
    if behind is not None:
        if not (link := origin_of(behind.strip())):
            raise CommandError(f"--behind {url_fault(behind.strip() or '?')}")
        config = replace(
            config,
            public_url=link,
            web_port=WEB_PORT if config.web_port is None else config.web_port,
            trusted_proxies=config.trusted_proxies or ("127.0.0.1", "::1"),
        )
    return config, route


class Sharing:
    """Keeps the invitations, `status` and the host's terminal up to date with the way in."""

    def __init__(self, hub: Hub, web: WebDoor | None, about: Message, route: Route) -> None:
        """`about` is what `status` shows, and is changed in place."""
        self._hub = hub
        self._web = web
        self._about = about
        self._route = route
        self._watch = Watch(Checker(web.server_id if web else "", about["fingerprint"]), self._changed)
        self._reached = ""
        """The last link that friends were known to reach."""
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        config, web, relay = self._hub.config, self._web, self._route.relay
        if self._route.tunnelled:
            self._invite_to(config.public_url, None)
            if sys.stdout.isatty() and sys.stderr.isatty():
                log.addFilter(_is_not_a_visit)
        if relay and web:
            tunnel = self._tunnel(relay, await web.open_tunnel_port())
            self._task = asyncio.create_task(self._watch.keep_open(tunnel))
        elif public := self._fixed_addresses():
            self._task = asyncio.create_task(self._watch.keep_checking(public))

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        if self._route.tunnelled:
            with suppress(OSError):
                print(STOPPED, flush=True)

    def _tunnel(self, relay: Relay, web_port: int) -> Tunnel:
        if relay.kind == "cloudflared":
            return CloudflaredTunnel(relay.host, web_port)
        config, ssh_port = self._hub.config, self._about["port"]
        most = config.max_connections + config.max_logging_in
        doors = Doors(
            Forwarder("127.0.0.1", web_port, most),
            Forwarder(config.host, ssh_port, most, self._hub.gate.relayed),
            config.public_port or ssh_port,
        )
        if relay.kind != "own server":
            return ServiceTunnel(relay, doors, config.folder())
        return OwnServerTunnel(
            relay, doors, config.folder(), config.public_url, config.public_host, self._route.relay_web_port
        )

    def _fixed_addresses(self) -> Addresses | None:
        """None if the config promises nothing beyond this machine's own network."""
        config, web = self._hub.config, self._web
        # Compose falls back on localhost.
        host = "" if is_localhost(config.public_host) else config.public_host
        ssh = SshAddress(host, config.public_port or self._about["port"]) if host else None
        link = web.link if web and (host or config.public_url) else ""
        if not link and not ssh:
            return None
        ssh_advice = "Check the name, firewalls and any router. Some routers can't be tried from inside."
        link_advice = ssh_advice
        if web and config.public_url:
            link_advice = f"Check that your tunnel or proxy is running, and leads to port {web.port} here."
        return Addresses(link, ssh, link_advice, ssh_advice)

    def _changed(self, reach: Reach) -> None:
        if self._hub.gate.stopping:
            return
        self._about.update(reachable=reach.reachable, reach=reach.text)
        if self._route.tunnelled:
            self._invite_to(reach.link or self._hub.config.public_url, reach.ssh)
        # The terminal may have gone.
        with suppress(OSError, UnicodeError):
            self._print(reach)
        if reach.reachable and self._route.tunnelled:
            if self._reached not in ("", reach.link):
                # The host is looking at the game, where friends just seem to have dropped.
                for live in tuple(self._hub.rooms.values()):
                    live.announce(None, Event("room.link_changed"))
            self._reached = reach.link

    def _invite_to(self, link: str, ssh: SshAddress | None) -> None:
        config = replace(self._hub.config, public_host=ssh.host, public_port=ssh.port) if ssh else None
        invitation = addresses.invitation(config, "{code}", "", 0) if config else ""
        self._about.update(link=link or None, invitation=invitation.replace("{code}", "game") or None)
        if self._web:
            self._web.public_url = link
        self._hub.invite_through_tunnel(link, invitation)

    def _print(self, reach: Reach) -> None:
        print(reach.text, flush=True)
        if not reach.reachable or not self._route.tunnelled:
            return
        # The QR code nearly fills a window, so whatever must stay in view comes after it.
        if self._reached != reach.link:
            with suppress(UnicodeError):
                print(_qr_code(reach.link), end="")
        if self._reached not in ("", reach.link):
            print("The link has changed. Send everyone the new one, from your room's invitation.")
        print("For friends (the relay can read the games):")
        print(*(f"    {way}" for way in (reach.link, self._about["invitation"]) if way), sep="\n")
        if local_link := self._about.get("local_link"):
            print(f"For you, on this computer:\n    {local_link}")
        sys.stdout.flush()


def _is_not_a_visit(record: logging.LogRecord) -> bool:
    """In a host's own window, a line for each visit would scroll the link away."""
    return not str(record.msg).startswith(("connected ", "disconnected "))


def _qr_code(link: str) -> str:
    drawing = io.StringIO()
    segno.make(link, error="l", micro=False).terminal(drawing, border=2, compact=True)
    # It is drawn for a dark background.
    start, end = (_WHITE_ON_BLACK, _USUAL_COLOURS) if sys.stdout.isatty() else ("", "")
    return "".join(f"    {start}{row}{end}\n" for row in drawing.getvalue().splitlines())
