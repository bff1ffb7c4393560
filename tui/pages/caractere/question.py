"""The pages of an ordinary question, from the answer to the truth."""

from functools import partial

from engine.actions import NO, YES, Who
from engine.caractere.view import QuestionView, View
from tui.model.page import Choice, Page, numbered
from tui.pages.caractere.describe import spelt, truth, who_knew
from tui.pages.caractere.offers import addressed, pick
from tui.pages.game import GameContext


def _asking(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    t, seat = scene.t, scene.view.questioned
    who = Who(seat)
    if answer := scene.prompt("answer"):
        pick(scene, now, answer, page, t("caractere.ask.answer"))
    elif guess := scene.prompt("guess"):
        pick(scene, now, guess, page, t("caractere.ask.guess", who=who))
    elif scene.mine(seat):
        page.prompt = t("caractere.ask.answered")
    elif scene.room.you in now.guesses and not scene.room.one_table:
        page.prompt = t("caractere.ask.guessed", answer=spelt(t, now, now.guesses[scene.room.you]))
    else:
        page.prompt = t(
            "caractere.ask.others_guess" if seat in now.locked else "caractere.ask.thinking", who=who
        )


def _showing(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    page.prompt = scene.t("caractere.showing", who=Who(scene.view.questioned))


def _judging(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    t, who = scene.t, Who(scene.view.questioned)
    answer = truth(scene.view) or ""
    prompt = scene.prompt("judge", "overrule")
    if prompt is None:
        page.prompt = t(f"caractere.synonyms.{scene.view.phase}", who=who, answer=answer)
        return
    values = scene.so_far(prompt)

    def toggle(at: int) -> None:
        values[at] = NO if values[at] == YES else YES

    page.choices = numbered(
        [
            Choice("", word, partial(toggle, at), ticked=values[at] == YES)
            for at, word in enumerate(prompt.parts)
        ]
    )
    page.choices_label = t("key.tick")
    page.default = Choice("", t("key.done"), scene.answer(prompt, *values))
    if prompt.kind == "judge":
        page.prompt = addressed(scene, t("caractere.synonyms.judge", answer=answer))
    else:
        page.prompt = t(
            "caractere.synonyms.overrule" if now.judged else "caractere.synonyms.decide",
            who=who,
            answer=answer,
        )


def _truth(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    t = scene.t
    answer = spelt(t, now, truth(scene.view) or "")
    page.prompt = f"{t('caractere.truth', who=Who(scene.view.questioned), answer=answer)} {who_knew(t, now)}"


STEPS = {
    "asking": _asking,
    "showing": _showing,
    "judging": _judging,
    "appeal": _judging,
    "truth": _truth,
}
