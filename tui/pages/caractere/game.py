"""Caractère's pages, put together."""

from engine.caractere.view import View
from tui.pages.caractere import recap, steps
from tui.pages.game import GamePages

CARACTERE: GamePages[View] = GamePages(
    icon="🎲",
    page=steps.page,
    recap=recap.page,
    summary=recap.summary,
    award_icons=recap.AWARD_ICONS,
    history=recap.history,
    cards_on_table=lambda view: (view.question.card,) if view.question else (),
    lesson_name=steps.lesson_name,
    lesson_icons=("🤫", "🔮", "🏁"),
    lesson_step=steps.lesson_step,
    shown_at_table=(
        "moved",
        "challenged",
        "no_ballot",
        "ruled",
        "last_test",
        "failed",
        "won",
        "knew.some",
        "knew.nobody",
        "won_on_time",
    ),
    outlook=lambda words, room: words("caractere.team.outlook") if steps.is_cooperative(room) else "",
    idle_settings=lambda room: ("board", "guessing", "fair_play") if steps.is_cooperative(room) else (),
    has_adjectives=True,
)
