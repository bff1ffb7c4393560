"""How much of a game for four is waiting: python -m tests.engine.waiting

The players answer only what the game waits for, never challenge, and agree on safe strikes. The pauses are
the game's own timers. How long people take over a step is an assumption.
"""

from collections import Counter
from random import Random

from decks.library import load_library
from engine.actions import NO, YES, Answer, Signal
from engine.caractere.people import People
from engine.game import Options
from engine.games import GAMES
from engine.ring import Ring
from engine.state import Pack

GAMES_PLAYED = 50
SEATS = ("s1", "s2", "s3", "s4")
GO_ON = ("ready", "continue", "challenge")
"""Prompts that these players answer only so that the game goes on."""
GO_ON_SECONDS, DECISION_SECONDS = 5, 15
"""Until the slowest of the table has answered."""


def move(state, seat, prompt, people):
    match prompt.kind:
        case "challenge":
            return Answer(prompt.id, (NO,))
        case "ready" | "continue":
            return Answer(prompt.id, (YES,))
        case "vote":
            return Answer(prompt.id, (min(set(prompt.choices) - {str(state.phase.round.target)}),))
        case "contest":
            return Answer(prompt.id, prompt.choices[-1:])
    return people.move(state, seat, prompt)


def measure(game, seed, cards):
    chance, counts, steps = Random(seed), Counter(), {}
    pack = Pack({card.id: card for card in chance.sample(cards, len(cards))})
    state = game.setup(Ring(SEATS), Options({"table_cards": NO}, players=len(SEATS)), pack, seed)
    while not game.result(state):
        due = ((seat, one) for seat in SEATS for one in game.prompts(state, seat) if one.needed)
        for seat, prompt in due:
            if answer := move(state, seat, prompt, People(chance)):
                steps[state.step] = "go on" if prompt.kind in GO_ON else "decide"
                counts["presses to go on"] += prompt.kind in GO_ON
                state, _ = game.apply(state, seat, answer)
                break
        else:
            counts["seconds of pauses"] += game.timer(state).seconds
            state, _ = game.apply(state, None, Signal.TIMEOUT)
    kinds = Counter(steps.values())
    counts["seconds of waiting"] = counts["seconds of pauses"] + GO_ON_SECONDS * kinds["go on"]
    counts["seconds in all"] = counts["seconds of waiting"] + DECISION_SECONDS * kinds["decide"]
    return counts


def main():
    cards = [card for deck in load_library(None).decks for card in deck.cards]
    for name, game in GAMES.items():
        total = sum((measure(game, seed, cards) for seed in range(GAMES_PLAYED)), Counter())
        means = ", ".join(f"{count / GAMES_PLAYED:.0f} {what}" for what, count in total.items())
        print(f"{name}: {means}; {total['seconds of waiting'] / total['seconds in all']:.0%} waiting")


if __name__ == "__main__":
    main()
