"""Each phase of Caractère as a page: what is happening, and what this player can do."""

from functools import partial

from engine.actions import Prompt, Who
from engine.caractere.board import COLOURS
from engine.caractere.view import View
from tui.model.flow import Flow
from tui.model.page import Choice, Page, Picture
from tui.pages.caractere import challenge, last_test, question, table
from tui.pages.caractere.describe import describe
from tui.pages.caractere.pawns import pawns
from tui.pages.game import GameContext
from tui.screen.lines import Span

_STEPS = {**question.STEPS, **challenge.STEPS, **last_test.STEPS}


def page(scene: GameContext[View]) -> Page:
    t, view, now = scene.t, scene.view, scene.view.question
    asked = [prompt.id for prompt in scene.room.prompts if prompt.needed]
    card = now and (now.card.id, len(now.revealed))
    page = Page(
        f"caractere:{view.phase}:{view.questioned}:{card}:{scene.room.you}:{asked}",
        t("caractere.title", who=Who(view.questioned)),
        status="" if asked else scene.waiting(),
        badge=partial(table.badge, scene, pawns(scene)),
        legend=(Span(t("caractere.joks"), "dim"), *(Span(f" {colour}", colour) for colour in COLOURS)),
        reveal=view.phase in ("showing", "truth", "scored", "ruling", "last_reveal", "last_failed"),
    )
    if view.phase == "opening":
        page.prompt = t(
            f"caractere.opening.{view.effect}", who=Who(view.questioned), jok=(view.jok or "").upper()
        )
    elif now:
        _STEPS[view.phase](scene, now, page)
    if decline := scene.prompt("decline"):
        _offer_to_decline(scene, decline, page)
    if any(member.bot for member in scene.room.members):
        page.commands.append(Choice("i", t("key.who_is_who"), scene.flow.open(_who_is_who)))
    page.picture = Picture(
        partial(table.draw, scene, page.choices),
        partial(describe, scene),
        shows_choices=now is not None,
        positions={pawn.seat: pawn.square for pawn in view.pawns},
    )
    return page


def _offer_to_decline(scene: GameContext[View], prompt: Prompt, page: Page) -> None:
    t, price = scene.t, prompt.choices[0]
    sure, yes = t(f"caractere.decline.{price}_sure"), t(f"caractere.decline.{price}")
    page.commands.append(
        Choice(
            "d",
            t(f"key.decline_{price}"),
            scene.flow.confirming(sure, yes, scene.answer(prompt, price), prompt),
        )
    )


def _who_is_who(flow: Flow) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None:
        return None
    bots = [member.bot for member in room.members if member.bot]
    text = [t("labelled", label=bot.name, value=" ".join(map(t.card, bot.biography))) for bot in bots]
    return Page("who_is_who", t("who_is_who"), text=text)
