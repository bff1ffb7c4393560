"""The pages of a challenge, from the chance to make one to its ruling."""

from engine.actions import NO, NOBODY, YES, Who
from engine.caractere.view import ChallengeView, QuestionView
from tui.model.figures import Figure, Moment
from tui.model.page import Choice, Page, numbered
from tui.pages.caractere import last_test, table
from tui.pages.caractere.asking import among
from tui.pages.caractere.question import on_the_table, who_knew
from tui.pages.caractere.table import Context


def _scored(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words, who = context.words, Who(context.view.questioned)
    figures = [*on_the_table(context, question), who_knew(context, question)]
    page.status = words("caractere.challenge.open") if context.room.awaited else ""
    if prompt := context.prompt("challenge"):
        page.prompt, page.status = context.addressed(words("caractere.challenge.ask", who=who)), ""
        sure = " ".join(filter(None, (words("caractere.challenge.sure", who=who), _challenges_left(context))))
        label = words("key.challenge")
        page.choices = [
            Choice("challenge", label, context.answer(prompt, YES), confirm=sure, confirm_label=label)
        ]
        page.choices_label = label
        page.default = Choice("believe", words("key.believe"), context.answer(prompt, NO))
    elif prompt := context.prompt("challenger"):
        page.prompt, page.status = words("caractere.challenge.who"), ""
        page.choices = among(context, prompt, lambda seat: words("caractere.challenge.by", who=Who(seat)))
        page.default = Choice("nobody", words("key.no_challenge"), context.answer(prompt, NOBODY))
        return table.without_numbers(figures)
    return figures


def _challenges_left(context: Context) -> str:
    left = next((pawn.challenges for pawn in context.view.pawns if pawn.seat == context.room.you), None)
    return "" if left is None else context.words("caractere.challenge.at_stake", count=left)


def _sides(context: Context) -> ChallengeView:
    assert context.view.challenge is not None
    return context.view.challenge


def _in_dispute(context: Context, question: QuestionView) -> list[Figure]:
    shown = last_test.turned_over if question.last_test else on_the_table
    return table.without_numbers(shown(context, question))


def _debate(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words, sides, rest = context.words, _sides(context), context.prompt("rest")
    names = {"who": Who(sides.challenger), "whom": Who(sides.defender)}
    page.prompt = words("caractere.debate.listen", **names)
    if rest and not context.room.one_table:
        part = "defend" if context.room.you == sides.defender else "argue"
        page.prompt = context.addressed(words(f"caractere.debate.{part}", **names))
    if rest:
        label = words("key.both_done" if context.room.one_table else "key.rest")
        sure = words("caractere.debate.sure")
        page.choices = [
            Choice("rest", label, context.answer(rest), confirm=sure, confirm_label=label, main=True)
        ]
        page.choices_label = label
    return _in_dispute(context, question)


def _ballot(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words, sides, prompt = context.words, _sides(context), context.prompt("ballot", "hands")
    page.prompt = words(f"caractere.ballot.{prompt.kind if prompt else 'wait'}", whom=Who(sides.defender))
    if prompt:
        page.prompt = context.addressed(page.prompt) if prompt.kind == "ballot" else page.prompt
        labels = {
            sides.defender: words("caractere.ballot.yes", who=Who(sides.defender)),
            sides.challenger: words("caractere.ballot.no", who=Who(sides.challenger)),
            NOBODY: words("caractere.ballot.nobody"),
        }
        page.choices = numbered(
            Choice(
                f"side:{side}",
                labels[side],
                context.answer(prompt, side),
                confirm=labels[side],
                confirm_label=words("key.vote"),
            )
            for side in prompt.choices
        )
    return _in_dispute(context, question)


def _ruling(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words, sides = context.words, _sides(context)
    if sides.winner is None:
        return [*_in_dispute(context, question), Moment(words("caractere.no_ballot"), "")]
    defended = sides.winner == sides.defender
    moves = [
        words(
            "caractere.ruling.on" if steps > 0 else "caractere.ruling.back", who=Who(seat), count=abs(steps)
        )
        for seat, steps in context.view.steps.items()
        if steps
    ]
    line = words("caractere.ruling.counts") if question.last_test and not defended else " ".join(moves)
    headline = words(
        "caractere.ruling.defence" if defended else "caractere.ruling.doubt", who=Who(sides.winner)
    )
    lost = context.mine(sides.challenger if defended else sides.defender)
    return [*_in_dispute(context, question), Moment(headline, "bad" if lost else "good", line)]


STEPS = {"scored": _scored, "debate": _debate, "ballot": _ballot, "ruling": _ruling}
