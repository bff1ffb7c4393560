"""Whole games between bots, with no room, clock or screen."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any, Literal

from engine.actions import Answer, Event, SeatId, Signal
from engine.bots import Cast, Mind, random_answer
from engine.game import Game, Options
from engine.ring import Ring
from engine.state import GameState, Pack

Skill = Literal["random", "smart", "shuffled"]
"""Shuffled bots reason as smart ones do, but guess with other cards' weights. It is the control."""

MAX_ACTIONS = 100_000


def play_out(
    game: Game[Any, Any], players: int, options: Options, pack: Pack, cast: Cast, skill: Skill, seed: int
) -> Iterator[tuple[GameState, SeatId | None, Answer | Signal, tuple[Event, ...]]]:
    """Each action of one game, with the state and events that it led to."""
    chance = Random(seed)
    seats = tuple(f"s{number}" for number in range(1, players + 1))
    personalities = chance.sample(cast.personalities, len(cast.personalities))
    bots = {seat: personalities[at % len(personalities)] for at, seat in enumerate(seats)}
    minds = {seat: Mind(seat, bots, cast.adjectives, "en", seed) for seat in seats}
    # Random players count as people, so that they vote and challenge as people may.
    ring = Ring(seats, bots=() if skill == "random" else seats)
    cards = chance.sample(list(pack.cards.values()), len(pack.cards))
    state = game.setup(ring, options, replace(pack, cards={card.id: card for card in cards}), seed)
    misread = _shuffle_weights(state.pack, chance) if skill == "shuffled" else state.pack
    for _ in range(MAX_ACTIONS):
        if game.result(state):
            return
        seat, action = (
            _random(game, state, chance) if skill == "random" else _smart(game, state, minds, misread)
        )
        state, events = game.apply(state, seat, action)
        yield state, seat, action, events


def _random(game: Game[Any, Any], state: GameState, chance: Random) -> tuple[SeatId | None, Answer | Signal]:
    for seat in state.ring.present:
        for prompt in game.prompts(state, seat):
            if prompt.needed:
                return seat, random_answer(prompt, chance)
    return None, Signal.TIMEOUT


def _smart(
    game: Game[Any, Any], state: GameState, minds: dict[SeatId, Mind], misread: Pack
) -> tuple[SeatId | None, Answer | Signal]:
    for seat in state.ring.present:
        if prompts := game.prompts(state, seat):
            guessing = prompts[0].kind not in game.own_prompts
            view = game.view(replace(state, pack=misread) if guessing else state, seat)
            if move := game.think(view, prompts, minds[seat]):
                return seat, move.answer
    return None, Signal.TIMEOUT


def _shuffle_weights(pack: Pack, chance: Random) -> Pack:
    cards = dict(pack.cards)
    for kind in sorted({card.kind for card in cards.values()} - {"characters"}):
        pile = [card for card in pack.cards.values() if card.kind == kind]
        for card, other in zip(pile, chance.sample(pile, len(pile)), strict=True):
            choices = tuple(chance.sample(card.choices, len(card.choices)))
            cards[card.id] = replace(card, traits=other.traits, overrides=other.overrides, choices=choices)
    return replace(pack, cards=cards)
