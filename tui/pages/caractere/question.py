"""The pages of an ordinary question, from the answer to the truth."""

from collections.abc import Mapping
from functools import partial

from engine.actions import NO, YES, SeatId, Who
from engine.caractere.view import QuestionView, View
from tui.languages.words import Words, everyone, unquoted
from tui.model.figures import Figure, Moment
from tui.model.page import Choice, Page, numbered
from tui.model.presenter import RoomPresenter, cached_per_room
from tui.pages.caractere import table
from tui.pages.caractere.asking import pick
from tui.pages.caractere.table import Context

_NAMED_WHO_KNEW = 3


def _asking(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words, seat, you = context.words, context.view.questioned, context.room.you
    who, card = Who(seat), table.card(context, question)
    if answer := context.prompt("answer"):
        under = pick(context, question, answer, page, words("caractere.ask.answer"))
    elif guess := context.prompt("guess"):
        under = pick(context, question, guess, page, words("caractere.ask.guess", who=who))
    else:
        under = table.so_far(context, question)
        if context.mine(seat):
            page.prompt = words("caractere.ask.answered")
        elif you in question.guesses and context.mine(you):
            guessed = unquoted(table.spelt(words, question, question.guesses[you]))
            page.prompt = words("caractere.ask.guessed", answer=guessed)
        else:
            page.prompt = words(
                "caractere.ask.others_guess" if seat in question.locked else "caractere.ask.thinking", who=who
            )
    return [*table.biography(context, seat), card, *under, *table.joks(context)]


def on_the_table(context: Context, question: QuestionView) -> list[Figure]:
    return [table.card(context, question), *table.so_far(context, question)]


def _showing(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words = context.words
    suspense = Moment(words("caractere.showing", who=Who(context.view.questioned)), "suspense")
    return [*on_the_table(context, question), suspense]


def _judging(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words, who = context.words, Who(context.view.questioned)
    answer = table.truth(context.view) or ""
    prompt = context.prompt("judge", "overrule")
    if prompt is None:
        page.prompt = words(f"caractere.synonyms.{context.view.phase}", who=who, answer=answer)
        return on_the_table(context, question)
    values = context.so_far(prompt)

    def toggle(at: int) -> None:
        values[at] = NO if values[at] == YES else YES

    page.choices = numbered(
        Choice(f"synonym:{at}", word, partial(toggle, at), ticked=values[at] == YES)
        for at, word in enumerate(prompt.parts)
    )
    page.choices_label = words("key.tick")
    page.default = Choice("done", words("key.done"), context.answer(prompt, *values))
    ask = "judge" if prompt.kind == "judge" else "overrule" if question.judged else "decide"
    page.prompt = words(f"caractere.synonyms.{ask}", who=who, answer=answer)
    if ask == "judge" or not context.room.one_table:
        page.prompt = context.addressed(page.prompt)
    return [table.card(context, question)]


def who_knew(context: Context, question: QuestionView) -> Moment:
    return _who_knew(context.presenter, context.view, question)


@cached_per_room
def _who_knew(presenter: RoomPresenter, view: View, question: QuestionView) -> Moment:
    words, hits = presenter.words, question.hits
    if not hits:
        return Moment(words("caractere.knew.nobody"), "bad")
    if len(hits) == len(question.guesses) > 1:
        headline = words("caractere.knew.everyone")
    elif len(hits) > _NAMED_WHO_KNEW:
        headline = words("caractere.knew.many", count=len(hits))
    else:
        few = 2 * len(hits) < len(question.guesses)
        headline = words(
            "caractere.knew.only" if few else "caractere.knew.some", who=everyone(hits), count=len(hits)
        )
    if view.team:
        return Moment(headline, "good", gain=f"+{len(hits)}")
    steps = {seat: view.steps[seat] for seat in hits if seat in view.steps}
    if set(steps.values()) == {question.card.value}:
        line = words(
            "caractere.forward_each" if len(hits) > 1 else "caractere.forward", count=question.card.value
        )
    else:
        line = moves(words, steps)
    if understood := view.steps.get(view.questioned):
        line += f" {words('caractere.being_understood', who=Who(view.questioned), count=understood)}"
    return Moment(headline, "good", line)


def moves(words: Words, steps: Mapping[SeatId, int]) -> str:
    """Who moves on how far. A pawn that doesn't is on LAST TEST already."""
    said = []
    for count in sorted(set(steps.values()), reverse=True):
        who = everyone(seat for seat in steps if steps[seat] == count)
        squares = words("caractere.squares", count=count)
        said.append(
            words("caractere.on" if count else "caractere.stays", who=who, count=len(who), squares=squares)
        )
    return " ".join(said)


def _truth(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    return [*on_the_table(context, question), who_knew(context, question)]


STEPS = {"asking": _asking, "showing": _showing, "judging": _judging, "appeal": _judging, "truth": _truth}
