"""The end of a visit: how you did, who read you, and the week so far."""

from functools import partial

from engine.daily.view import DailyView, Sheet
from tui.languages.words import Words, everyone
from tui.model.figures import Figure, Moment, Notes
from tui.model.flow import Flow
from tui.model.page import Choice, Page
from tui.pages.daily import drawing, past, playing, sharing, times
from tui.pages.daily.visit import Context
from tui.pages.scrapbook import moments


def results(context: Context) -> Page:
    flow, words, view = context.flow, context.words, context.view
    today = next((sheet for sheet in view.sheets if sheet.card.takes_answers), None)
    figures: list[Figure] = [*_how_you_did(words, view), *_who_read_you(flow, view), *the_room(flow, view)]
    if not figures and today and today.reply:
        figures = drawing.own_answer(flow.presenter, today.card, today.reply)
    page = Page("daily:results", words("part.today"), _your_part(words, today), figures=figures)
    page.status = times.next_turn(flow, view)
    context.visit.finished = view.turned
    if view.task:
        going_on = partial(setattr, context.visit, "finished", 0)
        page.commands.append(Choice("start", playing.on_to(context), going_on, main=True))
    if today and today.may_explain and context.room.may_speak:
        explaining = partial(context.stop_at, today.card.number)
        page.commands.append(Choice("explain", words("daily.add_line"), explaining))
    if any(sheet.guesses for sheet in view.sheets):
        page.commands.append(
            Choice("daily_share", words("key.share"), flow.open(partial(sharing.share, seat=context.seat)))
        )
    if view.closed or any(sheet.guesses for sheet in view.sheets):
        page.commands.append(
            Choice("daily_past", words("daily.past"), flow.open(partial(past.cards, seat=context.seat)))
        )
    page.commands += moments.news(flow)
    return page


def _your_part(words: Words, today: Sheet | None) -> str:
    if today is None:
        return ""
    own = words("daily.you_passed" if today.passed else "daily.you_answered")
    nobody_else = today.card.answered == (today.reply is not None)
    return f"{own} {words('daily.first_here')}" if nobody_else else own


def _how_you_did(words: Words, view: DailyView) -> list[Figure]:
    """For each open card, with the latest in large."""
    figures: list[Figure] = []
    for sheet in (sheet for sheet in reversed(view.sheets) if sheet.guesses):
        known = [outcome.subject for outcome in sheet.guesses if outcome.right]
        score = _score(words, sheet)
        line = words("daily.you_knew", who=everyone(known)) if known else words("daily.you_knew_nobody")
        title = drawing.title(words, sheet.card)
        if figures:
            figures.append(Notes(words("labelled", label=title, value=score), (line,) * bool(known)))
        else:
            figures.append(Moment(score, "good" if known else "", words("labelled", label=title, value=line)))
    return figures


def _score(words: Words, sheet: Sheet) -> str:
    """In Profiler a lost target keeps its points, so a count of those found would hide them."""
    guesses = sheet.guesses
    if sheet.card.game == "profiler":
        best = (len(sheet.card.cards) - 1) * len(guesses)
        return words("daily.score_in_points", count=sum(one.points for one in guesses), best=best)
    return words("daily.score", count=sum(one.right for one in guesses), total=len(guesses))


def _who_read_you(flow: Flow, view: DailyView) -> list[Figure]:
    words = flow.words
    return [
        past.with_faces(
            flow.presenter,
            words("daily.who_read_you", title=drawing.title(words, sheet.card)),
            past.readings(words, sheet.card, sheet.readers),
        )
        for sheet in view.sheets
        if sheet.readers
    ]


def on_shared_screen(flow: Flow) -> list[Figure]:
    """Today's card and the scores, for the lobby. Empty unless a card is out."""
    view = flow.link.daily.view(None)
    if view.today is None:
        return []
    scores = drawing.so_far(flow.presenter, view.standing)[:1] if view.standing else []
    return [*drawing.on_show(flow.presenter, view.today), *scores]


def the_room(flow: Flow, view: DailyView) -> list[Figure]:
    """What anyone may see."""
    words, last = flow.words, view.last_standing
    figures = drawing.so_far(flow.presenter, view.standing) if view.standing else []
    if last and (lines := drawing.score_lines(words, last, over=True)):
        since = times.day_and_month(words, last.period.first_day)
        figures.append(Notes(words(f"daily.last.{last.period.kind}", day=since), tuple(lines)))
    if view.streak > 1:
        figures.append(Notes(words("daily.streak", count=view.streak), icon="🔥"))
    return figures
