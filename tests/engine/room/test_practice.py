"""A newcomer with instant keys, and bots that take their usual time."""

from random import Random

import pytest

from decks.library import load_library
from engine.bots import random_answer
from engine.games import GAMES
from engine.room import matches
from engine.room.commands import Verb
from tests.engine.random_play import think
from tests.engine.room.driver import ANA, Table, refused
from tests.engine.room.play import finish

DECKS = load_library(None).decks


def practice(game, seed=0):
    table = Table(1, decks=DECKS, seed=seed)
    table.settle(matches.start_practice(table.room, table.world, game))
    return table


def best_answer(table, prompt, chance):
    """Never the target, since a round that is won is the longest."""
    while True:
        answer = random_answer(prompt, chance)
        if prompt.kind != "vote" or answer.values != (str(table.state.phase.round.target),):
            return answer


def play(table):
    """The seconds it took, and the kinds of prompt that the newcomer answered."""
    began, kinds, due, chance = table.now, [], {}, Random(table.seed)
    while table.room.playing:
        if prompt := next((prompt for prompt in table.view().prompts if prompt.needed), None):
            kinds.append(prompt.kind)
            table.send(ANA, best_answer(table, prompt, chance))
            continue
        moves = {
            seat: move
            for seat in table.state.ring.bots
            if (move := think(table.room.game, table.state, seat))
        }
        due = {
            (seat, move.answer.prompt): due.get((seat, move.answer.prompt), table.now + move.delay)
            for seat, move in moves.items()
        }
        first = min(due, key=due.get, default=None)
        if first and (table.next_wake is None or due[first] < table.now + table.next_wake):
            table.now = due[first]
            table.send(first[0], moves[first[0]].answer)
        else:
            table.wake()
    return table.now - began, kinds


@pytest.mark.parametrize("seed", range(5))
def test_profilers_practice_is_a_round_of_guessing_then_one_of_profiling_in_under_ninety_seconds(seed):
    table = practice("profiler", seed)
    seconds, kinds = play(table)
    assert [kind for kind in kinds if kind in ("vote", "rate")] == ["vote"] * 5 + ["rate"]
    assert len(table.state.played) == 2
    assert seconds < 90


@pytest.mark.parametrize("game", GAMES)
def test_practice_adds_no_history_and_a_rematch_is_a_real_game(game):
    table = practice(game)
    play(table)
    assert (table.view().practice, table.view().history) == (True, {})
    table.do(ANA, Verb.REMATCH)
    assert not table.view().practice
    assert finish(table).view().history[game].games == 1


def test_there_is_no_practice_for_an_unknown_game():
    with refused("not_a_choice"):
        practice("chess")
