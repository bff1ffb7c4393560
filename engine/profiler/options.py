"""Profiler's options, and what they mean for its cards and its length."""

from collections.abc import Mapping

from engine.actions import NO, YES
from engine.cards import Kind
from engine.game import PILE_SIZE, Option, Options
from engine.profiler.state import MAX_SEATS, ROUNDS, characters_dealt

VARIANT = Option("variant", ("classic", "challenge"), "classic")
TABLE_CARDS = Option("table_cards", (YES, NO), YES)
EVERYONE = "everyone"
LENGTH = Option("rounds", (str(ROUNDS), "3", EVERYONE), str(ROUNDS))

_PRACTICE_ROUNDS = 2
# For the lobby's estimate, in seconds. They are reckoned, and not measured on people.
_OUTSIDE_THE_VOTES = 90
_VOTE = 20
_TALK_PER_GUESSER = 6
_MOST_WHO_TALK = 8
_VOTES_A_ROUND = 4


def fixed_rounds(options: Options) -> int | None:
    """None where everyone profiles once."""
    if options.practice:
        return _PRACTICE_ROUNDS
    return None if options[LENGTH] == EVERYONE else int(options[LENGTH])


def _expected_rounds(options: Options) -> int:
    return fixed_rounds(options) or options.players or ROUNDS


def _characters(options: Options, rounds: int) -> int:
    return sum(characters_dealt(played, options[VARIANT] == "challenge") for played in range(rounds))


def needs(options: Options) -> Mapping[Kind, int]:
    """Enough for no card to come up twice in five rounds. A longer game may start on a small deck again."""
    rounds = min(ROUNDS, _expected_rounds(options))
    return {"characters": _characters(options, rounds), "phrases": rounds * 2}


def pile_size(options: Options) -> int:
    """Latecomers lengthen a game in which everyone profiles. Half as much again is for replacements."""
    return max(PILE_SIZE, _characters(options, fixed_rounds(options) or MAX_SEATS) * 3 // 2)


def minutes(options: Options) -> float:
    talkers = min(_MOST_WHO_TALK, max(0, options.players - options.bots - 1))
    a_round = _OUTSIDE_THE_VOTES + _VOTES_A_ROUND * (_VOTE + _TALK_PER_GUESSER * talkers)
    return _expected_rounds(options) * a_round / 60
