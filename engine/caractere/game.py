"""Caractère, put together."""

from engine.caractere import bot, rules
from engine.caractere.state import MIN_SEATS, State
from engine.caractere.view import View, view
from engine.game import Game

CARACTERE: Game[State, View] = Game(
    name="caractere",
    min_seats=MIN_SEATS,
    max_seats=10,
    options=(rules.BOARD, rules.GUESSING),
    state_type=State,
    needs=rules.needs,
    setup=rules.setup,
    play=rules.play,
    timeout=rules.timeout,
    settle=rules.settle,
    end=rules.end,
    view=view,
    prompts=rules.prompts,
    may_speak=rules.may_speak,
    may_steer=lambda state, seat: True,
    timer=rules.timer,
    result=rules.result,
    think=bot.think,
    own_prompts=("answer",),
)
