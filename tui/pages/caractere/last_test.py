"""The pages of the Last Test."""

from engine.actions import NOBODY, Who
from engine.caractere.view import QuestionView, View
from tui.model.page import Choice, Page, numbered
from tui.pages.caractere.describe import spelt, tally
from tui.pages.caractere.offers import addressed, among, pick
from tui.pages.game import GameContext


def _last_declines(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    t = scene.t
    page.prompt = t("caractere.last.declines")
    if prompt := scene.prompt("decliner"):
        page.choices = among(scene, prompt, lambda seat: t("caractere.last.decline_sure", who=Who(seat)))
        page.default = Choice("", t("key.continue"), scene.answer(prompt, NOBODY))


def _last_answers(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    t, who = scene.t, Who(scene.view.questioned)
    if prompt := scene.prompt("answer"):
        pick(
            scene,
            now,
            prompt,
            page,
            t("caractere.last.aloud" if scene.room.one_table else "caractere.last.answer", who=who),
        )
    else:
        page.prompt = t(
            "caractere.last.yours" if scene.mine(who.seat) else "caractere.last.answering", who=who
        )


def _last_guesses(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    t = scene.t
    if prompt := scene.prompt("guess_all"):
        at = len(scene.so_far(prompt))
        page.id += f":{at}"
        ask = t(
            "caractere.last.guess",
            who=Who(prompt.parts[at]),
            number=at + 1,
            all=len(prompt.parts),
            needs=now.needs,
        )
        pick(scene, now, prompt, page, ask)
    else:
        page.prompt, page.status = (
            t("caractere.last.guessing", who=Who(scene.view.questioned), needs=now.needs),
            "",
        )


def _last_reveal(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    t = scene.t
    page.prompt, page.status = t("caractere.last.locked"), tally(t, now)
    for seat in now.revealed[-1:]:
        key = "caractere.last.hit" if seat in now.hits else "caractere.last.miss"
        page.prompt = t(
            key,
            who=Who(seat),
            answer=spelt(t, now, now.answers[seat]),
            whom=Who(scene.view.questioned),
            guess=now.guesses[seat],
        )


def _last_chance(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    t = scene.t
    page.prompt, page.status = t("caractere.last.may_contest", who=Who(scene.view.questioned)), tally(t, now)
    if prompt := scene.prompt("contest"):
        page.prompt = addressed(scene, t("caractere.last.contest"))
        missed = among(scene, prompt, lambda seat: t("caractere.challenge.sure", who=Who(seat)))
        label = t("caractere.last.give_up")
        give_up = Choice("", label, scene.answer(prompt, NOBODY), confirm=t("chosen", choice=label))
        page.choices = numbered([*missed, give_up])


def _last_failed(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    page.prompt, page.status = (
        scene.t("caractere.failed", who=Who(scene.view.questioned)),
        tally(scene.t, now),
    )


STEPS = {
    "last_declines": _last_declines,
    "last_answers": _last_answers,
    "last_guesses": _last_guesses,
    "last_reveal": _last_reveal,
    "last_chance": _last_chance,
    "last_failed": _last_failed,
}
