"""Profiler, put together."""

from engine.game import Game
from engine.profiler import bot, rules
from engine.profiler.state import MIN_SEATS, State
from engine.profiler.view import View, view

PROFILER: Game[State, View] = Game(
    name="profiler",
    min_seats=MIN_SEATS,
    max_seats=8,
    options=(rules.VARIANT, rules.TABLE_CARDS),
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
    may_steer=rules.may_speak,
    timer=rules.timer,
    result=rules.result,
    think=bot.think,
    own_prompts=("rate",),
)
