"""Two servers play the same moves with different secrets, and every byte on the other sockets is compared."""

import asyncio
import re
from dataclasses import replace

import pytest

from decks.library import load_library
from server.store.database import DECKS
from tests.e2e.deck import write_deck
from tests.server.web.conftest import Site
from tests.tui.browser.walk import FRIENDS, WEB, Walk


def with_target(parlour, target):
    (live,) = parlour.hub.rooms.values()
    state = live.room.match.state
    phase = replace(state.phase, round=replace(state.phase.round, target=target))
    live.room = replace(live.room, match=replace(live.room.match, state=replace(state, phase=phase)))
    live.publish()


async def overheard(parlour, players, owner, script):
    """The game afterwards, and all that the other sockets are sent during the script and on reloading."""
    site = Site(parlour)
    await site.door.start(0)
    try:
        path = f"/{owner.room.code}"
        seated = [
            await site.player(cookie=player.cookie, tab=player.tab, record=True).connect(path)
            for player in (owner, *(player for player in players if player is not owner))
        ]
        watcher = await site.player(record=True).join("Sam", path[1:])
        everyone = [*seated, watcher, await site.player(record=True).connect(f"{path}/screen")]

        async def step(request):
            assert await request
            for one in everyone:
                await one.ping()

        await step(watcher.say("What did I miss?"))
        await script(step, *seated)
        for one in everyone:
            await step(one.reconnect())
        return parlour.hub.rooms[path[1:]].room.match.state, [one.frames for one in everyone[1:]]
    finally:
        await site.close()


def only_the_owner_can_tell(open_parlour, tmp_path, page, script, names=FRIENDS[:4], rig=None, **settings):
    heard = []
    for twin in (0, 1):
        folder = write_deck(tmp_path / str(twin))
        built_in, *_, small = load_library(folder / DECKS).decks
        decks = [replace(built_in, cards=small.cards)]
        parlour = open_parlour(folder, decks=decks, host="127.0.0.1", public_url=WEB)
        walk = Walk(parlour)
        owner = next(visitor for name, visitor in walk.game(names, **settings) if name.startswith(page))
        if rig:
            rig(parlour, twin)
        heard.append(asyncio.run(overheard(parlour, walk.players, owner, script(twin))))
    (game, frames), (twin_game, twin_frames) = heard
    assert game != twin_game
    assert all(len(of_one) > 2 for of_one in frames)
    assert frames == twin_frames


def test_the_target_the_ratings_tried_and_the_explanation_reach_only_the_profiler(open_parlour, tmp_path):
    def script(twin):
        async def play(step, profiler, guesser, *_):
            await step(profiler.choose(f"rate:{(-5, 1)[twin]}"))
            await step(profiler.back())
            await step(profiler.choose("rate:3"))
            await step(profiler.choose("rate:4"))
            await step(profiler.choose("explain"))
            await step(profiler.submit(("It is the second", "Number five, obviously")[twin]))
            # The target in one game, and a good choice in the other.
            await step(guesser.choose("vote:2"))

        return play

    def rig(parlour, twin):
        with_target(parlour, (2, 5)[twin])

    only_the_owner_can_tell(open_parlour, tmp_path, "profiler-rating-asked", script, rig=rig)


@pytest.mark.parametrize(
    ("page", "players"),
    [
        ("caractere-asking-ego-asked", 4),
        ("caractere-asking-melo-asked", 4),
        ("caractere-asking-adjective-entry", 4),
        ("caractere-ballot", 4),
        ("caractere-last_answers-asked", 4),
        ("team-team_asking-ego-asked", 3),
    ],
)
def test_an_answer_a_guess_or_a_ballot_reaches_only_its_owner(open_parlour, tmp_path, page, players):
    def script(twin):
        async def play(step, owner, *_):
            while owner.state["urgent"]:
                if "entry" in owner.regions["body"]:
                    await step(owner.submit(("calm", "thunderous")[twin]))
                else:
                    await step(owner.choose(owner.choices("body")[twin]))

        return play

    settings = {"game": "caractere", "board": "short"}
    only_the_owner_can_tell(open_parlour, tmp_path, page, script, FRIENDS[:players], **settings)


async def test_a_rejoin_code_reaches_only_its_owner(site):
    ana = await site.player(record=True).join("Ana")
    others = [await site.player(record=True).join("Ben", ana.code)]
    others.append(await site.player(record=True).connect(f"/{ana.code}/screen"))
    for choice in ("menu", "you", "rejoin_code"):
        assert await ana.choose(choice)
    rejoin_code = re.search(rf"{ana.code}-([\w-]+)", ana.text)[1]
    for other in others:
        await other.reconnect()
        assert not any(secret in "".join(other.frames) for secret in (rejoin_code, ana.cookie))
