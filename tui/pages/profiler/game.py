"""Profiler's face, put together."""

from engine.profiler.view import View
from tui.pages.game import GamePages
from tui.pages.profiler import recap, steps

PROFILER: GamePages[View] = GamePages(
    page=steps.page, recap=recap.page, summary=recap.summary, history=recap.history
)
