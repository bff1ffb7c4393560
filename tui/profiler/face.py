"""Profiler's face, put together."""

from engine.profiler.view import View
from tui.face import Face
from tui.profiler import recap, steps

PROFILER: Face[View] = Face(page=steps.page, recap=recap.page, summary=recap.summary, history=recap.history)
