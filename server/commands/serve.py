"""`parlour serve`."""

import asyncio
import os
import resource
import signal
import sys
from contextlib import closing, suppress
from functools import partial

from decks.library import load_library
from server import control, memory
from server.checkup import Checkup
from server.commands import admin
from server.config import Config
from server.hub.hub import Hub
from server.log import log, start_logging
from server.ssh.hostkey import host_key
from server.ssh.listener import Listener
from server.store.database import DECKS, HOST_KEY, SERVER_DATABASE
from server.store.store import Store


def serve(config: Config) -> int:
    start_logging()
    _allow_enough_sockets(config)
    asyncio.run(_serve(config))
    _drop_unwritable_log()
    return 0


async def _serve(config: Config) -> None:
    loop = asyncio.get_running_loop()
    # From Python 3.12, Textual's first app would switch the loop to these anyway.
    loop.set_task_factory(getattr(asyncio, "eager_task_factory", None))
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, stopping.set)
    # Its window has been closed, unless `nohup` has said to carry on.
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        loop.add_signal_handler(signal.SIGHUP, stopping.set)
    folder = config.folder()
    vanished = os.path.exists(folder / HOST_KEY) and not os.path.exists(folder / SERVER_DATABASE)
    key = host_key(folder)
    with closing(Store(folder / SERVER_DATABASE)) as store:
        if vanished:
            log.warning("%s had a host key but no database, so it starts with no rooms", folder)
        checkup = Checkup(store)
        await checkup.refresh()
        with suppress(OSError):
            (folder / DECKS).mkdir(exist_ok=True)
        library = load_library(folder / DECKS, config.deck_files)
        for problem in library.problems:
            log.warning("deck skipped: %s", problem)
        hub = Hub(store, library.decks, config)
        listener = Listener(hub, key)
        hub.sweep(starting=True)
        await listener.start()
        about = {
            "port": listener.port,
            "invitation": listener.invitation,
            "fingerprint": key.get_fingerprint(),
        }
        controls = await control.listen(folder, partial(admin.answer, hub, checkup, about))
        checking = asyncio.create_task(checkup.hourly())
        memory.settle_in()
        print(f"Parlour is open. Friends join with:\n\n    {listener.invitation}\n")
        print(f"Host key fingerprint: {key.get_fingerprint()}\nData folder: {folder}", flush=True)
        await stopping.wait()
        log.info("stopping")
        checking.cancel()
        controls.close()
        await listener.stop()


def _drop_unwritable_log() -> None:
    """Its window may have gone, and Python would then exit with an error over the last lines."""
    try:
        sys.stderr.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def _allow_enough_sockets(config: Config) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * (config.max_connections + config.max_logging_in)
    with suppress(ValueError, OSError):
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (max(soft, min(wanted, hard) if hard > 0 else wanted), hard)
        )
