"""Caractère's face, put together."""

from engine.caractere.view import View
from tui.pages.caractere import recap, steps
from tui.pages.game import GamePages

CARACTERE: GamePages[View] = GamePages(
    page=steps.page, recap=recap.page, summary=recap.summary, history=recap.history
)
