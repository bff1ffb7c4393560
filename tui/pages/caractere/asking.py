"""The ways in which a page of Caractère asks for something."""

from collections.abc import Callable

from engine.actions import NOBODY, Prompt, SeatId
from engine.caractere.view import QuestionView
from tui.languages.words import LANGUAGES, unquoted
from tui.model.figures import Answers, Figure
from tui.model.page import Choice, Entry, Page, numbered
from tui.model.presenter import RoomPresenter, cached_per_room
from tui.pages.caractere import table
from tui.pages.caractere.table import Context


def pick(context: Context, question: QuestionView, prompt: Prompt, page: Page, ask: str) -> list[Figure]:
    """Offers an answer or a guess: a choice, a name or an adjective. It returns what goes under the card."""
    words, room = context.words, context.room
    page.prompt = context.addressed(ask)
    if prompt.text_limit:
        entry_id = f"{question.card.id}:{room.you}:{prompt.kind}"
        page.entry = Entry(
            entry_id, lambda text: context.answer(prompt, text)(), words("key.lock"), prompt.text_limit
        )
        page.status = words("caractere.one_adjective")
        if context.flow.update.mixed_languages or room.language != words.language:
            language = LANGUAGES.get(room.language, room.language)
            page.status = words("caractere.one_adjective_in", language=language)
        return table.so_far(context, question)
    last = len(context.so_far(prompt)) + 1 == len(prompt.parts)
    offered, confirm_label = (
        table.on_offer(context, question, prompt.choices),
        words("key.lock" if last else "key.next"),
    )
    page.choices = [
        Choice(one.choice, one.label, context.next_part(prompt, value), "", one.number, sure, confirm_label)
        for value, one, sure in zip(
            prompt.choices, offered.answers, _confirmations(context.presenter, offered), strict=True
        )
    ]
    page.back = context.previous_part(prompt)
    page.status = words("caractere.shortlist") if question.shortlisted else page.status
    if (earlier := context.earlier(prompt)) in prompt.choices:
        at = prompt.choices.index(earlier)
        answers = (one._replace(state="own") if n == at else one for n, one in enumerate(offered.answers))
        offered = offered._replace(answers=tuple(answers))
        page.default = context.keep_earlier(
            prompt, prompt.choices[at], _confirmations(context.presenter, offered)[at]
        )
    return [offered]


@cached_per_room
def _confirmations(presenter: RoomPresenter, offered: Answers) -> list[str]:
    return [presenter.words("caractere.chosen", answer=unquoted(answer.label)) for answer in offered.answers]


def among(context: Context, prompt: Prompt, sure: Callable[[SeatId], str]) -> list[Choice]:
    """The players that a prompt offers. How to say "nobody" is left to the page."""
    people = context.presenter.people(seat for seat in prompt.choices if seat != NOBODY)
    return numbered(
        Choice(f"player:{one.id}", one.name, context.answer(prompt, one.id), confirm=sure(one.id), person=one)
        for one in people
    )
