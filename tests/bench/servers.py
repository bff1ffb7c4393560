"""The processes that are measured: starting them on their own core, reading their costs, ending them."""

import asyncio
import os
import re
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from server.cli import control
from tests.bench.probe import Counters
from tests.processes import ROOT, environment
from tests.server.web.client import Closed

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, CLIENT_CORE = CORES[-1], CORES[0]
MB = 1e6
PATIENCE = 30
_RAISED = (
    *("connections", "per_address", "logging_in", "logging_in_per_address"),
    *("rooms_per_address", "chat_per_minute", "requests_per_minute"),
)


class Invalid(Exception):
    """The load wasn't what it should be, so its figures would mean nothing."""


async def until(condition, what, every=0.02):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise Invalid(f"gave up waiting for {what}")
        await asyncio.sleep(every)
    return result


def cpu_seconds(pid):
    """User and system time of every thread, to the nanosecond. The id is clock_getcpuclockid's."""
    return time.clock_gettime(~pid << 3 | 2)


class Measured:
    def __init__(self, pid):
        self.pid = pid
        self.port = 0
        self.url = ""
        self.counters = self.journal = None
        self.clients = []
        self._process = psutil.Process(pid)

    def signal(self, number):
        self._process.send_signal(number)

    def cpu(self):
        return cpu_seconds(self.pid)

    def kept_waiting(self):
        """Seconds in which it could have run, but another process or its own writer had its core."""
        return int(Path(f"/proc/{self.pid}/schedstat").read_text().split()[1]) / 1e9

    def memory(self):
        return self._process.memory_info().rss / MB

    def peak_memory(self):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / MB

    async def at_rest(self):
        """Returns once it has slept through two milliseconds, so that work after a reply is counted."""
        last = None

        def slept():
            nonlocal last
            before, last = last, self.cpu()
            return before == last and self._process.status() == psutil.STATUS_SLEEPING

        await until(slept, "the server to rest", every=0.002)


@asynccontextmanager
async def _running(arguments, log, **variables):
    with log.open("w") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=ROOT,
            env=environment(**variables),
        )
    server = Measured(process.pid)
    try:
        os.sched_setaffinity(process.pid, {SERVER_CORE})
        yield server
    except (Invalid, Closed) as error:
        raise Invalid(f"{error}\nThe log of {arguments[0]} ends:\n{log.read_text()[-600:]}") from None
    finally:
        process.kill()
        process.wait()
        for client in server.clients:
            await client.close()


@asynccontextmanager
async def parlour(**variables):
    with TemporaryDirectory(prefix="parlour-bench-") as name:
        log, counters, data = (Path(name, one) for one in ("log", "counters", "data"))
        command = [
            "tests.bench.probe",
            counters,
            "serve",
            "--host",
            "127.0.0.1",
            "--port",
            0,
            "--web-port",
            0,
        ]
        limits = {f"PARLOUR_MAX_{key.upper()}": "3000" for key in _RAISED}
        async with _running([*command, "--data-dir", data], log, **limits, **variables) as server:
            server.counters, server.journal = Counters(counters), Path(name, "journal")
            status = await until(lambda: control.ask(data, {"ask": "status"}), "the server", every=0.1)
            server.port, server.url = status["port"], f"http://127.0.0.1:{status['web_port']}"
            yield server
            if re.search(r"failed|Traceback", log.read_text()):
                raise Invalid("the server logged a failure")


@asynccontextmanager
async def echo():
    with TemporaryDirectory(prefix="parlour-bench-") as name:
        log = Path(name, "log")
        async with _running(["tests.bench.echo"], log) as server:
            server.port = int((await until(lambda: re.search(r"port (\d+)\.", log.read_text()), "echo"))[1])
            yield server
