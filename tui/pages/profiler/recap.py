"""The end of a game of Profiler, and a room's games over time."""

from statistics import fmean

from engine.actions import Who
from engine.profiler.view import RoundView, Track, View
from engine.room.history import Record
from tui.languages.words import Words
from tui.model.figures import Awards, Chart, Figure, Ladder, PlayedRound, Rounds
from tui.model.flow import Flow
from tui.model.page import Choice, Page, Table
from tui.model.presenter import RoomPresenter
from tui.pages import awards
from tui.pages.game import best_note, context_of, ranks
from tui.pages.profiler import table
from tui.pages.profiler.table import Context

AWARD_ICONS = {
    "open_book": "📖",
    "lone_voice": "📣",
    "sharp_eye": "🦅",
    "bodyguard": "🛡️",
    "so_close": "🤏",
    "enigma": "🎭",
    "loose_cannon": "💣",
}


def page(context: Context) -> Page:
    words, view = context.words, context.view
    titles = "profiler.challenge_rank" if view.challenge_variant else "profiler.rank"
    record = None if view.practice else context.room.history.get("profiler")
    note = best_note(words, record, view.track.name, counted=view.complete)
    ladder = Ladder(view.score, view.best_score, ranks(words, titles, view.ranks), _headline(context), note)
    details = [Choice("details", words("key.rounds"), context.flow.open(_rounds))] if view.played else []
    return Page(
        "profiler:over",
        words("profiler.over.title"),
        figures=[ladder, *_awards(context)],
        commands=details,
        table=Table(seats=context.seats({})),
    )


def _awards(context: Context) -> list[Awards]:
    return awards.worded(context.presenter, "profiler", context.view.awards, AWARD_ICONS)


def _headline(context: Context) -> str:
    words, view = context.words, context.view
    if view.challenge_variant:
        score = words("profiler.over.rounds_won", count=view.score, best=view.best_score)
    else:
        score = words("over.score", score=view.score, best=view.best_score)
    titles = "profiler.challenge_rank" if view.challenge_variant else "profiler.rank"
    return f"{score} {words(f'{titles}.{view.rank}') if view.complete else words('over.cut_short')}"


def _played(context: Context, round: RoundView) -> PlayedRound:
    target = table.character(context, round, round.target or 1)
    fate = "won" if round.won else "lost" if round.lost else "unfinished"
    return PlayedRound(
        context.presenter.person(round.profiler),
        target.title,
        target.icon,
        int(round.won) if context.view.challenge_variant else round.points,
        "good" if round.won else "bad" if round.lost else "",
        what_came_of_it(context.words, fate, round.points),
        table.clues(context, round, round.values),
        round.explanation,
    )


def _rounds(flow: Flow) -> Page | None:
    context = context_of(flow, View)
    if context is None or not context.view.played:
        return None
    rounds = Rounds(tuple(_played(context, round) for round in context.view.played))
    return Page("profiler:rounds", flow.words("profiler.over.rounds"), figures=[rounds])


def summary(context: Context) -> list[str]:
    words = context.words
    played = (_played(context, round) for round in context.view.played)
    rounds = [
        words(
            "profiler.over.round",
            number=number,
            who=Who(round.profiler.id),
            card=round.target,
            fate=round.fate,
        )
        for number, round in enumerate(played, 1)
    ]
    title = f"Parlour · {words('profiler.name')} · {_headline(context)}"
    return [title, *rounds, *awards.titles(context.presenter, _awards(context))]


def _track_title(words: Words, track: Track) -> str:
    return words(
        "profiler.history.challenge" if track.challenge_variant else "profiler.history.classic",
        count=track.rounds,
    )


def history(presenter: RoomPresenter, record: Record) -> tuple[tuple[str, ...], list[Figure]]:
    words = presenter.words
    charts: list[Figure] = []
    for name, scores in record.scores.items():
        track = Track.named(name)
        label = words(
            "history.track",
            track=_track_title(words, track),
            best=record.best[name],
            mean=round(fmean(scores)),
        )
        charts.append(Chart(label, scores, track.best_score))
    return (), charts


def what_came_of_it(words: Words, fate: str, points: int) -> str:
    return words(f"profiler.over.{'lost_at_once' if fate == 'lost' and not points else fate}", count=points)
