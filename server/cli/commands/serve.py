"""`parlour serve`."""

import asyncio
import os
import resource
import signal
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial

from decks.library import load_library
from engine.cards import Deck
from server.base import garbage, runtime
from server.base.errors import CommandError
from server.base.log import log, start_logging
from server.cli import control
from server.cli.answers import answer
from server.cli.sharing import CAVEAT, WEB_PORT, Route, Sharing
from server.doors.ssh.hostkey import host_key
from server.doors.ssh.listener import Listener
from server.doors.web.door import WebDoor
from server.posts.sending import send
from server.sessions.hub import Hub
from server.sessions.posts import start_posting
from server.settings.config import Config
from server.store.checkup import Checkup
from server.store.database import DECKS, SERVER_DATABASE
from server.store.missing import check_database_is_there
from server.store.store import Store

_PORTS_TO_TRY = 10


def serve(
    config: Config, route: Route, try_web_port: int | None = None, *, start_afresh: bool = False
) -> int:
    start_logging()
    _allow_enough_sockets(config)
    runtime.run(_serve(config, route, try_web_port, start_afresh))
    _drop_unwritable_log()
    return 0


async def _serve(config: Config, route: Route, try_web_port: int | None, start_afresh: bool) -> None:
    stopping = _told_to_stop()
    folder = config.folder()
    check_database_is_there(folder, start_afresh=start_afresh)
    key = host_key(folder)
    with closing(Store(folder / SERVER_DATABASE)) as store:
        checkup = Checkup(store)
        await checkup.refresh()
        hub = Hub(store, _decks(config), config)
        listener = Listener(hub, key)
        await listener.start()
        web, notes = await _open_web(hub, route, try_web_port)
        about: control.Message = {
            "port": listener.port,
            "invitation": listener.invitation,
            "fingerprint": key.get_fingerprint(),
            "web_port": web.port if web else None,
            "link": web.link if web else None,
            "local_link": _local_link(config, web.port) if web and route.tunnelled else None,
            "reachable": None,
            "reach": None,
        }
        controls = await control.listen(folder, partial(answer, hub, checkup, about))
        hub.expiry.sweep(starting=True)
        hub.scheduler.start()
        checking = asyncio.create_task(checkup.hourly())
        garbage.start_collecting(hub.activity)
        _print_ways_in(about)
        print(*notes, f"Host key fingerprint: {key.get_fingerprint()}", sep="\n")
        print(f"Data folder: {folder}", flush=True)
        sharing = Sharing(hub, web, about, route)
        await sharing.start()
        start_posting(hub, send)
        await stopping.wait()
        log.info("stopping")
        checking.cancel()
        controls.close()
        await asyncio.gather(*(door.stop() for door in (listener, web) if door))
        # Last, so that far players are told why too.
        await sharing.stop()


def _local_link(config: Config, port: int) -> str:
    host = config.web_listens_on
    name = "localhost" if host in ("127.0.0.1", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


def _print_ways_in(about: control.Message) -> None:
    """A tunnel's link is printed later, once it has been checked."""
    if about["local_link"]:
        print("Parlour is open. Play from this computer at an address that never changes:")
        print(f"\n    {about['local_link']}\n")
        return
    print(f"Parlour is open. Friends join with:\n\n    {about['invitation']}\n")
    if about["link"]:
        print(f"or in a browser, on a phone too:\n\n    {about['link']}\n")


def _told_to_stop() -> asyncio.Event:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, stopping.set)
    # Its window has been closed, unless `nohup` has said to carry on.
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        loop.add_signal_handler(signal.SIGHUP, stopping.set)
    return stopping


def _decks(config: Config) -> Sequence[Deck]:
    folder = config.folder() / DECKS
    with suppress(OSError):
        folder.mkdir(exist_ok=True)
    library = load_library(folder, config.deck_files)
    for problem in library.problems:
        log.warning("deck skipped: %s", problem)
    return library.decks


async def _open_web(hub: Hub, route: Route, try_port: int | None) -> tuple[WebDoor | None, list[str]]:
    """With notes for the host. A port that was only to be tried never stops the server."""
    config = hub.config
    if route.relay:
        try_port = try_port or WEB_PORT
    if config.web_port is None and try_port is None:
        return None, []
    if config.authorized_keys:
        return None, ["The web stays shut: authorized_keys lets in only SSH keys, and a browser has none."]
    web, notes = WebDoor(hub), []
    if config.web_port is not None:
        await web.start(config.web_port)
    elif try_port is not None:
        if failure := await _start_near(web, try_port):
            if not route.relay:
                return None, [f"The web stays shut: {failure}"]
            await web.start(0)
        if web.port != try_port:
            notes.append(f"Port {try_port} could not be had, so the web is on port {web.port}.")
    if route.tunnelled:
        notes.append(CAVEAT)
    if route.relay and not config.public_url.startswith("http:"):
        return web, notes
    if not web.secure:
        notes.append(
            "The web is served without TLS, so others on the network can read it (see docs/hosting.md)."
        )
    elif not config.trusted_proxies:
        notes.append("With no trusted_proxies, all who come through your proxy share one address's limits.")
    return web, notes


async def _start_near(web: WebDoor, first: int) -> CommandError | None:
    """In order, so that a restart most likely keeps its link."""
    failures = []
    for port in range(first, min(first + _PORTS_TO_TRY, 65536)):
        try:
            await web.start(port)
        except CommandError as failure:
            failures.append(failure)
        else:
            return None
    return failures[0]


def _drop_unwritable_log() -> None:
    """Its window may have gone, and Python would then exit with an error over the last lines."""
    try:
        sys.stderr.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def _allow_enough_sockets(config: Config) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # A visitor who comes through a tunnel takes two, and there are two doors.
    wanted = 4 * (config.max_connections + config.max_logging_in)
    with suppress(ValueError, OSError):
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (max(soft, min(wanted, hard) if hard > 0 else wanted), hard)
        )
