"""The pages of a challenge, from the chance to make one to its ruling."""

from engine.actions import NO, NOBODY, YES, Who
from engine.caractere.view import ChallengeView, QuestionView
from tui.model.figures import Figure, Moment
from tui.model.page import Choice, Page, numbered
from tui.pages.caractere import last_test, table
from tui.pages.caractere.asking import among
from tui.pages.caractere.question import moves, on_the_table, who_knew
from tui.pages.caractere.table import Context
from tui.pages.news import last_words


def _scored(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words, who = context.words, Who(context.view.questioned)
    figures = [*on_the_table(context, question), who_knew(context, question)]
    page.status = words("caractere.challenge.open") if context.room.awaited else ""
    if prompt := context.prompt("challenge"):
        # It takes no confirming, which would outlast the pause.
        label = words("key.challenge")
        page.commands += [Choice("challenge", label, context.answer(prompt, YES), main=True), *context.wait()]
        page.status = _challenges_left(context)
        if prompt.needed:
            page.prompt = context.addressed(words("caractere.challenge.ask", who=who))
            page.default = Choice("believe", words("key.believe"), context.answer(prompt, NO))
        elif context.flow.update.shared_device:
            page.prompt = words("caractere.challenge.may", who=Who(context.room.you))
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


def _with_arguments(context: Context, question: QuestionView) -> list[Figure]:
    sides = _sides(context)
    typed = last_words(context.flow, (sides.defender, sides.challenger), since="caractere.challenged")
    return [*_in_dispute(context, question), *typed]


def _debate(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words, sides, rest = context.words, _sides(context), context.prompt("rest")
    names = {"who": Who(sides.challenger), "whom": Who(sides.defender)}
    page.prompt = words("caractere.debate.listen", **names)
    if rest and not context.room.one_table:
        part = "defend" if context.room.you == sides.defender else "argue"
        page.prompt = context.addressed(words(f"caractere.debate.{part}", **names))
    if rest:
        label = words("key.both_done" if context.room.one_table else "key.rest")
        sure, yes = words("caractere.debate.sure"), words("caractere.debate.yes")
        page.choices = [
            Choice("rest", label, context.answer(rest), confirm=sure, confirm_label=yes, main=True)
        ]
        page.choices_label = label
    return _with_arguments(context, question)


def _ballot(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words, sides, prompt = context.words, _sides(context), context.prompt("ballot", "hands")
    page.prompt = words(f"caractere.ballot.{prompt.kind if prompt else 'wait'}", whom=Who(sides.defender))
    if prompt and prompt.kind == "hands":
        page.prompt += (
            f" {words('caractere.ballot.tie_yes' if context.view.fair_play else 'caractere.ballot.tie_no')}"
        )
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
    return _with_arguments(context, question)


def _ruling(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words, sides = context.words, _sides(context)
    if sides.winner is None:
        return [*_in_dispute(context, question), Moment(words("caractere.no_ballot"), "")]
    defended = sides.winner == sides.defender
    counts = question.last_test and not defended
    line = words("caractere.ruling.counts") if counts else moves(words, context.view.steps)
    headline = words(
        "caractere.ruling.defence" if defended else "caractere.ruling.doubt", who=Who(sides.winner)
    )
    lost = context.mine(sides.challenger if defended else sides.defender)
    return [*_in_dispute(context, question), Moment(headline, "bad" if lost else "good", line)]


STEPS = {"scored": _scored, "debate": _debate, "ballot": _ballot, "ruling": _ruling}
