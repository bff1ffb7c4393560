"""Caractère's face, put together."""

from engine.caractere.view import View
from tui.caractere import recap, steps
from tui.face import Face

CARACTERE: Face[View] = Face(page=steps.page, recap=recap.page, summary=recap.summary, history=recap.history)
