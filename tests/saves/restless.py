"""Games in which people dawdle, come late and change their minds, to reach what the phases alone don't."""

from contextlib import suppress
from random import Random

from engine.actions import Refusal
from engine.bots import random_answer
from engine.cards import Deck
from engine.room.commands import Verb
from tests.engine.packs import VARIED
from tests.server.sessions.evening import code, do, gather, room, seat, start, step, visit

DECKS = (Deck("varied", {}, tuple(VARIED.cards.values()), builtin=True),)
_SETTINGS = {
    "profiler": ({"rounds": "3"}, {"rounds": "everyone"}),
    "caractere": ({"stop_after": "10"}, {"guessing": "in_turn"}),
}


def moments_of(parlour, game, seed):
    """Stops after each move, and gives a player's link."""
    chance, links = Random(seed), gather(parlour, 4, keyed=True)
    do(links[1], Verb.ADD_PLAYER, name="Jo")
    start(links, game, **chance.choice(_SETTINGS[game]))
    for number in range(400):
        if room(links[0]).stage == "over":
            return
        with suppress(Refusal):
            if number == 40:
                links.append(visit(parlour, "Eve", code(links[0]), "key-Eve"))
                do(links[-1], Verb.SIT)
            elif number == 60:
                links[1].make_link(links[1].update().held[-1].seat)
                links.append(visit(parlour, code=links[1].update().link_code, key="key-Jo"))
            else:
                _anything(parlour, links, chance)
        yield links[0]


def _anything(parlour, links, chance):
    link, luck = chance.choice(links), chance.random()
    if room(link).paused:
        do(links[0], Verb.RESUME)
    elif luck < 0.08:
        parlour.clock.advance(chance.choice((25, 200)))
    elif luck < 0.16:
        do(link, chance.choice((Verb.EXTEND, Verb.SKIP, Verb.PAUSE)))
    elif luck < 0.17:
        link.leave_out(seat(link), "ego8")
    elif luck < 0.2:
        links[1].pass_to(links[1].update().held[-1].seat)
    elif luck < 0.6 and (prompts := room(link).prompts):
        prompt = chance.choice(prompts)
        if len(prompt.parts) > 1 and chance.random() < 0.3:
            link.keep_drafts(seat(link), {f"{seat(link)}:{prompt.id}": [prompt.choices[0]]}, of_game=True)
        else:
            link.send(random_answer(prompt, chance))
    else:
        step(parlour, links, lambda prompt: random_answer(prompt, chance))
