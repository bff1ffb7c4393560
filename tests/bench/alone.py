"""The alternative to a shared server: `parlour` as one process for each player."""

import os
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import psutil

from tests.bench.player import ENTER, wanted
from tests.bench.screen import HEIGHT, WIDTH, flat, phrase
from tests.bench.servers import MB, SERVER_CORE, cpu_seconds
from tests.processes import Terminal, parlour


def _expect(terminal, key):
    terminal.until(lambda: phrase(key).search(flat([terminal.text])))


def _wanted(terminal):
    return wanted(terminal.text.split("\n"))


def process_per_player(count):
    """A process's private memory in MB, its resident memory, and its CPU seconds to the first screen.

    Private memory is what one more costs, since they share the interpreter and its libraries.
    """
    terminals, starts = [], []
    with TemporaryDirectory(prefix="parlour-bench-") as folder, ExitStack() as stack:
        for at in range(count):
            command = parlour("--data-dir", Path(folder, str(at)))
            terminal = stack.enter_context(closing(Terminal(command, (WIDTH, HEIGHT))))
            os.sched_setaffinity(terminal.process.pid, {SERVER_CORE})
            _expect(terminal, "door.name")
            starts.append(cpu_seconds(terminal.process.pid))
            terminal.type(f"Ada{ENTER}")
            _expect(terminal, "home.hello")
            terminal.type("p")
            asked = terminal.until(lambda terminal=terminal: _wanted(terminal))
            terminal.type(asked.keys[0])
            terminals.append((terminal, asked))
        for terminal, asked in terminals:
            terminal.until(lambda terminal=terminal, asked=asked: _wanted(terminal) not in (asked, None))
        sizes = [psutil.Process(terminal.process.pid).memory_full_info() for terminal, _ in terminals]
    return fmean(one.uss for one in sizes) / MB, fmean(one.rss for one in sizes) / MB, fmean(starts)
