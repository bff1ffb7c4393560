"""Play on a slow disk."""

import asyncio
import random
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench import servers
from tests.bench.report import Row, key_to_screen, spread
from tests.bench.rooms import KEY_SECONDS, LINES, FreePlay, open_rooms

_DELAY_MS = 200
_ROOMS = 10


def _build_library(folder):
    if not (compiler := shutil.which("cc")):
        raise servers.Invalid("slowing the disk needs a C compiler, cc")
    library, source = folder / "slow_sync.so", Path(__file__).with_name("slow_sync.c")
    command = [compiler, "-shared", "-fPIC", f"-DDELAY_MS={_DELAY_MS}", "-o", library, source]
    subprocess.run(command, check=True)
    return str(library)


async def disk(quick):
    times = []

    async def keep_typing(player, play):
        await asyncio.sleep(random.uniform(0, KEY_SECONDS))
        while play.going():
            times.extend(await player.chat(random.choice(LINES), KEY_SECONDS, play.going))

    with TemporaryDirectory(prefix="parlour-bench-") as name:
        tally = Path(name, "syncs")
        async with servers.parlour(LD_PRELOAD=_build_library(Path(name)), SLOW_SYNCS=str(tally)) as server:
            rooms = await open_rooms(server, _ROOMS)
            (lobby,) = await open_rooms(server, 1, start=False)
            tally.touch()
            play = await FreePlay(server, rooms).run(
                8 if quick else 25,
                meanwhile=lambda play: asyncio.gather(*(keep_typing(one, play) for one in lobby.players)),
            )
        if not (syncs := tally.stat().st_size):
            raise servers.Invalid("no sync was slowed")
    slow = f"With {_DELAY_MS} ms added to each sync and {_ROOMS} rooms playing"
    return [
        key_to_screen(f"{slow}: keys in another room", times, 0.05),
        Row("The same: the game's keys in those rooms", spread(play.game_times)),
        Row("That load", f"{play.moves} moves in {syncs} syncs"),
    ]
