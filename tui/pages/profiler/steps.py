"""Each phase of Profiler as a page: what is happening, and what this player can do."""

from functools import partial

from engine.actions import Answer, Prompt, SeatId, Who
from engine.profiler.view import RoundView, View
from engine.room.view import RoomView
from tui.languages.words import signed
from tui.model.figures import Character, Crowd, Figure, Moment, Spotlight
from tui.model.flow import Flow
from tui.model.page import Choice, Entry, Page, Progress, Table, Turn
from tui.model.people import Mark
from tui.pages.game import chosen, context_of
from tui.pages.news import news
from tui.pages.profiler import deal, table
from tui.pages.profiler.table import Context

_NEWS = tuple(f"profiler.{code}" for code in ("redeal", "no_vote", "replaced", "fact_replaced"))


def page(context: Context) -> Page:
    words, view, round = context.words, context.view, context.view.round
    title = "profiler.title_challenge" if view.challenge_variant else "profiler.title"
    title = "profiler.title_last" if view.last_call else title
    page = Page(
        f"profiler:{view.number}:{view.phase}:{round and (round.profiler, len(round.struck))}",
        words(title, number=view.number, rounds=view.rounds),
        status=context.waiting(),
        table=Table(seats=context.seats(_marks(view)), progress=Progress(view.score, view.best_score)),
    )
    if round is None:
        return page
    _STEPS[view.phase](context, round, page)
    page.figures = [*page.figures, *news(context.flow, _NEWS, until=("profiler.cleared", "profiler.lost"))]
    if context.room.practice and view.phase not in ("verdict", "cleared"):
        page.teaching.tip = words(f"profiler.tip.{_tip(context, round)}")
    if explain := context.prompt("explain"):
        explaining = context.flow.open(partial(_explaining, prompt=explain))
        obvious = view.phase != "debrief" and not round.explanation
        page.commands.append(Choice("explain", words("key.explain"), explaining, main=obvious))
    page.commands.append(Choice("who_is_who", words("key.who_is_who"), context.flow.open(_who_is_who)))
    return page


def _tip(context: Context, round: RoundView) -> str:
    """Whatever the learner must know is said where the game waits for them."""
    phase = context.view.phase
    if context.mine(round.profiler):
        return f"profiling.{phase}"
    if phase == "voting":
        return f"guessing.{('first_vote', 'second_vote', 'voting')[min(2, len(round.struck))]}"
    return "guessing.lost" if round.lost else f"guessing.{phase}"


def lesson_name(room: RoomView) -> str:
    game = room.game
    challenge = game.challenge_variant if isinstance(game, View) else chosen(room, "variant") == "challenge"
    return "profiler.challenge" if challenge else "profiler"


def lesson_step(context: Context) -> int | None:
    view = context.view
    return {"dealing": 0, "rating": 1, "voting": 2}.get(view.phase) if view.number == 1 else None


def _marks(view: View) -> dict[SeatId, Mark]:
    marks: dict[SeatId, Mark] = dict.fromkeys((*view.ready, *view.vote.votes), "done")
    return marks | ({view.round.profiler: "turn"} if view.round else {})


def _table(context: Context, round: RoundView, page: Page) -> list[Figure]:
    choices = {choice.number: choice.id for choice in page.choices}
    rated = table.scales(context, table.clues(context, round, round.values))
    return [rated, table.characters(context, round, choices)]


def _rating(context: Context, round: RoundView, page: Page) -> None:
    words, rate = context.words, context.prompt("rate")
    if rate is None or round.target is None:
        page.prompt, page.status = words("profiler.rate.wait", who=Who(round.profiler)), ""
        page.figures = _table(context, round, page)
        return
    placed = [int(value) for value in context.so_far(rate)]
    card, last = table.title_of(context, round, round.target), len(placed) + 1 == len(rate.parts)
    page.id += f":{len(placed)}"
    page.scale, page.choices_label, page.back = True, words("key.rate"), context.previous_part(rate)
    page.choices = [
        Choice(
            f"rate:{value}",
            signed(int(value)),
            context.next_part(rate, value),
            number=int(value),
            confirm=words("labelled", label=card, value=signed(int(value))),
            confirm_label=words("profiler.rate.lock" if last else "profiler.rate.next"),
        )
        for value in rate.choices
    ]
    page.prompt, page.status = (
        words("profiler.rate.ask", card=card),
        words("profiler.rate.how", number=len(placed) + 1),
    )
    rated = table.clues(context, round, placed, tuple(choice.id for choice in page.choices))
    if (earlier := context.earlier(rate)) is not None:
        rated = tuple(scale._replace(value=int(earlier)) if scale.choices else scale for scale in rated)
        page.default = context.keep_earlier(rate, earlier, signed(int(earlier)))
    page.figures = [table.scales(context, rated), table.characters(context, round, {})]


def _voting(context: Context, round: RoundView, page: Page) -> None:
    words, vote, room = context.words, context.view.vote, context.room
    ballot, call = context.prompt("vote"), context.prompt("call")
    page.id += f":{vote.run_off}:{room.you}"
    page.prompt = words("profiler.vote.ask", who=Who(round.profiler))
    if vote.run_off:
        tied = words.listed(table.title_of(context, round, number) for number in vote.run_off)
        page.prompt = words("profiler.vote.ask_run_off", who=Who(round.profiler), cards=tied)
    if context.mine(round.profiler):
        page.prompt = words("profiler.vote.silent_explained" if round.explanation else "profiler.vote.silent")
    if ballot:
        page.choices = _ballot(context, round, ballot)
        page.choices_label = words("key.vote")
        page.prompt = page.prompt if room.one_table else context.addressed(page.prompt)
        if room.you not in vote.votes and not vote.run_off:
            page.prompt += f" {words('profiler.vote.together' if room.one_table else 'profiler.vote.how')}"
            if not page.status and any(seat not in vote.deciders for seat in vote.votes):
                page.status = words("profiler.vote.advice")
    if room.you not in vote.votes and _rated_blindly(context, round):
        page.status = words("profiler.vote.blind", who=Who(round.profiler))
    split = bool(vote.deciders) and not vote.picked and all(seat in vote.votes for seat in vote.deciders)
    if call:
        page.commands.append(
            Choice("call", words("key.call"), context.answer(call), main=split or call.needed)
        )
    if vote.picked:
        page.status = words("profiler.vote.agreed", card=table.title_of(context, round, vote.picked))
    elif vote.callers:
        page.status = words(
            "profiler.vote.called", calls=len(vote.callers), needs=len(vote.deciders) // 2 + 1
        )
    elif split:
        page.status = words("profiler.vote.split" if call else "profiler.vote.split_wait")
    page.figures = [*_table(context, round, page), *table.explanation(context, round)]


def _rated_blindly(context: Context, round: RoundView) -> bool:
    """A bot gave the clues, with a card on the table that it knows nothing about."""
    member = context.room.member(round.profiler)
    ours = (card for card in table.cards_on_table(context.view) if card.id in context.room.card_authors)
    return bool(member and member.bot) and not all(card.readable for card in ours)


def _ballot(context: Context, round: RoundView, ballot: Prompt) -> list[Choice]:
    words, dealt, choices = context.words, table.as_dealt(context, round), []
    strike = words("key.strike")
    for value in ballot.choices:
        number, card, *_ = dealt[int(value) - 1]
        # Round one terminal the entry is final, and in a practice nobody else's vote holds it back.
        final = context.room.one_table or context.room.practice
        sure = words("profiler.vote.sure", card=card) if final else ""
        choices.append(
            Choice(f"vote:{number}", card, context.answer(ballot, value), "", number, sure, strike)
        )
    return choices


def _verdict(context: Context, round: RoundView, page: Page) -> None:
    words, card = context.words, table.title_of(context, round, context.view.vote.picked or 1)
    if context.mine(round.profiler):
        suspense = Moment(words("profiler.verdict.theirs", card=card), "suspense")
    else:
        was_it = words("profiler.verdict.was_it", who=Who(round.profiler))
        suspense = Moment(words("profiler.verdict.struck", card=card), "suspense", was_it)
    if decider := context.view.vote.decided_by:
        suspense = suspense._replace(
            line=words("profiler.tie_broken", who=Who(decider), whom=Who(round.profiler))
        )
    page.figures, page.table.reveal = [*_table(context, round, page), suspense], True


def _cleared(context: Context, round: RoundView, page: Page) -> None:
    words, card = context.words, table.title_of(context, round, round.struck[-1])
    gain = "" if context.view.challenge_variant else "+1"
    safe = Moment(words("profiler.safe.headline"), "good", words("profiler.safe.line", card=card), gain=gain)
    page.figures, page.table.reveal = [*_table(context, round, page), safe], True


def _uncredited(card: Character, credit: str) -> Character:
    return card._replace(about=card.about.removesuffix(credit).strip())


def _debrief(context: Context, round: RoundView, page: Page) -> None:
    words, fate = context.words, "won" if round.won else "lost"
    target = table.character(context, round, round.target or 1)
    points = 0 if context.view.challenge_variant else round.points
    # In the result's own line, since a small screen drops what a card says about itself.
    credit = context.credit(round.characters[target.number - 1].card)
    headline = words(f"profiler.debrief.{fate}_headline")
    line = words(f"profiler.debrief.{fate}", card=f"{target.title} {credit}".strip())
    if round.won:
        result = Moment(headline, "good", line, grand=True, stars=points, gain=f"+{points}" if points else "")
    else:
        kept = words("profiler.debrief.kept", count=points) if points else ""
        result = Moment(headline, "bad", f"{line} {kept}".strip(), grand=True)
    reminder = table.scales(context, table.clues(context, round, round.values), brief=True)
    figures: list[Figure] = [result, Spotlight(_uncredited(target, credit)), reminder]
    if round.lost and round.spared_by:
        spared_by = context.presenter.people(round.spared_by)
        figures.append(Crowd(words("profiler.debrief.spared", count=len(spared_by)), spared_by))
    page.figures, page.table.reveal = [*figures, *table.explanation(context, round)], True
    if go_on := context.prompt("continue"):
        over = context.view.number == context.view.rounds or (context.view.challenge_variant and round.lost)
        label = words("key.final_score" if over else "key.next_round")
        page.default, page.status = Choice("continue", label, context.answer(go_on)), ""
    if context.view.closing:
        page.status = words("profiler.closing")


_STEPS = {
    "dealing": deal.dealing,
    "rating": _rating,
    "voting": _voting,
    "verdict": _verdict,
    "cleared": _cleared,
    "debrief": _debrief,
}


def _explaining(flow: Flow, prompt: Prompt) -> Page | None:
    """The table stays in view, since the vote goes on while the Profiler writes."""
    context = context_of(flow, View)
    if context is None or context.view.round is None or prompt not in context.room.prompts:
        return None
    words, round, under = context.words, context.view.round, page(context)

    def submit(text: str) -> object:
        return flow.then_close(partial(flow.link.send, Answer(prompt.id, (text,)), round.profiler))()

    waited_for = any(one.needed for one in context.room.prompts)
    entry = Entry(
        f"{prompt.id}:{round.phrases[0].id}", submit, words("key.save"), prompt.text_limit, round.explanation
    )
    return Page(
        entry.id,
        under.title,
        words("profiler.explain"),
        words("table.your_move") if waited_for else "",
        figures=under.figures,
        entry=entry,
        table=Table(shown=True, seats=under.table.seats, progress=under.table.progress),
        turn=Turn(urgent=waited_for),
    )


def _who_is_who(flow: Flow) -> Page | None:
    context = context_of(flow, View)
    if context is None or context.view.round is None:
        return None
    words, round = context.words, context.view.round
    cards = (table.character(context, round, one.number) for one in round.characters)
    text = [
        words("profiler.character", number=card.number, card=card.title, about=card.about) for card in cards
    ]
    rated = table.clues(context, round, round.values)
    figures = [table.scales(context, rated, brief=True)] if rated else []
    return Page("who_is_who", words("who_is_who"), text=text, figures=figures)
