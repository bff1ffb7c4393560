"""Whole games between bots, with no room, clock or screen."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, Literal

from engine.actions import Answer, Event, Prompt, SeatId, Signal
from engine.bots import Cast, Mind, random_answer
from engine.caractere.people import People, Spoiler
from engine.game import Game, Options
from engine.ring import Ring
from engine.state import GameState, Pack

Skill = Literal["random", "smart", "shuffled", "people"]
"""Shuffled bots reason as smart ones do, but guess with other cards' weights. It is the control.
People are Caractère's model of real players."""

Player = Callable[[Any, SeatId, tuple[Prompt, ...]], Answer | None]

MAX_ACTIONS = 100_000


def play_out(
    game: Game[Any, Any],
    players: int,
    options: Options,
    pack: Pack,
    cast: Cast,
    skill: Skill,
    seed: int,
    spoiler: Spoiler | None = None,
) -> Iterator[tuple[GameState, SeatId | None, Answer | Signal, tuple[Event, ...]]]:
    """Each action of one game, with the state and events that it led to."""
    chance = Random(seed)
    seats = tuple(f"s{number}" for number in range(1, players + 1))
    personalities = chance.sample(cast.personalities, len(cast.personalities))
    bots = {seat: personalities[at % len(personalities)] for at, seat in enumerate(seats)}
    # The others count as people, so that they vote and challenge as people may.
    ring = Ring(seats, bots=seats if skill in ("smart", "shuffled") else ())
    options = replace(options, players=players, bots=len(ring.bots))
    cards = chance.sample(list(pack.cards.values()), len(pack.cards))
    pack = replace(pack, cards={card.id: card for card in cards if game.suits(card, options)})
    state = game.setup(ring, options, pack, seed)
    player: Player
    if ring.bots:
        minds = {seat: cast.mind(seat, bots, "en", seed) for seat in seats}
        player = partial(_think, game, minds, _shuffle_weights(pack, chance) if skill == "shuffled" else None)
    elif skill == "people":
        player = _when_needed(People(chance, spoiler).move)
    else:
        player = _when_needed(lambda state, seat, prompt: random_answer(prompt, chance))
    for _ in range(MAX_ACTIONS):
        if game.result(state):
            return
        seat, action = _next_action(game, state, player)
        state, events = game.apply(state, seat, action)
        yield state, seat, action, events


def _next_action(
    game: Game[Any, Any], state: GameState, player: Player
) -> tuple[SeatId | None, Answer | Signal]:
    for seat in state.ring.present:
        if (prompts := game.prompts(state, seat)) and (answer := player(state, seat, prompts)):
            return seat, answer
    return None, Signal.TIMEOUT


def _when_needed(reply: Callable[[Any, SeatId, Prompt], Answer | None]) -> Player:
    """A player who makes only the moves that play waits for, and who decides about each challenge."""

    def player(state: GameState, seat: SeatId, prompts: tuple[Prompt, ...]) -> Answer | None:
        due = (prompt for prompt in prompts if prompt.needed or prompt.kind == "challenge")
        return next((reply(state, seat, prompt) for prompt in due), None)

    return player


def _think(
    game: Game[Any, Any],
    minds: dict[SeatId, Mind],
    misread: Pack | None,
    state: GameState,
    seat: SeatId,
    prompts: tuple[Prompt, ...],
) -> Answer | None:
    def answer_with(pack: Pack) -> Answer | None:
        move = game.think(game.view(replace(state, pack=pack), seat), prompts, minds[seat])
        return move.answer if move else None

    prompt = prompts[0]
    if misread is None or prompt.kind in game.own_prompts:
        return answer_with(state.pack)
    guess = answer_with(misread)
    if guess is None or seat not in prompt.parts or (own := answer_with(state.pack)) is None:
        return guess
    # One part of this prompt is its own answer, and that stays in character.
    parts = zip(prompt.parts, own.values, guess.values, strict=True)
    return guess._replace(values=tuple(true if part == seat else wrong for part, true, wrong in parts))


def _shuffle_weights(pack: Pack, chance: Random) -> Pack:
    cards = dict(pack.cards)
    for kind in sorted({card.kind for card in cards.values()} - {"characters"}):
        pile = [card for card in pack.cards.values() if card.kind == kind]
        for card, other in zip(pile, chance.sample(pile, len(pile)), strict=True):
            choices = tuple(chance.sample(card.choices, len(card.choices)))
            cards[card.id] = replace(
                card, traits=other.traits, overrides=other.overrides, ratings=other.ratings, choices=choices
            )
    return replace(pack, cards=cards)
