"""Profiler's pages, put together."""

from engine.profiler.view import View
from tui.pages.game import GamePages
from tui.pages.profiler import recap, steps, table

PROFILER: GamePages[View] = GamePages(
    icon="🕵️",
    page=steps.page,
    recap=recap.page,
    summary=recap.summary,
    award_icons=recap.AWARD_ICONS,
    history=recap.history,
    cards_on_table=table.cards_on_table,
    lesson_name=steps.lesson_name,
    lesson_icons=("🎭", "🎚️", "❌"),
    lesson_step=steps.lesson_step,
    shown_at_table=("round", "run_off", "cleared", "lost", "won"),
)
