"""The end of a game of Caractère, and a room's games over time."""

from collections.abc import Mapping
from functools import partial

from engine.actions import SeatId, Who
from engine.caractere.view import PawnView, Recap, View
from engine.room.history import Record
from tui.languages.words import Words
from tui.model.page import Look, Page, Picture
from tui.pages.caractere import grid, table
from tui.pages.caractere.describe import question_text, spelt
from tui.pages.caractere.pawns import pawns
from tui.pages.game import GameContext
from tui.screen.lines import Block, Span, centred, flowed, line, paragraph, spaced, wrap


def _recap(scene: GameContext[View]) -> Recap:
    assert scene.view.recap is not None
    return scene.view.recap


def page(scene: GameContext[View]) -> Page:
    picture = Picture(partial(_draw, scene), partial(_describe, scene))
    return Page(
        "caractere:over",
        scene.t("caractere.over.title"),
        picture=picture,
        badge=partial(table.badge, scene, pawns(scene)),
    )


def _headline(scene: GameContext[View]) -> str:
    winner = _recap(scene).winner
    return scene.t("caractere.won", who=Who(winner)) if winner else scene.t("over.cut_short")


def _standings(scene: GameContext[View]) -> list[tuple[int, PawnView]]:
    """Pawns on one square share a place, except that the winner is ahead of all."""

    def lead(pawn: PawnView) -> tuple[bool, int]:
        return pawn.seat == _recap(scene).winner, pawn.square

    ordered = sorted(scene.view.pawns, key=lead, reverse=True)
    return [(1 + sum(lead(other) > lead(pawn) for other in ordered), pawn) for pawn in ordered]


def _counted(t: Words, counts: Mapping[SeatId, int]) -> str:
    return ", ".join(
        f"{t.name(seat)} {counts[seat]}" for seat in sorted(counts, key=lambda seat: -counts[seat])
    )


def _highlights(scene: GameContext[View], *, with_answer: bool) -> list[str]:
    t, recap = scene.t, _recap(scene)
    lines = grid.highlights(t, recap.readings)
    if with_answer and (most := recap.surprise):
        answer = spelt(t, most, most.answer)
        lines.append(
            t(
                "caractere.over.surprise",
                who=Who(most.seat),
                text=question_text(t, most),
                answer=answer,
                count=most.missed,
            )
        )
    if recap.challenges_won:
        lines.append(t("caractere.over.challenges", names=_counted(t, recap.challenges_won)))
    return lines


def _places(scene: GameContext[View]) -> str:
    return ", ".join(f"{place}. {scene.t.name(pawn.seat)}" for place, pawn in _standings(scene))


def summary(scene: GameContext[View]) -> list[str]:
    """With nobody's answer in it, since it leaves the room."""
    title = f"Parlour · {scene.t('caractere.name')} · {_headline(scene)}"
    return [title, _places(scene), *_highlights(scene, with_answer=False)]


def _describe(scene: GameContext[View]) -> list[str]:
    readings = grid.describe(scene.t, _recap(scene).readings)
    return [_headline(scene), _places(scene), *_highlights(scene, with_answer=True), *readings]


def _draw(scene: GameContext[View], look: Look) -> Block:
    t, width, tokens = scene.t, look.width, pawns(scene)
    places = [
        (
            Span(f"{place}. ", "dim"),
            tokens[pawn.seat],
            Span(f" {t.name(pawn.seat)}", "bold" if place == 1 else ""),
        )
        for place, pawn in _standings(scene)
    ]
    head = [*(line(row, "accent") for row in wrap(f"★ {_headline(scene)} ★", width)), *flowed(places, width)]
    notes = [
        row
        for text in _highlights(scene, with_answer=True)
        for row in paragraph(text, width, "", line(" • ", "accent"))
    ]
    readings = _recap(scene).readings
    # Those still seated come first, so that their letters are their pawns'.
    seats = list(dict.fromkeys([*tokens, *grid.players(readings)]))[: grid.MOST_PLAYERS]
    heat = grid.draw(t, readings, seats, width)
    return spaced([[centred(row, width) for row in head], heat, notes], look.height)


def history(t: Words, record: Record) -> Picture:
    lines = [t("caractere.history.wins", names=_counted(t, record.wins))] if record.wins else []
    lines += grid.highlights(t, record.readings)

    def draw(look: Look) -> Block:
        heat = grid.draw(t, record.readings, grid.players(record.readings), look.width)
        return [*(row for text in lines for row in paragraph(text, look.width)), *heat]

    return Picture(draw, lambda: [*lines, *grid.describe(t, record.readings)])
