"""Each phase of Caractère as a page: what is happening, and what this player can do."""

from collections.abc import Callable
from functools import partial

from engine.actions import NO, NOBODY, YES, Answer, Prompt, SeatId, Who
from engine.caractere.board import COLOURS
from engine.caractere.view import QuestionView, View
from tui.caractere import table
from tui.caractere.telling import describe, spelt, tally, truth, who_knew
from tui.face import Scene
from tui.flow import Flow
from tui.lines import Span
from tui.page import Choice, Entry, Page, Picture, numbered


def page(scene: Scene[View]) -> Page:
    t, view, now = scene.t, scene.view, scene.view.question
    asked = [prompt.id for prompt in scene.room.prompts if prompt.needed]
    card = now and (now.card.id, len(now.revealed))
    page = Page(
        f"caractere:{view.phase}:{view.questioned}:{card}:{scene.room.you}:{asked}",
        t("caractere.title", who=Who(view.questioned)),
        status="" if asked else scene.waiting(),
        badge=partial(table.badge, scene),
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
        # The room may yet replace the choices, so they are read when drawn.
        lambda look: table.draw(scene, page.choices, look),
        partial(describe, scene),
        shows_choices=now is not None,
        positions={pawn.seat: pawn.square for pawn in view.pawns},
    )
    return page


def _addressed(scene: Scene[View], text: str) -> str:
    """Round one terminal, a question says whom it is for."""
    return (
        scene.t("labelled", label=scene.t.name(scene.room.you), value=text) if scene.room.one_table else text
    )


def _offer_to_decline(scene: Scene[View], prompt: Prompt, page: Page) -> None:
    t, price = scene.t, prompt.choices[0]
    sure, yes = t(f"caractere.decline.{price}_sure"), t(f"caractere.decline.{price}")
    page.commands.append(
        Choice("d", t(f"key.decline_{price}"), scene.flow.confirming(sure, yes, scene.answer(prompt, price)))
    )


def _pick(scene: Scene[View], now: QuestionView, prompt: Prompt, page: Page, ask: str) -> None:
    """An answer or a guess: a choice, a name or an adjective."""
    t = scene.t
    page.prompt = _addressed(scene, ask)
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


def _asking(scene: Scene[View], now: QuestionView, page: Page) -> None:
    t, seat = scene.t, scene.view.questioned
    who = Who(seat)
    if answer := scene.prompt("answer"):
        _pick(scene, now, answer, page, t("caractere.ask.answer"))
    elif guess := scene.prompt("guess"):
        _pick(scene, now, guess, page, t("caractere.ask.guess", who=who))
    elif scene.mine(seat):
        page.prompt = t("caractere.ask.answered")
    elif scene.room.you in now.guesses and not scene.room.one_table:
        page.prompt = t("caractere.ask.guessed", answer=spelt(t, now, now.guesses[scene.room.you]))
    else:
        page.prompt = t(
            "caractere.ask.others_guess" if seat in now.locked else "caractere.ask.thinking", who=who
        )


def _showing(scene: Scene[View], now: QuestionView, page: Page) -> None:
    page.prompt = scene.t("caractere.showing", who=Who(scene.view.questioned))


def _judging(scene: Scene[View], now: QuestionView, page: Page) -> None:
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
        page.prompt = _addressed(scene, t("caractere.synonyms.judge", answer=answer))
    else:
        page.prompt = t(
            "caractere.synonyms.overrule" if now.judged else "caractere.synonyms.decide",
            who=who,
            answer=answer,
        )


def _truth(scene: Scene[View], now: QuestionView, page: Page) -> None:
    t = scene.t
    answer = spelt(t, now, truth(scene.view) or "")
    page.prompt = f"{t('caractere.truth', who=Who(scene.view.questioned), answer=answer)} {who_knew(t, now)}"


def _among(
    scene: Scene[View], prompt: Prompt, page: Page, nobody: str, sure: Callable[[SeatId], str]
) -> None:
    """A choice of players, or of nobody."""
    page.choices = numbered(
        [
            Choice("", scene.t.name(seat), scene.answer(prompt, seat), confirm=sure(seat))
            if seat != NOBODY
            else Choice("", nobody, scene.answer(prompt, seat), confirm=scene.t("chosen", choice=nobody))
            for seat in prompt.choices
        ]
    )


def _scored(scene: Scene[View], now: QuestionView, page: Page) -> None:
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
        _among(scene, prompt, page, "", lambda seat: t("caractere.challenge.by", who=Who(seat)))
        page.choices = page.choices[:-1]
        page.default = Choice("", t("key.no_challenge"), scene.answer(prompt, NOBODY))
    elif scene.room.awaited:
        page.status = t("caractere.challenge.open")


def _debate(scene: Scene[View], now: QuestionView, page: Page) -> None:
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


def _ballot(scene: Scene[View], now: QuestionView, page: Page) -> None:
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


def _ruling(scene: Scene[View], now: QuestionView, page: Page) -> None:
    challenge = scene.view.challenge
    assert challenge is not None
    if challenge.winner is None:
        page.prompt = scene.t("caractere.no_ballot")
        return
    key = "defence" if challenge.winner == challenge.defender else "counts" if now.last_test else "doubt"
    page.prompt = scene.t(f"caractere.ruling.{key}", who=Who(challenge.winner))


def _last_declines(scene: Scene[View], now: QuestionView, page: Page) -> None:
    t = scene.t
    page.prompt = t("caractere.last.declines")
    if prompt := scene.prompt("decliner"):
        _among(scene, prompt, page, "", lambda seat: t("caractere.last.decline_sure", who=Who(seat)))
        page.choices = page.choices[:-1]
        page.default = Choice("", t("key.continue"), scene.answer(prompt, NOBODY))


def _last_answers(scene: Scene[View], now: QuestionView, page: Page) -> None:
    t, who = scene.t, Who(scene.view.questioned)
    if prompt := scene.prompt("answer"):
        _pick(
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


def _last_guesses(scene: Scene[View], now: QuestionView, page: Page) -> None:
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
        _pick(scene, now, prompt, page, ask)
    else:
        page.prompt, page.status = (
            t("caractere.last.guessing", who=Who(scene.view.questioned), needs=now.needs),
            "",
        )


def _last_reveal(scene: Scene[View], now: QuestionView, page: Page) -> None:
    t = scene.t
    page.prompt, page.status = t("caractere.last.locked"), tally(t, now)
    for seat in now.revealed[-1:]:
        key = "caractere.last.hit" if seat in now.hits else "caractere.last.miss"
        page.prompt = t(
            key,
            who=Who(seat),
            answer=now.answers[seat],
            whom=Who(scene.view.questioned),
            guess=now.guesses[seat],
        )


def _last_chance(scene: Scene[View], now: QuestionView, page: Page) -> None:
    t = scene.t
    page.prompt, page.status = t("caractere.last.may_contest", who=Who(scene.view.questioned)), tally(t, now)
    if prompt := scene.prompt("contest"):
        page.prompt = _addressed(scene, t("caractere.last.contest"))
        _among(
            scene,
            prompt,
            page,
            t("caractere.last.give_up"),
            lambda seat: t("caractere.challenge.sure", who=Who(seat)),
        )


def _last_failed(scene: Scene[View], now: QuestionView, page: Page) -> None:
    page.prompt, page.status = (
        scene.t("caractere.failed", who=Who(scene.view.questioned)),
        tally(scene.t, now),
    )


_STEPS = {
    "asking": _asking,
    "showing": _showing,
    "judging": _judging,
    "appeal": _judging,
    "truth": _truth,
    "scored": _scored,
    "debate": _debate,
    "ballot": _ballot,
    "ruling": _ruling,
    "last_declines": _last_declines,
    "last_answers": _last_answers,
    "last_guesses": _last_guesses,
    "last_reveal": _last_reveal,
    "last_chance": _last_chance,
    "last_failed": _last_failed,
}


def _who_is_who(flow: Flow) -> Page | None:
    t, room = flow.t, flow.update.room
    if room is None:
        return None
    bots = [member.bot for member in room.members if member.bot]
    text = [t("labelled", label=bot.name, value=" ".join(map(t.card, bot.biography))) for bot in bots]
    return Page("who_is_who", t("who_is_who"), text=text)
