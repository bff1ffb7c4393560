"""A drawing for every kind of figure. Equal figures draw alike, so a table shares each drawing."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from tui.model import figures as kinds
from tui.screen.figures import (
    answers,
    board,
    characters,
    invitation,
    moment,
    recap,
    scales,
    scrapbook,
    slots,
    words,
)
from tui.screen.lines import Block
from tui.screen.viewport import Viewport

DRAWINGS: dict[type, Callable[[Any, Viewport], Block]] = {
    kinds.Logo: moment.logo,
    kinds.Invitation: invitation.invitation,
    kinds.Lesson: words.lesson,
    kinds.Notes: words.notes,
    kinds.Moment: moment.moment,
    kinds.Quote: words.quote,
    kinds.Crowd: words.crowd,
    kinds.Characters: characters.characters,
    kinds.Spotlight: characters.spotlight,
    kinds.Scales: scales.scales,
    kinds.Ladder: recap.ladder,
    kinds.Rounds: recap.rounds,
    kinds.Chart: recap.chart,
    kinds.Board: board.board,
    kinds.QuestionCard: answers.question_card,
    kinds.Answers: answers.answers,
    kinds.Slots: slots.slots,
    kinds.Joks: words.joks,
    kinds.Podium: recap.podium,
    kinds.Awards: recap.awards,
    kinds.Grid: recap.grid,
    kinds.Bars: scrapbook.bars,
    kinds.Postcard: scrapbook.postcard,
}


class Drawings:
    """One figure's drawings, made on demand. Looking a figure up by value is slow, so it is done once."""

    def __init__(self, figure: kinds.Figure) -> None:
        self.figure = figure
        self.choices = frozenset(kinds.choices_in(figure))
        self._made: dict[Viewport, Block] = {}

    def __call__(self, view: Viewport) -> Block:
        if view.cursor and view.cursor not in self.choices:
            view = view._replace(cursor="")
        if (rows := self._made.get(view)) is None:
            # A window that is being resized asks for every width.
            if len(self._made) > 40:
                self._made.clear()
            rows = self._made[view] = DRAWINGS[type(self.figure)](self.figure, view)
        return rows


drawings_of = lru_cache(maxsize=1024, typed=True)(Drawings)
