"""Pawns: one letter each, so that they differ without colour too."""

from functools import lru_cache
from string import ascii_uppercase

from engine.actions import SeatId
from engine.caractere.view import View
from tui.languages.words import in_ascii
from tui.pages.game import GameContext
from tui.pages.standing import colour_of
from tui.screen.lines import Line, Span


@lru_cache(maxsize=256)
def letters(names: tuple[str, ...]) -> tuple[str, ...]:
    """Initials first, then for those who share one a later letter of their name, or a spare one."""
    candidates = [[char for char in in_ascii(name).upper() if char in ascii_uppercase] for name in names]
    given: dict[int, str] = {}
    for at, own in enumerate(candidates):
        if own and own[0] not in given.values():
            given[at] = own[0]
    for at, own in enumerate(candidates):
        if at not in given:
            given[at] = next(
                char for char in (*own, *reversed(ascii_uppercase)) if char not in given.values()
            )
    return tuple(given[at] for at in range(len(names)))


def pawns(scene: GameContext[View]) -> dict[SeatId, Span]:
    seats = [pawn.seat for pawn in scene.view.pawns]
    own = letters(tuple(map(scene.t.name, seats)))
    return {
        seat: Span(letter, f"pawn{colour_of(scene.room, seat)}")
        for seat, letter in zip(seats, own, strict=True)
    }


def joks(colours: tuple[str, ...]) -> Line:
    """One initial a jok, or a count of each colour for someone with many."""
    if len(colours) <= 4:
        return tuple(Span(colour[0].lower(), colour) for colour in colours)
    return tuple(
        Span(f"{colours.count(colour)}{colour[0].lower()}", colour) for colour in dict.fromkeys(colours)
    )
