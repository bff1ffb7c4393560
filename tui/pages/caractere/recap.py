"""The end of a game of Caractère, and a room's games over time."""

from statistics import fmean

from engine.actions import Who
from engine.caractere.team_score import QUESTIONS
from engine.caractere.view import Recap, TeamView, View
from engine.room.history import Record
from tui.languages.words import Words, everyone, unquoted
from tui.model.figures import Awards, Chart, Figure, Ladder, Moment, Notes, Place, Podium
from tui.model.flow import Flow
from tui.model.page import Choice, Page, Table
from tui.model.presenter import RoomPresenter
from tui.pages import awards
from tui.pages.caractere.grid import grid
from tui.pages.caractere.table import Context, spelt
from tui.pages.game import best_note, context_of, ranks

AWARD_ICONS = {
    "mind_reader": "🔮",
    "soulmates": "💞",
    "strangers": "🤷",
    "open_book": "📖",
    "enigma": "🎭",
    "surprise": "🎁",
    "streak": "🔥",
    "lone_hit": "🎯",
    "silver_tongue": "🎤",
    "so_close": "🤏",
}


def _recap(context: Context) -> Recap:
    assert context.view.recap is not None
    return context.view.recap


def page(context: Context) -> Page:
    words, team, recap = context.words, context.view.team, _recap(context)
    result = [_ladder(context, team)] if team else [_winner(context), _podium(context)]
    details = [Choice("details", words("key.grid"), context.flow.open(_details))] if recap.readings else []
    return Page(
        "caractere:over",
        words("caractere.over.team_title" if team else "caractere.over.title"),
        figures=[*result, *_awards(context)],
        commands=details,
        table=Table(seats=context.seats({})),
    )


def _awards(context: Context) -> list[Awards]:
    return awards.worded(context.presenter, "caractere", _recap(context).awards, AWARD_ICONS)


def _headline(context: Context) -> str:
    words, team, recap = context.words, context.view.team, _recap(context)
    if team:
        rank = words("over.cut_short") if recap.rank is None else words(f"caractere.team.rank.{recap.rank}")
        return f"{words('over.score', score=team.score, best=team.possible)} {rank}"
    if recap.ending == "time":
        return words("caractere.won_on_time", who=everyone(recap.winners), count=len(recap.winners))
    if recap.winner:
        return words("caractere.won", who=Who(recap.winner))
    return words("caractere.over.practice" if recap.ending == "practice" else "over.cut_short")


def _ladder(context: Context, team: TeamView) -> Figure:
    words = context.words
    note = best_note(words, context.room.history.get("caractere"), team.track or "", counted=True)
    return Ladder(
        team.score, team.possible, ranks(words, "caractere.team.rank", team.ladder), _headline(context), note
    )


def _winner(context: Context) -> Figure:
    recap = _recap(context)
    if len(recap.winners) != 1:
        return Moment(_headline(context), "good" if recap.winners else "")
    person = context.presenter.person(recap.winners[0])
    return Moment(
        person.name, "good", context.words(f"caractere.over.by_{recap.ending}"), grand=True, person=person
    )


def _podium(context: Context) -> Podium:
    """A shared place uses up no others, so that the third step is never marked eighth."""
    places = _recap(context).places
    steps = sorted({standing.place for standing in places})
    return Podium(
        tuple(Place(steps.index(one.place) + 1, context.presenter.person(one.seat)) for one in places)
    )


def _details(flow: Flow) -> Page | None:
    context = context_of(flow, View)
    if context is None or context.view.recap is None:
        return None
    words, recap = flow.words, context.view.recap
    figures = grid(flow.presenter, recap.readings)
    if most := recap.surprise:
        said = words("caractere.truth", who=Who(most.seat), answer=unquoted(spelt(words, most, most.answer)))
        figures.append(
            Notes(words("caractere.over.surprise"), (words.card(most.card.text, most.left, most.right), said))
        )
    return Page("caractere:grid", words("caractere.grid.name"), figures=figures)


def summary(context: Context) -> list[str]:
    """With nobody's answer in it, since it leaves the room."""
    title = f"Parlour · {context.words('caractere.name')} · {_headline(context)}"
    places = ", ".join(f"{one.place}. {one.person.name}" for one in _podium(context).places)
    return [title, *filter(None, [places]), *awards.titles(context.presenter, _awards(context))]


def _team(words: Words, track: str) -> tuple[str, int]:
    """A track's title, and the most that it can score."""
    people, bots = map(int, track.split("_")[1:])
    parts = [
        words("caractere.history.people", count=people),
        *([words("caractere.history.bots", count=bots)] if bots else []),
    ]
    players = people + bots
    return words.listed(parts), QUESTIONS * players * (players - 1)


def history(presenter: RoomPresenter, record: Record) -> tuple[tuple[str, ...], list[Figure]]:
    words = presenter.words
    wins = ", ".join(
        f"{words.name(seat)} {record.wins[seat]}"
        for seat in sorted(record.wins, key=lambda seat: -record.wins[seat])
    )
    charts: list[Figure] = []
    for track, scores in record.scores.items():
        title, most = _team(words, track)
        charts.append(
            Chart(
                words("history.track", track=title, best=record.best[track], mean=round(fmean(scores))),
                scores,
                most,
            )
        )
    return (words("caractere.history.wins", names=wins),) if wins else (), [
        *charts,
        *grid(presenter, record.readings),
    ]
