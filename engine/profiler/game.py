"""Profiler, put together."""

from engine.actions import NO
from engine.game import Game
from engine.profiler import bot, options, rules
from engine.profiler.state import MAX_CHARACTERS, MAX_SEATS, MIN_SEATS, State
from engine.profiler.view import View, personalise, view

PROFILER: Game[State, View] = Game(
    name="profiler",
    min_seats=MIN_SEATS,
    max_seats=MAX_SEATS,
    options=(options.VARIANT, options.TABLE_CARDS, options.LENGTH),
    state_type=State,
    needs=options.needs,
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
    minutes=options.minutes,
    newcomer_plays=rules.newcomer_plays,
    lesson_name=lambda state: "profiler.challenge" if state.challenge_variant else "profiler",
    # The largest deal, and one to replace a card with.
    fewest_to_go_on={"characters": MAX_CHARACTERS + 1, "phrases": 2},
    pile_size=options.pile_size,
    personalise=personalise,
    styles={
        "work": {options.TABLE_CARDS.name: NO},
        "quick": {options.LENGTH.name: "3", options.VARIANT.name: "classic"},
    },
)
