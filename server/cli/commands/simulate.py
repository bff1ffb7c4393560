"""`parlour simulate`: many games between bots, and their figures."""

import json
from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import fmean, median, stdev
from typing import Any

from decks.library import load_library
from decks.personalities import load_cast
from engine.caractere.people import Spoiler
from engine.game import Game, Options, Result
from engine.games import GAMES
from engine.simulation import Skill, play_out
from engine.state import Pack
from server.base.errors import CommandError

_DEFAULT_PLAYERS = 4
_FIRST_SEAT = "s1"


def simulate(
    name: str,
    players: int | None,
    games: int,
    seed: int,
    skill: Skill,
    as_json: bool,
    *,
    options: Sequence[str] = (),
    spoiler: Spoiler | None = None,
) -> int:
    figures = measure(name, players, games, seed, skill, options=options, spoiler=spoiler)
    if as_json:
        print(json.dumps(figures))
    else:
        for key, value in figures.items():
            print(f"{key.replace('_', ' ')}: {value}")
    return 0 if figures["finished"] == games else 1


def measure(
    name: str,
    players: int | None,
    games: int,
    seed: int,
    skill: Skill,
    *,
    options: Sequence[str] = (),
    spoiler: Spoiler | None = None,
) -> dict[str, object]:
    game = GAMES[name]
    players = _DEFAULT_PLAYERS if players is None else players
    _check(game, players, skill, spoiler)
    chosen = Options(dict(_option(game, text) for text in options), players=players)
    kinds = game.needs(chosen)
    decks = load_library(None).decks
    pack = Pack({card.id: card for deck in decks for card in deck.cards if card.kind in kinds})
    seeds = Random(seed)
    results: list[Result] = []
    happened: Counter[str] = Counter()
    for _ in range(games):
        for state, _, _, events in play_out(
            game, players, chosen, pack, load_cast(), skill, seeds.getrandbits(64), spoiler
        ):
            happened.update(event.code for event in events)
            if result := game.result(state):
                results.append(result)
    figures: dict[str, object] = {"game": name, "players": players, "bots": skill, "seed": seed}
    if options:
        figures["options"] = dict(chosen.chosen)
    if spoiler:
        figures["spoiler"] = spoiler
    figures |= {"games": games, "finished": len(results), **_figures(results)}
    if skill == "people" and happened["caractere.last_test"]:
        figures["mean_last_tests"] = round(happened["caractere.last_test"] / games, 2)
    if spoiler in ("answers", "challenges"):
        figures["spoiler_wins"] = round(sum(_FIRST_SEAT in result.winners for result in results) / games, 3)
    return figures


def _check(game: Game[Any, Any], players: int, skill: Skill, spoiler: Spoiler | None) -> None:
    if not game.min_seats <= players <= game.max_seats:
        raise CommandError(f"{game.name} is for {game.min_seats} to {game.max_seats} players, not {players}")
    if skill == "people" and game.name != "caractere":
        raise CommandError("--bots people is for caractere only")
    if spoiler and (skill != "people" or players < _DEFAULT_PLAYERS):
        raise CommandError("--spoiler needs --bots people, and a race of four players or more")


def _option(game: Game[Any, Any], text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not any(option.name == name and value in option.values for option in game.options):
        known = ", ".join(f"{option.name}={'|'.join(option.values)}" for option in game.options)
        raise CommandError(f"{game.name} has no option {text!r}; it has {known}")
    return name, value


def _figures(results: list[Result]) -> dict[str, float]:
    figures: dict[str, float] = {}
    if scores := [result.score for result in results if result.score is not None]:
        figures["mean_score"] = round(fmean(scores), 2)
        if len(scores) > 1:
            figures["standard_error"] = round(stdev(scores) / len(scores) ** 0.5, 2)
    elif results:
        figures["median_questions"] = median(result.length for result in results)
    if readings := [reading for result in results for reading in result.readings]:
        right = sum(reading.right for reading in readings)
        figures["right_guesses"] = round(right / sum(reading.asked for reading in readings), 3)
    return figures
