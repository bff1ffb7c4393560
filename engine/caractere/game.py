"""Caractère, put together."""

from engine.actions import YES
from engine.caractere import bot, draw, ending, options, rules
from engine.caractere.board import COLOURS
from engine.caractere.state import MAX_SEATS, MIN_SEATS, State
from engine.caractere.view import View, personalise, view
from engine.cards import CHOICE_COUNTS
from engine.game import CardForm, Game

CARACTERE: Game[State, View] = Game(
    name="caractere",
    min_seats=MIN_SEATS,
    max_seats=MAX_SEATS,
    options=(options.BOARD, options.GUESSING, options.FAIR_PLAY, options.WORK_RULES),
    state_type=State,
    needs=options.needs,
    setup=rules.setup,
    play=rules.play,
    timeout=rules.timeout,
    settle=rules.settle,
    end=rules.end,
    view=view,
    personalise=personalise,
    prompts=rules.prompts,
    may_speak=rules.may_speak,
    may_steer=lambda state, seat: True,
    timer=rules.timer,
    result=ending.result,
    think=bot.think,
    own_prompts=("answer",),
    minutes=options.minutes,
    newcomer_plays=rules.newcomer_plays,
    lesson_name=rules.lesson_name,
    # One, and another for whoever passes on it.
    fewest_to_go_on=dict.fromkeys(COLOURS, 2),
    suits=draw.suits,
    suits_bots=draw.suits_bots,
    seat_limits=rules.seat_limits,
    card_forms={
        "ego": CardForm(min(CHOICE_COUNTS), max(CHOICE_COUNTS), refusal="ego_choices"),
        "duo": CardForm(may_be_adjective=True),
    },
    styles={
        "work": {options.WORK_RULES.name: YES},
        "quick": {options.BOARD.name: "short", options.FAIR_PLAY.name: YES},
    },
)
