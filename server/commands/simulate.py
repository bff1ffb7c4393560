"""`parlour simulate`: many games between bots, and their figures."""

import json
from collections import deque
from random import Random
from statistics import fmean, median, stdev

from decks.boards import load_boards
from decks.library import load_library
from decks.personalities import load_cast
from engine.game import Options, Result
from engine.games import GAMES
from engine.simulation import Skill, play_out
from engine.state import Pack
from server.errors import CommandError


def simulate(name: str, players: int | None, games: int, seed: int, skill: Skill, as_json: bool) -> int:
    figures = measure(name, players, games, seed, skill)
    if as_json:
        print(json.dumps(figures))
    else:
        for key, value in figures.items():
            print(f"{key.replace('_', ' ')}: {value}")
    return 0 if figures["finished"] == games else 1


def measure(name: str, players: int | None, games: int, seed: int, skill: Skill) -> dict[str, object]:
    game = GAMES[name]
    players = max(4, game.min_seats) if players is None else players
    if not game.min_seats <= players <= game.max_seats:
        raise CommandError(f"{name} is for {game.min_seats} to {game.max_seats} players, not {players}")
    kinds = game.needs(Options())
    cards = {card.id: card for deck in load_library(None).decks for card in deck.cards if card.kind in kinds}
    pack = Pack(cards, load_boards())
    seeds = Random(seed)
    results = []
    for _ in range(games):
        (last,) = deque(
            play_out(game, players, Options(), pack, load_cast(), skill, seeds.getrandbits(64)), 1
        )
        if result := game.result(last[0]):
            results.append(result)
    setup = {"game": name, "players": players, "bots": skill, "seed": seed}
    return {**setup, "games": games, "finished": len(results), **_figures(results)}


def _figures(results: list[Result]) -> dict[str, float]:
    figures: dict[str, float] = {}
    if scores := [result.score for result in results if result.score is not None]:
        figures["mean_score"] = round(fmean(scores), 2)
        if len(scores) > 1:
            figures["standard_error"] = round(stdev(scores) / len(scores) ** 0.5, 2)
    elif results:
        figures["median_questions"] = median(result.length for result in results)
    if readings := [reading for result in results for reading in result.readings]:
        figures["right_guesses"] = round(sum(r.right for r in readings) / sum(r.asked for r in readings), 3)
    return figures
