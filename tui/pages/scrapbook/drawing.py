"""Moments, results and standings as figures. Pages and the exported file both use them."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton

from engine.actions import SeatId, Who
from engine.cards import ANY_LANGUAGE
from engine.room.history import Record
from engine.scrapbook.entries import Moment, Result, Said
from engine.scrapbook.standings import Share, Totals, ranked
from tui.languages.words import Words, everyone, signed, unquoted
from tui.model.figures import Bar, Bars, Chart, Figure, Notes, Postcard
from tui.model.presenter import RoomPresenter
from tui.pages import awards
from tui.pages.games import GAME_PAGES

_NAMED = 3
_MOST_BARS = 20
_SCORES_DRAWN = 40


def day_of(happened: float, zone: str) -> date:
    """With no zone, by the server's own clock."""
    return datetime.fromtimestamp(happened, ZoneInfo(zone) if zone else None).date()


def written(words: Words, day: date, skeleton: str = "yMMMd") -> str:
    text = format_skeleton(skeleton, datetime(day.year, day.month, day.day), locale=words("language.locale"))
    return words.card({ANY_LANGUAGE: " ".join(text.split())})


def month_name(words: Words, month: str) -> str:
    return written(words, date.fromisoformat(f"{month}-01"), "yMMM")


def month_initial(words: Words, month: str) -> str:
    return written(words, date.fromisoformat(f"{month}-01"), "MMM")[0].upper()


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _spelt(words: Words, moment: Moment, said: Said) -> str:
    if said.player:
        return words.name(said.player)
    return unquoted(words.card(said.text, moment.left, moment.right))


def title(words: Words, moment: Moment) -> str:
    text = words.card(moment.text, moment.left, moment.right)
    if moment.game == "profiler" and moment.answer.player:
        return f"{words.name(moment.answer.player)} ({text})"
    return text


def _who_knew(words: Words, moment: Moment) -> str:
    if not moment.guessed:
        return ""
    if not moment.knew:
        return words("caractere.knew.nobody")
    if moment.knew == moment.guessed > 1:
        return words("caractere.knew.everyone")
    if moment.knew != len(moment.hits) or moment.knew > _NAMED:
        return words("scrapbook.knew", knew=moment.knew, guessed=moment.guessed)
    alone = moment.knew == 1 and moment.guessed > 2
    who = everyone(moment.hits)
    return words("caractere.knew.only" if alone else "caractere.knew.some", who=who, count=moment.knew)


def what_happened(words: Words, moment: Moment) -> str:
    who = Who(moment.subject)
    if moment.fate:
        fate = words(f"profiler.over.{moment.fate}", count=moment.points)
        return f"{words.name(moment.subject)} {fate}{'' if fate.endswith('!') else '.'}"
    if moment.game == "profiler":
        said = words("scrapbook.profiled", who=who)
    else:
        said = words("caractere.truth", who=who, answer=_spelt(words, moment, moment.answer))
    return f"{said} {_who_knew(words, moment)}".strip()


def quote(words: Words, moment: Moment) -> str:
    return words("scrapbook.quote", text=unquoted(moment.explanation)) if moment.explanation else ""


def when(words: Words, moment: Moment, zone: str) -> str:
    day = written(words, day_of(moment.happened, zone)) if moment.happened else ""
    daily = moment.source.startswith("daily:")
    return dotted(day, words("scrapbook.daily" if daily else f"{moment.game}.name"))


def postcard(presenter: RoomPresenter, moment: Moment, caption: str) -> Postcard:
    words, authors = presenter.words, dict.fromkeys(filter(None, moment.authors.values()))
    footer = dotted(
        words("scrapbook.card_by", who=everyone(authors)) if authors else "",
        words("scrapbook.reactions", count=moment.reactions) if moment.reactions else "",
    )
    return Postcard(
        caption,
        title(words, moment),
        presenter.person(moment.subject),
        what_happened(words, moment),
        tuple((words.card(text, moment.left, moment.right), signed(value)) for text, value in moment.ratings),
        quote(words, moment),
        footer,
    )


def wrong_guesses(words: Words, moment: Moment) -> list[str]:
    by_guess: dict[str, list[SeatId]] = {}
    for seat, said in moment.misses.items():
        by_guess.setdefault(_spelt(words, moment, said), []).append(seat)
    return [
        words("scrapbook.guessed", who=everyone(seats), count=len(seats), answer=guess)
        for guess, seats in by_guess.items()
    ]


def result_title(words: Words, result: Result, zone: str) -> str:
    if result.is_game:
        return dotted(written(words, day_of(result.happened, zone)), words(f"{result.kind}.name"))
    if result.kind == "month":
        return dotted(month_name(words, result.first_day[:7]), words("scrapbook.daily"))
    week = words("scrapbook.week_of", day=written(words, date.fromisoformat(result.first_day)))
    return dotted(week, words("scrapbook.daily"))


def outcome(words: Words, result: Result) -> str:
    winners = result.winners
    # A week can have both a winner and a team's score, which mustn't read as theirs.
    score = "over.score" if result.is_game else "scrapbook.team_score"
    parts = (
        words("scrapbook.won", who=everyone(winners), count=len(winners)) if winners else "",
        words(score, score=result.score, best=result.best) if result.best else "",
        "" if result.complete else words("over.cut_short"),
    )
    return " ".join(filter(None, parts))


def result_figures(presenter: RoomPresenter, result: Result) -> list[Figure]:
    words = presenter.words
    players = words("scrapbook.players", who=everyone(result.players)) if result.players else ""
    heading, *lines = filter(None, (outcome(words, result), players or words("someone")))
    squares = tuple(Bar(presenter.person(seat), at, str(at)) for seat, at in result.squares.items())
    furthest = max(result.squares.values(), default=0)
    icons = GAME_PAGES[result.kind].award_icons if result.is_game else {}
    return [
        Notes(heading, tuple(lines)),
        *([Bars(words("scrapbook.squares"), squares, furthest)] if furthest else []),
        *awards.worded(presenter, result.kind, result.awards, icons),
    ]


def counted(presenter: RoomPresenter, title: str, counts: Mapping[SeatId, int]) -> list[Figure]:
    places = ranked(counts)
    bars = tuple(Bar(presenter.person(seat), count, str(count), place) for place, seat, count in places)
    return [Bars(title, bars, bars[0].value)] if bars else []


def share_text(words: Words, share: Share) -> str:
    return words("scrapbook.share_of", percent=share.percent, right=share.right, asked=share.asked)


def shares(presenter: RoomPresenter, title: str, found: Iterable[Share]) -> list[Figure]:
    words = presenter.words
    bars = tuple(Bar(presenter.person(one.seats[0]), one.percent, share_text(words, one)) for one in found)
    return [Bars(title, bars[:_MOST_BARS], 100)] if bars else []


def team_chart(words: Words, totals: Totals) -> list[Figure]:
    """As shares of the most that could be scored, since games differ in length."""
    scores = tuple(round(100 * score / best) for score, best in totals.team_scores[-_SCORES_DRAWN:])
    return [Chart(words("scrapbook.team_scores"), scores, 100)] if len(scores) > 1 else []


def standings(presenter: RoomPresenter, totals: Totals) -> list[Figure]:
    words = presenter.words
    rivalry = [
        *counted(presenter, words("scrapbook.wins"), totals.wins),
        *counted(presenter, words("scrapbook.right_guesses"), totals.right_guesses()),
    ]
    # Profiler has no winner, so a room that plays nothing else is ranked by who turns up.
    ranks = rivalry or counted(presenter, words("scrapbook.played"), totals.played)
    return [*ranks, *team_chart(words, totals)]


def how_much(words: Words, totals: Totals, moments: int = 0) -> str:
    return dotted(
        words("history.games", count=totals.games) if totals.games else "",
        words("scrapbook.weeks", count=totals.weeks) if totals.weeks else "",
        words("scrapbook.months", count=totals.months) if totals.months else "",
        words("scrapbook.moments_kept", count=moments) if moments else "",
    )


def earlier(presenter: RoomPresenter, records: Mapping[str, Record]) -> list[Figure]:
    words = presenter.words
    figures: list[Figure] = []
    for game, record in records.items():
        if record.games or record.readings:
            lines, drawn = GAME_PAGES[game].history(presenter, record)
            heading = dotted(words(f"{game}.name"), words("history.games", count=record.games))
            figures += [Notes(heading, lines), *drawn]
    return figures
