"""The ways in which a page of Caractère asks for something."""

from collections.abc import Callable

from engine.actions import NOBODY, Answer, Prompt, SeatId
from engine.caractere.view import QuestionView, View
from tui.model.page import Choice, Entry, Page, numbered
from tui.pages.caractere.describe import spelt
from tui.pages.game import GameContext


def addressed(scene: GameContext[View], text: str) -> str:
    """Round one terminal, a question says whom it is for."""
    return (
        scene.t("labelled", label=scene.t.name(scene.room.you), value=text) if scene.room.one_table else text
    )


def pick(scene: GameContext[View], now: QuestionView, prompt: Prompt, page: Page, ask: str) -> None:
    """An answer or a guess: a choice, a name or an adjective."""
    t = scene.t
    page.prompt = addressed(scene, ask)
    if prompt.text_limit:

        def submit(text: str) -> None:
            scene.flow.link.send(Answer(prompt.id, (text,)))

        page.entry = Entry(f"{now.card.id}:{scene.room.you}:{prompt.kind}", submit, prompt.text_limit)
        page.status = t("caractere.one_adjective")
        return
    last = len(scene.so_far(prompt)) + 1 == len(prompt.parts)
    labels = {value: spelt(t, now, value) for value in prompt.choices}
    page.choices = numbered(
        [
            Choice(
                "",
                label,
                scene.next_part(prompt, value),
                confirm=t("caractere.lock" if last else "caractere.next", answer=label),
            )
            for value, label in labels.items()
        ]
    )
    page.back = scene.previous_part(prompt)


def among(scene: GameContext[View], prompt: Prompt, sure: Callable[[SeatId], str]) -> list[Choice]:
    """The players that a prompt offers. How to say "nobody" is left to the page."""
    seats = (seat for seat in prompt.choices if seat != NOBODY)
    return numbered(
        [Choice("", scene.t.name(seat), scene.answer(prompt, seat), confirm=sure(seat)) for seat in seats]
    )
