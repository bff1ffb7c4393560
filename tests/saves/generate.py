"""Writes the saves that the present format lacks: python -m tests.saves.generate [FOLDER] [--release]

It fills FOLDER afresh, unless that has been released: those saves stand for what is on someone's server.
"""

import argparse
import json
import re
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from typing import get_args, get_type_hints

from pydantic_core import to_jsonable_python

from engine.actions import Answer
from engine.bots import random_answer
from engine.games import GAMES
from engine.room.commands import Verb, WriteCard
from server.store.database import FORMAT, SERVER_DATABASE
from tests.inprocess import Parlour
from tests.saves import everything, fields, restless
from tests.saves.contents import contents, reading
from tests.saves.released import SAVES, release, released
from tests.saves.variants import VARIANTS
from tests.server.daily.days import LISBON, daily, do_task
from tests.server.scrapbook.book import one_kept
from tests.server.sessions.evening import (
    NAMES,
    SETTINGS,
    answer,
    do,
    gather,
    local_table,
    play,
    room,
    seat,
    start,
    step,
    visit,
)

PHASES = {
    f"{name}-{phase.__dataclass_fields__['tag'].default}"
    for name, game in GAMES.items()
    for phase in get_args(get_type_hints(game.state_type)["phase"])
}
WANTED = {*PHASES, *VARIANTS, "lobby", "between_games", "local-profiler-rating", "local-caractere-asking"}
"""A save is named for what is in it. The one phase that only a shared terminal has is a local game too."""


class Saves:
    """Those of the present format, in all its folders. What they lack is written to `folder`."""

    def __init__(self, folder=None):
        self.folder = folder
        self.missing, self.unset = {*WANTED, "everything"}, set(fields.storable())
        for path in of_the_present_format():
            self._note(path)

    def _note(self, path):
        self.missing.discard(path.stem)
        with reading(path) as reader:
            self.unset -= set(fields.set_in(contents(reader)))

    def write(self, parlour, name):
        if name in self.missing:
            path = self.folder / f"{name}.sql"
            with closing(sqlite3.connect(parlour.folder / SERVER_DATABASE)) as db:
                path.write_text("\n".join([f"PRAGMA user_version = {FORMAT};", *db.iterdump(), ""]), "utf-8")
            self._note(path)

    def write_everything(self):
        """The file itself, and beside it what was read from it."""
        with tempfile.TemporaryDirectory() as name:
            everything.begin_with_an_old_room(folder := Path(name))
            parlour = Parlour(folder, 1, **everything.SETTINGS)
            parlour.store._db.execute("PRAGMA synchronous = OFF")
            record = {"codes": everything.live_in(parlour), "date": parlour.clock.date()}
            record["contents"] = to_jsonable_python(contents(parlour.store))
            parlour.store.scrub()
            parlour.crash()
            path = shutil.copyfile(folder / SERVER_DATABASE, self.folder / "everything.db")
        path.with_suffix(".json").write_text(json.dumps(record, indent=1, ensure_ascii=False) + "\n", "utf-8")
        self._note(path)


def of_the_present_format():
    folders = (f"format-{FORMAT}", f"format-{FORMAT}-*")
    return sorted(path for one in folders for kind in ("sql", "db") for path in SAVES.glob(f"{one}/*.{kind}"))


def phase(link):
    return f"{room(link).game_name}-{room(link).game.phase}"


def lobby(parlour, saves):
    """History of both games, cards seen, own cards, profiles, and members of every standing."""
    ana, bo, cy, _ = links = gather(parlour, 4, keyed=True)
    for game in GAMES:
        play(parlour, start(links, game))
        do(ana, Verb.CLOSE)
    ana.prefer("language", "fr")
    ana.send(WriteCard("ego", "Un dimanche libre, c'est pour", ("dormir", "sortir", "bâtir")))
    bo.send(WriteCard("duo", "One word for {left}", adjective=True))
    keyless, pest = (visit(parlour, name, room(ana).code) for name in ("Zoë", "Pest"))
    keyless.prefer("theme", "light")
    do(ana, Verb.KEEP_OUT, room(pest).you)
    do(ana, Verb.ADD_BOT)
    cy.go_home()
    cy.erase_profile()
    saves.write(parlour, "lobby")


def between_games(parlour, saves):
    """What a room gathers over weeks: a kept moment, a veto, daily cards, a linked phone and a knock."""
    ana, bo, cy, di = links = gather(parlour, 4, keyed=True)
    one_kept(parlour, links)
    do(ana, Verb.CLOSE)
    cy.leave_out(seat(cy), "ego1")
    daily(ana).switch_on(LISBON)
    for link in (*links, *links):
        do_task(link)
    daily(ana).turn_now(1)
    while do_task(ana):
        pass
    bo.make_link(seat(bo))
    visit(parlour, code=bo.update().link_code, key="cookie:Bo", tab="1")
    di.close()
    visit(parlour, "Di", room(ana).code, key="key-new-laptop").knock()
    saves.write(parlour, "between_games")


def interval(parlour, saves, game):
    """Whoever has the turn leaves, and too few remain for the next."""
    ana, bo = start(gather(parlour, 2, keyed=True), game, bots=2 if game == "caractere" else 0)
    do(ana, Verb.LEAVE)
    saves.write(parlour, phase(bo))


def at_random(parlour, saves, game, seed, *, local):
    chance = Random(seed)
    if local:
        links = [local_table(parlour)]
        links[0].give_name(NAMES[0])
        links[0].new_room("en")
        for name in NAMES[1:]:
            do(links[0], Verb.ADD_PLAYER, name=name)
    else:
        links = gather(parlour, 4, keyed=True)
    start(links, game, bots=0 if local else 1)

    def choose(prompt):
        return Answer(prompt.id) if prompt.kind == "challenge" else random_answer(prompt, chance)

    for _ in range(2000):
        for link in links:
            if any(one.kind == "explain" for one in room(link).prompts) and chance.random() < 0.5:
                answer(link, "explain", "It's obvious")
        now = phase(links[0])
        # Where a phase gathers votes or guesses, a save is worth more with some of them in it.
        voted = getattr(links[0].client.live.room.match.state.phase, "votes", True)
        if voted and (chance.random() < 0.5 or room(links[0]).stage == "over"):
            saves.write(parlour, f"local-{now}" if local and now != "caractere-last_declines" else now)
        if room(links[0]).stage == "over":
            return
        step(parlour, links, choose)


def variant(parlour, saves, name):
    VARIANTS[name].play_to(parlour, *name.split("-")[-2:])
    saves.write(parlour, name)


def with_a_new_field(parlour, saves, game, seed):
    for link in restless.moments_of(parlour, game, seed):
        if new := saves.unset.intersection(fields.set_in(link.client.live.room)):
            name = f"with_{'_'.join(min(new).lower().split('.')[-2:])}-{phase(link)}"
            saves.missing.add(name)
            saves.write(parlour, name)


def run(seed, scene, *arguments, decks=SETTINGS["decks"], **options):
    with tempfile.TemporaryDirectory() as folder:
        parlour = Parlour(Path(folder), seed, **SETTINGS | {"decks": decks})
        parlour.store._db.execute("PRAGMA synchronous = OFF")
        scene(parlour, *arguments, **options)
        parlour.crash()


def fill(saves):
    # A new field may be one that only this scene sets.
    if saves.unset:
        saves.write_everything()
    run(0, lobby, saves)
    run(0, between_games, saves)
    for game in GAMES:
        run(0, interval, saves, game)
    for name in sorted(saves.missing & set(VARIANTS)):
        run(0, variant, saves, name, decks=VARIANTS[name].decks)
    for seed in range(40):
        for game in GAMES:
            if any(game in name for name in saves.missing):
                run(seed, at_random, saves, game, seed, local=seed % 2)
    for seed in range(12):
        for game in GAMES if saves.unset else ():
            run(seed, with_a_new_field, saves, game, seed, decks=restless.DECKS)


def main(arguments):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", default=f"format-{FORMAT}")
    parser.add_argument("--release", action="store_true", help="so that it can never be written again")
    chosen = parser.parse_args(arguments)
    if chosen.folder in released():
        sys.exit(f"{chosen.folder} is released. Name a new folder, such as format-{FORMAT}-later.")
    if not re.fullmatch(rf"format-{FORMAT}(-\w+)?", chosen.folder):
        sys.exit(f"The folder's name must start with format-{FORMAT}.")
    shutil.rmtree(folder := SAVES / chosen.folder, ignore_errors=True)
    folder.mkdir()
    fill(saves := Saves(folder))
    if saves.missing or saves.unset:
        sys.exit(f"No scene reached {sorted(saves.missing | saves.unset)}.")
    if chosen.release:
        release(folder)
    print(f"Wrote {len(list(folder.iterdir()))} files to {folder}.")


if __name__ == "__main__":
    main(sys.argv[1:])
