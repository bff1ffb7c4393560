"""What a move costs in these files, beside other revisions from git's history."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from tests.bench.report import Row, ms
from tests.bench.servers import CORES, Invalid
from tests.processes import ROOT, environment

LAST_RELEASE = "47466b9"
_TURN_SECONDS = 3


def _pins(folder):
    return set(re.findall(r"^\w\S*==[^\\\n]*[^\\\s]", (folder / "deploy/requirements.txt").read_text(), re.M))


def _unpack(revision, folder):
    archive = subprocess.run(["git", "archive", revision], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise Invalid(f"git has no revision {revision}: {archive.stderr.decode().strip()}")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    # A revision may not run with today's libraries, so those that it pins otherwise are put beside it.
    if pins := _pins(Path(folder)) - _pins(ROOT):
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable]
        if subprocess.run([*install, "--no-deps", "--target", folder, *pins]).returncode:
            raise Invalid(f"the libraries of {revision} could not be installed")


class _Contender:
    def __init__(self, name, process):
        self.name = name
        self.turns = []
        self._process = process

    async def play(self):
        self._process.stdin.write(b"%d\n" % _TURN_SECONDS)
        if not (line := await self._process.stdout.readline()):
            raise Invalid(f"{self.name} could not be played")
        return json.loads(line)

    @property
    def moves(self):
        return sum(turn["moves"] for turn in self.turns)

    @property
    def move_alone(self):
        return fmean(cpu for turn in self.turns for cpu in turn["alone"])

    @property
    def chat_key(self):
        return fmean(turn["key"] for turn in self.turns)

    def per_move(self, what):
        return sum(turn[what] for turn in self.turns) / self.moves


@asynccontextmanager
async def _contender(name, folder):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", Path(__file__).with_name("contender.py")),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=folder,
        env=environment(PYTHONPATH=str(folder)),
        # It would inherit the clients' one core, and put its server there too.
        preexec_fn=lambda: os.sched_setaffinity(0, CORES),
    )
    try:
        yield _Contender(name, process)
    finally:
        process.stdin.close()
        with suppress(ProcessLookupError):
            process.send_signal(signal.SIGINT)
        await process.wait()


def _compared(measure, now, then):
    ratio = now / then
    result = f"{ms(now)}, {ratio:.2f} times its {ms(then)}"
    return Row(measure, result, "no dearer", ratio)


async def against(quick, revisions=(LAST_RELEASE,)):
    async with AsyncExitStack() as stack:
        folders = {"the working tree": ROOT}
        for revision in revisions:
            folders[revision] = stack.enter_context(TemporaryDirectory(prefix="parlour-bench-"))
            _unpack(revision, folders[revision])
        everyone = [await stack.enter_async_context(_contender(*one)) for one in folders.items()]
        # The first turn pays for what is loaded once.
        for one in everyone:
            await one.play()
        # In turns, so that a change in the machine's speed falls on all.
        for _ in range(8 if quick else 30):
            for one in everyone:
                one.turns.append(await one.play())
    now, *others = everyone
    rows = []
    for then in others:
        sizes = [f"{one.per_move('bytes') / 1000:.1f} KB" for one in (now, then)]
        rows += [
            _compared(f"CPU for a move, beside {then.name}", now.move_alone, then.move_alone),
            _compared("With its selecting keys, beats and clocks", now.per_move("cpu"), then.per_move("cpu")),
            Row("Bytes for the same", f"{sizes[0]}, beside {sizes[1]}"),
            Row("CPU for a key in chat", f"{ms(now.chat_key)}, beside {ms(then.chat_key)}"),
            Row("Played for this", f"{now.moves} moves, beside {then.moves}"),
        ]
    return rows
