"""The pages of a challenge, from the chance to make one to its ruling."""

from engine.actions import NO, NOBODY, YES, Who
from engine.caractere.view import QuestionView, View
from tui.model.page import Choice, Page, numbered
from tui.pages.caractere.describe import who_knew
from tui.pages.caractere.offers import among
from tui.pages.game import GameContext


def _scored(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    t, who = scene.t, Who(scene.view.questioned)
    page.prompt = who_knew(t, now)
    if now.hits:
        page.prompt += f" {t('caractere.forward', count=now.card.value)}"
    if prompt := scene.prompt("challenge"):
        page.status = t("caractere.challenge.ask", who=who)
        page.choices = [
            Choice(
                "c",
                t("key.challenge"),
                scene.answer(prompt, YES),
                confirm=t("caractere.challenge.sure", who=who),
            )
        ]
        page.choices_label = t("key.challenge")
        page.default = Choice("", t("key.believe"), scene.answer(prompt, NO))
    elif prompt := scene.prompt("challenger"):
        page.status = t("caractere.challenge.who")
        page.choices = among(scene, prompt, lambda seat: t("caractere.challenge.by", who=Who(seat)))
        page.default = Choice("", t("key.no_challenge"), scene.answer(prompt, NOBODY))
    elif scene.room.awaited:
        page.status = t("caractere.challenge.open")


def _debate(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    t, challenge = scene.t, scene.view.challenge
    assert challenge is not None
    sides = {"who": Who(challenge.challenger), "whom": Who(challenge.defender)}
    rest = scene.prompt("rest")
    if rest and not scene.room.one_table:
        page.prompt = t(
            "caractere.debate.defend" if scene.mine(challenge.defender) else "caractere.debate.argue", **sides
        )
    else:
        page.prompt = t("caractere.debate.listen", **sides)
    if rest:
        label = t("key.both_done" if scene.room.one_table else "key.rest")
        page.choices = [Choice("f", label, scene.answer(rest), confirm=t("caractere.debate.sure"))]
        page.choices_label = label


def _ballot(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    t, challenge = scene.t, scene.view.challenge
    assert challenge is not None
    prompt = scene.prompt("ballot", "hands")
    page.prompt = t(f"caractere.ballot.{prompt.kind if prompt else 'wait'}", whom=Who(challenge.defender))
    if prompt:
        labels = {
            challenge.defender: t("caractere.ballot.yes", who=Who(challenge.defender)),
            challenge.challenger: t("caractere.ballot.no", who=Who(challenge.challenger)),
            NOBODY: t("caractere.ballot.nobody"),
        }
        page.choices = numbered(
            [
                Choice("", labels[one], scene.answer(prompt, one), confirm=t("chosen", choice=labels[one]))
                for one in prompt.choices
            ]
        )


def _ruling(scene: GameContext[View], now: QuestionView, page: Page) -> None:
    challenge = scene.view.challenge
    assert challenge is not None
    if challenge.winner is None:
        page.prompt = scene.t("caractere.no_ballot")
        return
    key = "defence" if challenge.winner == challenge.defender else "counts" if now.last_test else "doubt"
    page.prompt = scene.t(f"caractere.ruling.{key}", who=Who(challenge.winner))


STEPS = {
    "scored": _scored,
    "debate": _debate,
    "ballot": _ballot,
    "ruling": _ruling,
}
