"""Each phase of Profiler as a page: what is happening, and what this player can do."""

from functools import partial

from engine.actions import Answer, Prompt, Who
from engine.profiler.view import CharacterView, RoundView, View
from tui.model.flow import Flow
from tui.model.page import Choice, Entry, Page, Picture, numbered
from tui.pages.game import GameContext
from tui.pages.profiler import table
from tui.pages.profiler.describe import about, clues, describe, signed, title_of, worded
from tui.screen.choices import key_name
from tui.screen.lines import line


def page(scene: GameContext[View]) -> Page:
    t, view, now = scene.t, scene.view, scene.view.round
    rate = scene.prompt("rate")
    placed = [int(value) for value in scene.so_far(rate)] if rate else []
    page = Page(
        f"profiler:{view.number}:{view.phase}:{now and (now.profiler, len(now.struck))}",
        t(
            "profiler.title_challenge" if view.challenge_variant else "profiler.title",
            number=view.number,
            rounds=view.rounds,
        ),
        status=scene.waiting(),
        picture=Picture(partial(table.draw, scene, placed), partial(describe, scene), shows_choices=True),
        banner=table.track(view.score, view.best_score),
        badge=partial(table.badge, scene),
        legend=line("★", "accent") + line(f" {t('profiler.name')}", "dim"),
    )
    if now is None:
        return page
    _STEPS[view.phase](scene, now, page)
    if explain := scene.prompt("explain"):
        page.commands.append(
            Choice("e", t("key.explain"), scene.flow.open(partial(_explaining, prompt=explain)))
        )
    page.commands.append(Choice("i", t("key.who_is_who"), scene.flow.open(_who_is_who)))
    return page


def _scene(flow: Flow) -> GameContext[View] | None:
    room = flow.update.room
    return GameContext(flow, room, room.game) if room and isinstance(room.game, View) else None


def _dealing(scene: GameContext[View], now: RoundView, page: Page) -> None:
    t, view = scene.t, scene.view
    ready, swap = scene.prompt("ready"), scene.prompt("replace")
    facts = {prompt.parts[0] for prompt in scene.room.prompts if prompt.kind == "name"}
    choices = []
    for one in now.characters:
        card = title_of(scene, now, one)
        if one.card.id in facts:
            naming = scene.flow.open(partial(_naming, card=one.card.id))
            choices.append(Choice(str(one.number), t("profiler.deal.name", card=card), naming))
        elif swap:
            label, sure = (
                t("profiler.deal.replace", card=card),
                t("profiler.deal.replace_sure", card=card, count=view.swaps_left),
            )
            choices.append(Choice(str(one.number), label, scene.answer(swap, one.card.id), confirm=sure))
    page.id += f":{[one.card.id for one in now.characters]}:{bool(ready)}"
    page.choices, page.choices_label = choices, t("key.replace")
    unnamed = [
        one
        for one in now.characters
        if one.card.id in facts and scene.room.you not in view.named.get(one.card.id, {})
    ]
    intro = (
        t("profiler.deal.you")
        if scene.mine(now.profiler)
        else t("profiler.deal.other", who=Who(now.profiler))
    )
    if ready:
        page.default = Choice("", t("key.ready"), scene.answer(ready))
        ask = (
            t("profiler.deal.fact", number=unnamed[0].number, key=key_name(str(unnamed[0].number)))
            if unnamed
            else t("profiler.deal.ask" if swap else "profiler.deal.ready")
        )
        page.prompt, page.status = f"{intro} {ask}", ""
    else:
        page.prompt = intro


def _naming(flow: Flow, card: str) -> Page | None:
    scene = _scene(flow)
    prompts = scene.room.prompts if scene else ()
    name = next((prompt for prompt in prompts if prompt.kind == "name" and prompt.parts == (card,)), None)
    if scene is None or scene.view.round is None or name is None:
        return None
    t, now = scene.t, scene.view.round
    character = next(one for one in now.characters if one.card.id == card)
    choices = [Choice("", t.name(seat), flow.then_close(scene.answer(name, seat))) for seat in name.choices]
    swap = scene.prompt("replace")
    title = title_of(scene, now, character)
    choices = numbered(choices)
    if swap:
        sure = t("profiler.deal.replace_sure", card=title, count=scene.view.swaps_left)
        choices.append(Choice("r", t("profiler.deal.replace_it"), scene.answer(swap, card), confirm=sure))
    text = [worded(scene, now, character.card.about)] if character.card.about else []
    return Page(
        f"naming:{card}",
        title,
        t("profiler.deal.who", card=title),
        text=text,
        choices=choices,
    )


def _rating(scene: GameContext[View], now: RoundView, page: Page) -> None:
    t = scene.t
    rate = scene.prompt("rate")
    if rate is None or now.target is None:
        page.prompt, page.status = t("profiler.rate.wait", who=Who(now.profiler)), ""
        return
    at = len(scene.so_far(rate))
    card = title_of(scene, now, now.characters[now.target - 1])
    sure = "profiler.rate.lock" if at + 1 == len(rate.parts) else "profiler.rate.next"
    page.id += f":{at}"
    page.scale, page.choices_label, page.back = True, t("key.rate"), scene.previous_part(rate)
    page.choices = [
        Choice(
            signed(int(value)),
            "",
            scene.next_part(rate, value),
            confirm=t(sure, card=card, value=signed(int(value))),
        )
        for value in rate.choices
    ]
    phrase = worded(scene, now, now.phrases[at].text)
    page.prompt = t(
        "profiler.rate.ask_plain" if scene.flow.plain else "profiler.rate.ask",
        card=card,
        phrase=phrase,
        number=at + 1,
    )


def _voting(scene: GameContext[View], now: RoundView, page: Page) -> None:
    t, vote, who = scene.t, scene.view.vote, Who(now.profiler)
    ballot, call = scene.prompt("vote"), scene.prompt("call")
    page.id += f":{vote.run_off}"
    page.prompt = t("profiler.vote.ask_run_off" if vote.run_off else "profiler.vote.ask", who=who)
    if scene.mine(now.profiler):
        page.prompt = t("profiler.vote.silent_explained" if now.explanation else "profiler.vote.silent")
    if ballot:
        page.choices, page.choices_label = (
            [_vote(scene, now, ballot, one) for one in now.characters if str(one.number) in ballot.choices],
            t("key.vote"),
        )
        if scene.room.you not in vote.votes:
            advised = any(seat not in vote.deciders for seat in vote.votes)
            page.prompt += f" {t('profiler.vote.together' if scene.room.one_table else 'profiler.vote.how')}"
            page.status = t("profiler.vote.advice") if advised and not page.status else page.status
    if call:
        page.commands.append(Choice("c", t("key.call"), scene.answer(call)))
    if vote.picked:
        page.status = t("profiler.vote.agreed", card=title_of(scene, now, now.characters[vote.picked - 1]))
    elif vote.callers:
        page.status = t("profiler.vote.called", calls=len(vote.callers), needs=len(vote.deciders) // 2 + 1)
    elif vote.deciders and all(seat in vote.votes for seat in vote.deciders):
        page.status = t("profiler.vote.split" if call else "profiler.vote.split_wait")


def _vote(scene: GameContext[View], now: RoundView, ballot: Prompt, one: CharacterView) -> Choice:
    card = title_of(scene, now, one)
    # Apart, a vote can be changed. Round one terminal, the entry is final.
    sure = scene.t("profiler.vote.sure", card=card) if scene.room.one_table else ""
    return Choice(str(one.number), card, scene.answer(ballot, str(one.number)), confirm=sure)


def _verdict(scene: GameContext[View], now: RoundView, page: Page) -> None:
    card = title_of(scene, now, now.characters[(scene.view.vote.picked or 1) - 1])
    page.prompt, page.reveal = scene.t("profiler.verdict", card=card, who=Who(now.profiler)), True


def _cleared(scene: GameContext[View], now: RoundView, page: Page) -> None:
    card = title_of(scene, now, now.characters[now.struck[-1] - 1])
    key = "profiler.safe_challenge" if scene.view.challenge_variant else "profiler.safe"
    page.prompt, page.reveal = scene.t(key, card=card), True


def _debrief(scene: GameContext[View], now: RoundView, page: Page) -> None:
    t = scene.t
    card = title_of(scene, now, now.characters[(now.target or 1) - 1])
    page.prompt, page.reveal = (
        t("profiler.debrief.won" if now.won else "profiler.debrief.lost", card=card),
        True,
    )
    if not scene.view.challenge_variant:
        page.prompt += f" {t('profiler.debrief.points', count=now.points)}"
    if go_on := scene.prompt("continue"):
        page.default, page.status = Choice("", t("key.continue"), scene.answer(go_on)), t("press_enter")


_STEPS = {
    "dealing": _dealing,
    "rating": _rating,
    "voting": _voting,
    "verdict": _verdict,
    "cleared": _cleared,
    "debrief": _debrief,
}


def _explaining(flow: Flow, prompt: Prompt) -> Page | None:
    """The table stays in view, since the vote goes on while the Profiler writes."""
    scene = _scene(flow)
    if scene is None or scene.view.round is None or prompt not in scene.room.prompts:
        return None

    def submit(text: str) -> None:
        flow.link.send(Answer(prompt.id, (text,)))
        flow.close()

    under = page(scene)
    waited_for = any(one.needed for one in scene.room.prompts)
    entry = Entry(
        f"{prompt.id}:{scene.view.round.phrases[0].id}",
        submit,
        prompt.text_limit,
        scene.view.round.explanation,
    )
    return Page(
        entry.id,
        under.title,
        scene.t("profiler.explain"),
        scene.t("table.your_move") if waited_for else "",
        urgent=waited_for,
        picture=under.picture,
        entry=entry,
        at_table=True,
        banner=under.banner,
        badge=under.badge,
    )


def _who_is_who(flow: Flow) -> Page | None:
    scene = _scene(flow)
    if scene is None or scene.view.round is None:
        return None
    now = scene.view.round
    text = [
        scene.t(
            "profiler.say.character",
            number=one.number,
            card=title_of(scene, now, one),
            about=about(scene, now, one),
        )
        for one in now.characters
    ]
    return Page("who_is_who", scene.t("who_is_who"), text=[*text, "", *clues(scene, now)])
