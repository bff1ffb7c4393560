"""Writes the saves that the present format lacks: python -m tests.saves.generate

A save that exists is never rewritten, since it stands for what is on someone's server.
"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from typing import get_args, get_type_hints

from engine.actions import Answer
from engine.bots import random_answer
from engine.games import GAMES
from engine.room.commands import Verb, WriteCard
from server.store.database import FORMAT, SERVER_DATABASE
from tests.inprocess import Parlour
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

SAVES = Path(__file__).parent
FOLDER = SAVES / f"format-{FORMAT}"
PHASES = {
    f"{name}-{phase.__dataclass_fields__['tag'].default}"
    for name, game in GAMES.items()
    for phase in get_args(get_type_hints(game.state_type)["phase"])
}
WANTED = {*PHASES, *VARIANTS, "lobby", "between_games", "local-profiler-rating", "local-caractere-asking"}
"""A save is named for what is in it. The one phase that only a shared terminal has is a local game too."""


def save(parlour, name):
    path = FOLDER / f"{name}.sql"
    if name in missing():
        path.parent.mkdir(exist_ok=True)
        with closing(sqlite3.connect(parlour.folder / SERVER_DATABASE)) as db:
            path.write_text("\n".join([f"PRAGMA user_version = {FORMAT};", *db.iterdump(), ""]), "utf-8")
        print(f"Wrote {path}")


def phase(link):
    return f"{room(link).game_name}-{room(link).game.phase}"


def lobby(parlour):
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
    save(parlour, "lobby")


def between_games(parlour):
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
    save(parlour, "between_games")


def interval(parlour, game):
    """Whoever has the turn leaves, and too few remain for the next."""
    ana, bo = start(gather(parlour, 2, keyed=True), game, bots=2 if game == "caractere" else 0)
    do(ana, Verb.LEAVE)
    save(parlour, phase(bo))


def at_random(parlour, game, seed, *, local):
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
            save(parlour, f"local-{now}" if local and now != "caractere-last_declines" else now)
        if room(links[0]).stage == "over":
            return
        step(parlour, links, choose)


def variant(parlour, name):
    VARIANTS[name].play_to(parlour, *name.split("-")[-2:])
    save(parlour, name)


def of_the_present_format():
    return sorted(FOLDER.glob("*.sql"))


def missing():
    return WANTED - {path.stem for path in of_the_present_format()}


def run(seed, scene, *arguments, decks=SETTINGS["decks"], **options):
    with tempfile.TemporaryDirectory() as folder:
        parlour = Parlour(Path(folder), seed, **SETTINGS | {"decks": decks})
        parlour.store._db.execute("PRAGMA synchronous = OFF")
        scene(parlour, *arguments, **options)
        parlour.crash()


def main():
    run(0, lobby)
    run(0, between_games)
    for game in GAMES:
        run(0, interval, game)
    for name in sorted(missing() & set(VARIANTS)):
        run(0, variant, name, decks=VARIANTS[name].decks)
    for seed in range(40):
        for game in GAMES:
            if any(game in name for name in missing()):
                run(seed, at_random, game, seed, local=seed % 2)
    assert not missing(), f"no scene reached {sorted(missing())}"


if __name__ == "__main__":
    main()
