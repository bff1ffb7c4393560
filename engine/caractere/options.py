"""What a room can choose about Caractère, and what follows from it: the cards, and the time that it takes."""

from collections.abc import Mapping

from engine.actions import NO, YES
from engine.caractere.board import BOARDS, COLOURS
from engine.caractere.state import MIN_RACERS, PRINTED_SEATS
from engine.caractere.team_score import QUESTIONS
from engine.cards import Kind
from engine.game import Option, Options

BOARD = Option("board", tuple(BOARDS), "standard")
GUESSING = Option("guessing", ("together", "in_turn"), "together", one_table_default="in_turn")
FAIR_PLAY = Option("fair_play", (NO, YES), NO)
WORK_RULES = Option("work_rules", (NO, YES), NO)
"""Questions about yourself only, free passing, and no challenges."""

_FEWEST_CARDS = 5

# The simulator's medians, rounded. docs/caractere.md has them, and says how the seconds were arrived at.
_RACE_QUESTIONS = {"short": 18, "standard": 35, "long": 58}
_FAIR_PLAY_SHARE = 0.75
_REVEAL_SECONDS = 20
_ANSWER_SECONDS = 20
_OPEN_GUESS_SECONDS = 6
_BOT_SECONDS = 3


def cooperative(options: Options) -> bool:
    return 0 < options.players < MIN_RACERS


def needs(options: Options) -> Mapping[Kind, int]:
    if options[WORK_RULES] == YES:
        return {"ego": _FEWEST_CARDS}
    return dict.fromkeys(("ego", "melo") if cooperative(options) else COLOURS, _FEWEST_CARDS)


def minutes(options: Options) -> float:
    players = options.players or MIN_RACERS
    people = players - options.bots
    if cooperative(options):
        sheet = _ANSWER_SECONDS + _OPEN_GUESS_SECONDS * (players - 1)
        writing = sheet * (people if options.one_table else 1)
        return QUESTIONS * (writing + _REVEAL_SECONDS / 2 * players) / 60
    if options[GUESSING] == "in_turn":
        guessing = (people * _OPEN_GUESS_SECONDS + options.bots * _BOT_SECONDS) * (players - 1) / players
    else:
        # The table waits for its slowest, who is slower in a larger one. One terminal goes from hand to hand.
        guessing = _OPEN_GUESS_SECONDS * people if options.one_table else 1.5 * min(people, PRINTED_SEATS)
    questions = _RACE_QUESTIONS[options[BOARD]] * (_FAIR_PLAY_SHARE if options[FAIR_PLAY] == YES else 1)
    return questions * (_ANSWER_SECONDS + guessing + _REVEAL_SECONDS) / 60
