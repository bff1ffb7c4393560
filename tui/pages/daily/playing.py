"""The steps of a visit: answering, adding a line, guessing, and each guess's truth."""

from functools import partial

from engine.actions import Who
from engine.daily.playing import MAX_LINE, Move
from engine.daily.view import CardView, Outcome, Sheet, Task
from engine.scrapbook.entries import source_of_card
from tui.languages.words import signed, unquoted
from tui.model.figures import Answer, Answers, AnswerState, CharacterState, Figure, Moment, Spotlight
from tui.model.page import Act, Choice, Entry, Page, Table
from tui.pages.daily import drawing
from tui.pages.daily.visit import Context
from tui.pages.scrapbook.keeping import keep_choice


def step(context: Context) -> Page | None:
    """None once there is nothing left to do."""
    visit, task = context.visit, context.view.task
    for sheet in context.view.sheets:
        number = sheet.card.number
        if context.stopped_at(number) and sheet.may_explain and context.room.may_speak:
            return _explaining(context, sheet)
        for outcome in sheet.guesses:
            if (number, outcome.subject) == visit.offered or context.stopped_at(number, outcome.subject):
                return reveal(context, sheet, outcome)
    if task is None or visit.finished == context.view.turned:
        return None
    if not task.subject:
        return _answering(context, task)
    visit.offered = task.card.number, task.subject
    return _striking(context, task) if task.card.game == "profiler" else _guessing(context, task)


def _page(context: Context, card: CardView, name: str, subject: str = "") -> Page:
    words, title = context.words, drawing.title(context.words, card)
    if subject:
        sheet = next(sheet for sheet in context.view.sheets if sheet.card.number == card.number)
        made = len(sheet.guesses)
        title = words(
            "daily.progress", title=title, number=made + (name != "reveal"), total=made + sheet.guesses_left
        )
    table = Table(shown=True, title_is_topic=True)
    return Page(f"daily:{card.number}:{context.seat}:{name}:{subject}", title, table=table)


def _offer(context: Context, task: Task, page: Page, acts: list[Act]) -> None:
    words, card = context.words, task.card
    labels = [drawing.spelt(words, card, value) for value in task.choices]
    page.choices = [
        Choice(f"answer:{value}", label, act, "", number, sure, words("key.lock"))
        for number, (value, label, act) in enumerate(zip(task.choices, labels, acts, strict=True), 1)
        if (sure := words("caractere.chosen", answer=unquoted(label)))
    ]
    answers = tuple(
        Answer(
            one.label,
            person=context.presenter.person(value) if card.names else None,
            number=one.number,
            choice=one.id,
        )
        for value, one in zip(task.choices, page.choices, strict=True)
    )
    page.figures = [drawing.question(context.presenter, card, task.subject), Answers(answers)]


async def _answer(context: Context, card: CardView, *values: str) -> None:
    # Set first, since the page is drawn again as soon as the room has changed.
    context.stop_at(card.number)
    await context.play(Move("answer", card.number, values))
    context.flow.drafts.cards.pop(_draft_key(context), None)


def _answering(context: Context, task: Task) -> Page:
    words, card = context.words, task.card
    page = _page(context, card, "answer")
    if card.game == "profiler":
        _rating(context, task, page)
    else:
        page.prompt = words("daily.ask.answer")
        _offer(context, task, page, [partial(_answer, context, card, value) for value in task.choices])
    if card.answers_posted:
        page.prompt += f" {words('daily.will_be_posted')}"
    passing = partial(context.play, Move("pass", card.number))
    label = words("daily.pass")
    page.commands.append(
        Choice("decline", label, passing, confirm=words("daily.pass_sure"), confirm_label=label)
    )
    return page


def _draft_key(context: Context) -> str:
    return f"{context.seat}:daily"


def _rating(context: Context, task: Task, page: Page) -> None:
    words, card, drafts, key = context.words, task.card, context.flow.drafts.cards, _draft_key(context)
    number, *rated = drafts.get(key) or [""]
    rated = rated if number == str(card.number) else []
    target = drawing.spelt(words, card, str(task.target))
    page.id += f":{len(rated)}"
    page.scale, page.choices_label = True, words("key.rate")
    page.back = partial(drafts.pop, key, None) if rated else None
    page.choices = [
        Choice(
            f"rate:{value}",
            signed(int(value)),
            partial(_answer, context, card, *rated, value)
            if rated
            else partial(drafts.update, {key: [str(card.number), value]}),
            number=int(value),
            confirm=words("labelled", label=target, value=signed(int(value))),
            confirm_label=words("profiler.rate.lock" if rated else "profiler.rate.next"),
        )
        for value in task.choices
    ]
    page.prompt = words("profiler.rate.ask", card=target)
    page.status = words("profiler.rate.how", number=len(rated) + 1)
    page.figures = [
        drawing.scales(words, card, rated, tuple(choice.id for choice in page.choices)),
        drawing.characters(words, card, {task.target: "target"}),
    ]
    page.commands.append(_who_is_who(context, card))


def _who_is_who(context: Context, card: CardView) -> Choice:
    words = context.words
    text = [
        words("profiler.character", number=one.number, card=one.title, about=one.about)
        for one in drawing.characters(words, card, {}).cards
    ]
    opening = context.flow.open(lambda _: Page("who_is_who", words("who_is_who"), text=text))
    return Choice("who_is_who", words("key.who_is_who"), opening)


def _explaining(context: Context, sheet: Sheet) -> Page:
    words, card = context.words, sheet.card
    assert sheet.reply is not None
    page = _page(context, card, "explain")
    page.figures = drawing.own_answer(context.presenter, card, sheet.reply)
    page.prompt = words("daily.ask.explain")
    page.status = words("daily.will_be_posted") if card.answers_posted else ""
    page.back = context.go_on
    page.entry = Entry(
        page.id,
        lambda text: context.play(Move("explain", card.number, (text,))),
        words("key.save"),
        MAX_LINE,
        finish=Choice("done", words("daily.no_line"), page.back),
    )
    return page


async def _guess(context: Context, task: Task, value: str) -> None:
    context.stop_at(task.card.number, task.subject)
    await context.play(Move("guess", task.card.number, (value,), task.subject))


def _guessing(context: Context, task: Task) -> Page:
    page = _page(context, task.card, "guess", task.subject)
    page.prompt = context.words("daily.ask.guess", who=Who(task.subject))
    page.status = context.words("daily.carried", count=task.carried) if task.carried else ""
    _offer(context, task, page, [partial(_guess, context, task, value) for value in task.choices])
    return page


def _striking(context: Context, task: Task) -> Page:
    words, card = context.words, task.card
    page = _page(context, card, f"strike{len(task.struck)}", task.subject)
    page.prompt, page.choices_label = words("profiler.vote.ask", who=Who(task.subject)), words("key.strike")
    page.choices = [
        Choice(
            f"vote:{value}",
            name,
            partial(_guess, context, task, value),
            "",
            int(value),
            sure,
            words("key.strike"),
        )
        for value in task.choices
        if (sure := words("profiler.vote.sure", card=(name := drawing.spelt(words, card, value))))
    ]
    states: dict[int, CharacterState] = {int(value): "out" for value in task.struck}
    safe: list[Figure] = []
    if task.struck:
        states[int(task.struck[-1])] = "cleared"
        line = words("profiler.safe.line", card=drawing.spelt(words, card, task.struck[-1]))
        safe.append(Moment(words("profiler.safe.headline"), "good", line, gain="+1"))
    else:
        page.prompt = words("daily.ask.strike", who=Who(task.subject))
    page.figures = [
        drawing.scales(words, card, task.ratings),
        drawing.characters(words, card, states, task.choices),
        *safe,
    ]
    page.commands.append(_who_is_who(context, card))
    return page


def reveal(context: Context, sheet: Sheet, outcome: Outcome) -> Page:
    page = _page(context, sheet.card, "reveal", outcome.subject)
    shown = _target_revealed if outcome.truth.target else _answer_revealed
    page.figures = [
        *shown(context, sheet, outcome),
        *drawing.line(context.presenter, outcome.subject, outcome.truth.line),
    ]
    page.table.reveal = True
    page.commands += keep_choice(context.flow, f"{source_of_card(sheet.card.number)}{outcome.subject}")
    page.default = Choice("continue", on_to(context), context.go_on)
    return page


def on_to(context: Context) -> str:
    """What comes next, as a label."""
    words, task = context.words, context.view.task
    if task is None:
        return words("daily.on_to.results")
    return words("daily.on_to.guess", who=Who(task.subject)) if task.subject else words("daily.on_to.answer")


def _answer_revealed(context: Context, sheet: Sheet, outcome: Outcome) -> list[Figure]:
    words, presenter, card, who = context.words, context.presenter, sheet.card, Who(outcome.subject)
    [truth], [guessed] = outcome.truth.values, outcome.guessed
    numbers = [str(number) for number in range(1, len(card.cards[0].choices) + 1)]
    states: dict[str, AnswerState] = {truth: "true"}
    answers = tuple(
        Answer(
            drawing.spelt(words, card, value),
            states.get(value, "wrong"),
            presenter.people([context.seat] * (value == guessed)),
            None if numbers else presenter.person(value),
            int(value) if numbers else None,
        )
        for value in numbers or dict.fromkeys((guessed, truth))
    )
    said = words("caractere.truth", who=who, answer=unquoted(drawing.spelt(words, card, truth)))
    if outcome.right:
        result = Moment(words("daily.right", who=who), "good", said, gain=f"+{outcome.points}")
    else:
        result = Moment(words("daily.wrong"), "bad", said)
    asked = drawing.question(presenter, card, outcome.subject, sheet.authors)
    return [asked, Answers(answers, printed=bool(numbers)), result]


def _target_revealed(context: Context, sheet: Sheet, outcome: Outcome) -> list[Figure]:
    words, card, number, points = context.words, sheet.card, outcome.truth.target, outcome.points
    target = drawing.characters(words, card, {number: "found" if outcome.right else "lost"}).cards[number - 1]
    if outcome.right:
        line = words("profiler.debrief.won", card=target.title)
        result = Moment(words("profiler.debrief.won_headline"), "good", line, True, points, f"+{points}")
    else:
        kept = words("profiler.debrief.kept", count=points) if points else ""
        line = f"{words('profiler.debrief.lost', card=target.title)} {kept}".strip()
        result = Moment(words("profiler.debrief.lost_headline"), "bad", line, grand=True)
    return [result, Spotlight(target), drawing.scales(words, card, outcome.truth.values, brief=True)]
