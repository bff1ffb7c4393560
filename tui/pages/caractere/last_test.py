"""The pages of the Last Test."""

from engine.actions import NOBODY, SeatId, Who
from engine.caractere.view import QuestionView
from tui.languages.words import unquoted
from tui.model.figures import Crowd, Figure, Moment, Slot, Slots
from tui.model.page import Choice, Page, numbered
from tui.pages.caractere import table
from tui.pages.caractere.asking import among, pick
from tui.pages.caractere.table import Context


def _slot(context: Context, question: QuestionView, partner: SeatId) -> Slot:
    words, person = context.words, context.presenter.person(partner)
    if partner not in question.revealed:
        return Slot(person)
    answer, guess = (
        table.spelt(words, question, said[partner]) for said in (question.answers, question.guesses)
    )
    outcome = "miss" if partner not in question.hits else "hit" if answer == guess else "counted"
    note = words(f"caractere.last.{outcome}", who=Who(context.view.questioned), guess=unquoted(guess))
    return Slot(person, "wrong" if outcome == "miss" else "right", answer, note)


def turned_over(context: Context, question: QuestionView) -> list[Figure]:
    """During a challenge, only the answer in dispute."""
    dispute = context.view.challenge
    partners = (dispute.defender,) if dispute else question.partners
    slots = tuple(_slot(context, question, partner) for partner in partners)
    line = context.words("caractere.last.tally", needs=question.needs, has=len(question.hits))
    return [table.card(context, question), Slots(slots, line, question.needs, len(question.hits))]


def _waiting(context: Context, question: QuestionView) -> list[Figure]:
    partners = context.presenter.people(question.partners) if question.partners_drawn else ()
    drawn = [Crowd(context.words("caractere.last.drawn"), partners)] if partners else []
    return [table.card(context, question), *table.so_far(context, question), *drawn]


def _declines(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words = context.words
    page.prompt = words("caractere.last.declines")
    if prompt := context.prompt("decliner"):
        sure = "caractere.passed" if context.view.work_rules else "caractere.last.decline_sure"
        page.choices = among(context, prompt, lambda seat: words(sure, who=Who(seat)))
        page.default = Choice("nobody", words("key.continue"), context.answer(prompt, NOBODY))
    return table.without_numbers(_waiting(context, question))


def _answers(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words, who = context.words, Who(context.view.questioned)
    if prompt := context.prompt("answer"):
        ask = words("caractere.last.aloud" if context.room.one_table else "caractere.last.answer", who=who)
        return [
            table.card(context, question),
            *pick(context, question, prompt, page, ask),
            *table.joks(context),
        ]
    if question.partners_drawn:
        page.prompt = words("caractere.last.answering_drawn", who=who)
    else:
        page.prompt = words(
            "caractere.last.yours" if context.mine(who.seat) else "caractere.last.answering", who=who
        )
    return _waiting(context, question)


def _guesses(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words, prompt = context.words, context.prompt("guess_all")
    if prompt is None:
        page.prompt = words("caractere.last.guessing", who=Who(context.view.questioned), needs=question.needs)
        page.status = ""
        return _waiting(context, question)
    part = len(context.so_far(prompt))
    partner = prompt.parts[part]
    page.id += f":{part}"
    ask = words(
        "caractere.last.guess", who=Who(partner), number=part + 1, all=len(prompt.parts), needs=question.needs
    )
    under = pick(context, question, prompt, page, ask)
    return [*table.biography(context, partner), table.card(context, question, partner), *under]


def _reveal(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    page.prompt = "" if question.revealed else context.words("caractere.last.locked")
    return turned_over(context, question)


def _last_chance(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words = context.words
    page.prompt, page.status = words("caractere.last.may_contest", who=Who(context.view.questioned)), ""
    if prompt := context.prompt("contest"):
        page.prompt = context.addressed(words("caractere.last.contest"))
        missed = among(context, prompt, lambda seat: words("caractere.challenge.sure", who=Who(seat)))
        label = words("caractere.last.give_up")
        page.choices = numbered(
            [*missed, Choice("give_up", label, context.answer(prompt, NOBODY), confirm=label)]
        )
    return turned_over(context, question)


def _failed(context: Context, question: QuestionView, page: Page) -> list[Figure]:
    words = context.words
    line = words("caractere.failed", who=Who(context.view.questioned))
    line += f" {words('caractere.last.easier')}" if context.view.fair_play and question.needs > 1 else ""
    return [*turned_over(context, question), Moment(words("caractere.last.not_this_time"), "bad", line)]


STEPS = {
    "last_declines": _declines,
    "last_answers": _answers,
    "last_guesses": _guesses,
    "last_reveal": _reveal,
    "last_chance": _last_chance,
    "last_failed": _failed,
}
