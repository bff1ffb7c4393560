"""The deal: getting to know the characters, replacing them, and saying who a fact card is."""

from collections.abc import Sequence
from functools import partial

from engine.actions import Prompt, Who
from engine.profiler.view import RoundView, View
from tui.languages.words import everyone
from tui.model.figures import Character
from tui.model.flow import Flow
from tui.model.page import Choice, Page, numbered
from tui.model.presenter import RoomPresenter, cached_per_room
from tui.pages.game import context_of
from tui.pages.profiler import table
from tui.pages.profiler.table import Context


def dealing(context: Context, round: RoundView, page: Page) -> None:
    words, you = context.words, context.room.you
    ready, swap = context.prompt("ready"), context.prompt("replace")
    asked = [prompt.parts for prompt in context.room.prompts if prompt.kind == "name"]
    facts = [one for one in round.characters if (one.card.id,) in asked]
    dealt, choices = table.as_dealt(context, round), []
    # A shared device has the spectators' view, which holds nobody's own count.
    worded = _replacing(context.presenter, context.view.swaps_left, dealt) if swap else []
    for at, (number, card, *_) in enumerate(round.characters):
        if (card.id,) in asked:
            label, naming = words("profiler.deal.name", card=dealt[at].title), partial(_naming, card=card.id)
            choices.append(Choice(f"name:{number}", label, context.flow.open(naming), number=number))
        elif swap and card.id in swap.choices:
            (label, sure), act = worded[at], context.answer(swap, card.id)
            choices.append(Choice(f"replace:{number}", label, act, "", number, sure, words("key.replace")))
    page.id += f":{[one.card.id for one in round.characters]}:{bool(ready)}:{bool(context.view.unsettled)}"
    page.choices, page.choices_label = choices, words("key.replace" if swap else "key.choose")
    page.figures = [table.characters(context, round, {choice.number: choice.id for choice in choices})]
    page.prompt = words(
        "profiler.deal.you" if context.mine(round.profiler) else "profiler.deal.someone",
        who=Who(round.profiler),
    )
    if context.view.unsettled:
        page.prompt, page.status = _last_chance(context), ""
    elif context.view.closing and not context.view.stand_ins:
        page.status = words("profiler.deal.by_itself" if context.view.by_itself else "profiler.closing")
    elif ready and ready.needed:
        page.status = ""
    if not ready:
        return
    page.default = Choice("ready", words("key.ready"), context.answer(ready))
    page.commands += context.wait()
    unnamed = [one for one in facts if you not in context.view.named.get(one.card.id, {})]
    if context.view.unsettled:
        page.default.label = words("key.continue")
    elif context.view.stand_ins:
        stand_ins = words.listed(table.title_of(context, round, number) for number in context.view.stand_ins)
        page.prompt += f" {words('profiler.deal.stand_ins', cards=stand_ins)}"
    elif unnamed:
        page.prompt += f" {words('profiler.deal.fact', number=unnamed[0].number)}"
    else:
        page.prompt += f" {words('profiler.deal.ask' if swap else 'profiler.deal.ready')}"


def _last_chance(context: Context) -> str:
    """Why each fact card is about to go."""
    words = context.words
    causes = (
        words(f"profiler.deal.unsettled.{one.fate}", number=one.number, who=everyone(one.players))
        for one in context.view.unsettled
    )
    return " ".join((*causes, words("profiler.deal.last_chance")))


@cached_per_room
def _replacing(
    presenter: RoomPresenter, swaps_left: int, dealt: Sequence[Character]
) -> list[tuple[str, str]]:
    """For each character, how to ask for another, and what is said before that is done."""
    words, sure = presenter.words, "profiler.deal.replace_sure" if swaps_left else "profiler.deal.replace_ask"
    return [
        (words("profiler.deal.replace", card=one.title), words(sure, card=one.title, count=swaps_left))
        for one in dealt
    ]


def _naming_prompt(context: Context, card: str) -> Prompt | None:
    return next((one for one in context.room.prompts if one.kind == "name" and one.parts == (card,)), None)


def _naming(flow: Flow, card: str) -> Page | None:
    context = context_of(flow, View)
    prompt = context and _naming_prompt(context, card)
    if context is None or context.view.round is None or not prompt:
        return None
    words, round = context.words, context.view.round
    character = next(one for one in round.characters if one.card.id == card)
    choices = numbered(
        Choice(
            f"is:{person.id}", person.name, flow.then_close(context.answer(prompt, person.id)), person=person
        )
        for person in context.presenter.people(prompt.choices)
    )
    if swap := context.prompt("replace"):
        worded = _replacing(context.presenter, context.view.swaps_left, table.as_dealt(context, round))
        _, sure = worded[character.number - 1]
        label, act = words("profiler.deal.replace_it"), context.answer(swap, card)
        choices.append(Choice("replace_it", label, act, confirm=sure, confirm_label=words("key.replace")))
    text = [table.worded(context, round, character.card.about)] if character.card.about else []
    title = table.title_of(context, round, character.number)
    return Page(f"naming:{card}", title, words("profiler.deal.who"), text=text, choices=choices)
