"""Each phase of Caractère as a page: what is happening, and what this player can do."""

from engine.actions import YES, Prompt, SeatId, Who
from engine.caractere.view import View
from engine.room.view import RoomView
from tui.model.figures import Moment, Notes
from tui.model.flow import Flow
from tui.model.page import Choice, Page, Progress, Table
from tui.model.people import Mark
from tui.pages.caractere import challenge, last_test, question, table, team
from tui.pages.caractere.table import Context
from tui.pages.game import chosen, context_of
from tui.pages.news import news

_STEPS = {**question.STEPS, **team.STEPS, **challenge.STEPS, **last_test.STEPS}
RACE_SEATS = 4
_REVEALS = ("showing", "truth", "scored", "ruling", "last_reveal", "last_failed")
_NEWS = tuple(
    f"caractere.{code}"
    for code in (
        "jok",
        "passed",
        "went_back",
        "turn_lost",
        "another_card",
        "test_waits",
        "last_turn",
        "last_question",
    )
)
_OUTCOMES = tuple(
    f"caractere.{code}" for code in ("knew.some", "knew.nobody", "ruled", "no_ballot", "failed")
)
_SETBACK = 3


def page(context: Context) -> Page:
    words, view, asked = context.words, context.view, context.view.question
    needed = [prompt.id for prompt in context.room.prompts if prompt.needed]
    card = asked and (asked.card.id, len(asked.revealed))
    page = Page(
        f"caractere:{view.phase}:{view.questioned}:{card}:{context.room.you}:{needed}",
        _title(context),
        status="" if needed else context.waiting(),
        table=Table(
            seats=context.seats(_marks(view)),
            progress=Progress(view.team.score, view.team.possible) if view.team else None,
            reveal=view.phase in _REVEALS,
        ),
    )
    page.figures = table.race(context)
    if view.phase == "opening":
        page.figures = [*page.figures, _opening(context)]
    elif asked:
        page.figures = [*page.figures, *_STEPS[view.phase](context, asked, page)]
    page.figures = [*page.figures, *news(context.flow, _NEWS, until=_OUTCOMES)]
    if view.practice and (needed or not page.table.reveal):
        page.teaching.tip = words(
            f"caractere.tip.{'challenge' if context.prompt('challenge') else view.practice}"
        )
    if decline := context.prompt("decline"):
        page.commands.append(_decline(context, decline))
    if not view.work_rules or any(member.bot for member in context.room.members):
        page.commands.append(Choice("who_is_who", words("key.who_is_who"), context.flow.open(_who_is_who)))
    return page


def _title(context: Context) -> str:
    words, view = context.words, context.view
    if view.team:
        return words("caractere.team.title", number=view.team.number, all=view.team.length)
    return words("caractere.title_last" if view.last_turn else "caractere.title", who=Who(view.questioned))


def _opening(context: Context) -> Moment:
    words, view = context.words, context.view
    key = f"caractere.opening.{view.effect}"
    who, steps = Who(view.questioned), view.steps.get(view.questioned, 0)
    if view.effect in ("jok", "last"):
        line = words(f"{key}.line", who=who, jok=words(f"caractere.kind.{view.jok}") if view.jok else "")
    elif _joined_others(view):
        line = words(f"{key}.line", who=who)
    else:
        way = "caractere.opening.on" if steps > 0 else "caractere.opening.off"
        line = words(way, who=who, squares=words("caractere.squares", count=abs(steps))) if steps else ""
    return Moment(words(f"{key}.headline"), "suspense" if view.effect == "last" else "", line)


def _joined_others(view: View) -> bool:
    """Whether PREMS has put the pawn beside the leader, or DER beside the last."""
    others = [pawn.square for pawn in view.pawns if pawn.seat != view.questioned]
    goal = {"prems": max(others, default=None), "der": min(others, default=None)}.get(view.effect or "")
    return any(pawn.seat == view.questioned and pawn.square == goal for pawn in view.pawns)


def lesson_name(room: RoomView) -> str:
    if is_cooperative(room):
        return "caractere.team"
    work = room.game.work_rules if isinstance(room.game, View) else chosen(room, "work_rules") == YES
    return "caractere.work" if work else "caractere"


def is_cooperative(room: RoomView) -> bool:
    if isinstance(room.game, View):
        return room.game.team is not None
    return 1 < sum(member.role == "player" for member in room.members) < RACE_SEATS


def lesson_step(context: Context) -> int | None:
    """Until the first pawns have moved, or a team's first question is over."""
    view = context.view
    begun = view.team.number > 1 if view.team else any(pawn.square for pawn in view.pawns)
    if begun or view.phase not in ("asking", "team_asking"):
        return None
    if sheet := context.prompt("sheet"):
        return 1 if context.so_far(sheet) else 0
    return 0 if context.prompt("answer") else 1


def _marks(view: View) -> dict[SeatId, Mark]:
    """Later ones take the place of earlier ones."""
    marks: dict[SeatId, Mark] = {}
    if asked := view.question:
        judged = (
            asked.revealed if asked.last_test else asked.guesses if view.phase in ("truth", "scored") else ()
        )
        marks |= dict.fromkeys(asked.locked, "done")
        marks |= {seat: "right" if seat in asked.hits else "wrong" for seat in judged}
        marks |= dict.fromkeys(asked.declined, "declined")
    if view.phase != "team_asking":
        marks[view.questioned] = "turn"
    if view.challenge:
        marks |= dict.fromkeys(view.challenge.done, "done")
    return marks


def _decline(context: Context, prompt: Prompt) -> Choice:
    words, view, price = context.words, context.view, prompt.choices[0]
    asked, you = view.question, context.room.you
    assert asked is not None
    if view.team:
        cost = "team_free" if price == "free" else "team"
    elif price == "free" and you == view.questioned:
        cost = "free_again" if asked.second_card else "free_own"
    else:
        cost = price
    back = min(_SETBACK, next(pawn.square for pawn in view.pawns if pawn.seat == you))
    details = {"kind": words(f"caractere.kind.{asked.card.kind}"), "squares": str(back)}
    label, sure = (words(f"caractere.decline.{cost}{part}", **details) for part in ("", "_sure"))
    yes = label[0].upper() + label[1:]
    return Choice("decline", label, context.flow.confirming(sure, yes, context.answer(prompt, price), prompt))


def _who_is_who(flow: Flow) -> Page | None:
    """What the table has no room for: the bots' lives, and everyone's joks."""
    context = context_of(flow, View)
    if context is None:
        return None
    words, view = context.words, context.view
    figures = [figure for member in context.room.members for figure in table.biography(context, member.id)]
    joks = (
        words(
            "labelled",
            label=words.name(pawn.seat),
            value=", ".join(table.jok_names(words, pawn.joks)) or words("caractere.joks.no"),
        )
        for pawn in view.pawns
    )
    if not view.work_rules:
        figures.append(Notes(words("caractere.joks.everyones"), tuple(joks)))
    return Page("who_is_who", words("who_is_who"), figures=figures)
