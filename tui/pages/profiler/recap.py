"""The end of a game of Profiler, and a room's games over time."""

from collections import Counter
from functools import partial
from statistics import fmean

from engine.actions import SeatId, Who
from engine.profiler.view import BEST_SCORE, RoundView, View
from engine.room.history import Record
from tui.languages.words import Words, everyone
from tui.model.page import Look, Page, Picture
from tui.pages.game import GameContext
from tui.pages.profiler import table
from tui.pages.profiler.describe import signed, title_of, worded
from tui.screen.lines import BLANK, Block, Line, Span, apart, centred, line, paragraph, wrap

_BARS = " ▁▂▃▄▅▆▇█"
_CHART_ROWS = 4


def page(scene: GameContext[View]) -> Page:
    picture = Picture(partial(_draw, scene), partial(_describe, scene))
    return Page("profiler:over", scene.t("profiler.over.title"), picture=picture)


def _headline(scene: GameContext[View]) -> str:
    t, view = scene.t, scene.view
    if view.challenge_variant:
        score = t("profiler.over.rounds_won", count=view.score, best=view.best_score)
    else:
        score = t("profiler.over.score", score=view.score, best=view.best_score)
    if not view.complete:
        return f"{score} {t('over.cut_short')}"
    ranks = "challenge_rank" if view.challenge_variant else "rank"
    return f"{score} {t(f'profiler.{ranks}.{view.rank}')}"


def _clearest(rounds: tuple[RoundView, ...]) -> list[SeatId]:
    """The best share of the other characters struck out."""
    shares: dict[SeatId, list[float]] = {}
    for one in rounds:
        shares.setdefault(one.profiler, []).append(one.points / (len(one.characters) - 1))
    means = {seat: fmean(values) for seat, values in shares.items()}
    return [seat for seat, mean in means.items() if len(means) > 1 and 0 < mean == max(means.values())]


def _awards(scene: GameContext[View]) -> list[str]:
    t, played = scene.t, scene.view.played
    lines = [t("profiler.over.clearest", who=everyone(seats))] if (seats := _clearest(played)) else []
    if stands := Counter(seat for one in played for seat in one.stood_up):
        names = (t.name(seat) + (f" ×{count}" if count > 1 else "") for seat, count in stands.most_common(3))
        lines.append(t("profiler.over.stood_up", names=t.listed(names)))
    return lines


def _target(scene: GameContext[View], one: RoundView) -> str:
    return title_of(scene, one, one.characters[(one.target or 1) - 1])


def _fate(t: Words, one: RoundView) -> str:
    fate = "won" if one.won else "lost" if one.lost else "unfinished"
    return t(f"profiler.over.{fate}", count=one.points)


def _round(scene: GameContext[View], number: int, one: RoundView) -> str:
    return scene.t(
        "profiler.over.round",
        number=number,
        who=Who(one.profiler),
        card=_target(scene, one),
        fate=_fate(scene.t, one),
    )


def _clues(scene: GameContext[View], one: RoundView) -> list[tuple[str, str]]:
    return [
        (signed(value), worded(scene, one, phrase.text))
        for phrase, value in zip(one.phrases, one.values, strict=True)
    ]


def summary(scene: GameContext[View]) -> list[str]:
    rounds = [_round(scene, number, one) for number, one in enumerate(scene.view.played, 1)]
    return [f"Parlour · {scene.t('profiler.name')} · {_headline(scene)}", *rounds, *_awards(scene)]


def _describe(scene: GameContext[View]) -> list[str]:
    lines = [_headline(scene), *_awards(scene)]
    for number, one in enumerate(scene.view.played, 1):
        lines.append(_round(scene, number, one))
        lines += [
            scene.t("profiler.say.clue", phrase=phrase, value=value) for value, phrase in _clues(scene, one)
        ]
    return lines


def _draw(scene: GameContext[View], look: Look) -> Block:
    view, width = scene.view, look.width
    head = [
        centred(table.track(view.score, view.best_score), width),
        *(centred(line(row, "accent"), width) for row in wrap(_headline(scene), width)),
        *(centred(line(row), width) for award in _awards(scene) for row in wrap(award, width)),
    ]
    rounds: list[Line] = []
    for number, one in enumerate(view.played, 1):
        fate = (
            Span(" " + "●" * one.points, "good"),
            Span("✗" if one.lost else "★" if one.won else "", "bad" if one.lost else "accent"),
        )
        title = f"{_target(scene, one)} ({scene.t.name(one.profiler)})"
        first, *more = paragraph(title, width - one.points - 3, "bold", line(f" {number} ", "key"))
        rounds += [apart(first, fate, width - 1), *more]
        for value, phrase in _clues(scene, one):
            rounds += paragraph(
                phrase, width, "dim", line(f"   {value:>2} ", "bad" if value[0] == "-" else "good")
            )
    return [*head, BLANK, *rounds]


def history(t: Words, record: Record) -> Picture:
    scores = record.scores.get("classic", ())
    lines = []
    if scores:
        lines.append(t("profiler.history.best", best=record.best["classic"], mean=round(fmean(scores))))
    if "challenge" in record.best:
        lines.append(t("profiler.history.challenge", count=record.best["challenge"]))

    def draw(look: Look) -> Block:
        return [
            *_chart(scores[-(look.width // 3) :]),
            *(row for text in lines for row in paragraph(text, look.width)),
        ]

    def describe() -> list[str]:
        return [
            *([t("profiler.history.scores", scores=", ".join(map(str, scores[-20:])))] if scores else []),
            *lines,
        ]

    return Picture(draw, describe)


def _chart(scores: tuple[int, ...]) -> list[Line]:
    if not scores:
        return []
    eighths = [round(score / BEST_SCORE * _CHART_ROWS * 8) for score in scores]
    rows = [
        line("".join(_BARS[max(0, min(8, height - 8 * row))] * 2 + " " for height in eighths), "good")
        for row in reversed(range(_CHART_ROWS))
    ]
    return [*rows, line("".join(f"{score:>2} " for score in scores), "dim")]
