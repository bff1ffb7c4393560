"""The cooperative game's own page, on which everyone answers and guesses the others."""

from engine.actions import Who
from engine.caractere.view import QuestionView
from tui.model.figures import Figure, QuestionCard
from tui.model.page import Page
from tui.pages.caractere import table
from tui.pages.caractere.asking import pick
from tui.pages.caractere.table import Context


def _for_everyone(context: Context, question: QuestionView) -> QuestionCard:
    heading = context.words(
        "caractere.card.everyone", kind=context.words(f"caractere.kind.{question.card.kind}")
    )
    return table.card(context, question)._replace(heading=heading, person=None)


def _asking(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words, sheet = context.words, context.prompt("sheet")
    if sheet is None:
        locked = context.mine(context.room.you) and context.room.you in question.locked
        page.prompt = words("caractere.team.locked" if locked else "caractere.team.answering")
        return [_for_everyone(context, question), *table.so_far(context, question), *table.joks(context)]
    part = len(context.so_far(sheet))
    about = sheet.parts[part]
    page.id += f":{part}"
    ask = words("caractere.team.guess", who=Who(about)) if part else words("caractere.team.answer")
    under = pick(context, question, sheet, page, ask)
    return [
        *table.biography(context, about),
        table.card(context, question, about),
        *under,
        *table.joks(context),
    ]


STEPS = {"team_asking": _asking}
