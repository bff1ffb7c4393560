"""Who reads whom: a heat map of right guesses, and what stands out in it."""

from collections import Counter
from collections.abc import Callable, Sequence

from rich.cells import cell_len

from engine.actions import SeatId, Who
from engine.game import Reading
from tui.languages.words import Words
from tui.pages.caractere.pawns import letters
from tui.screen.lines import Block, Line, Span, fit, line, paragraph

MOST_PLAYERS = 10
_HEATS = 5


def _share(readings: Sequence[Reading]) -> int:
    return round(100 * sum(one.right for one in readings) / sum(one.asked for one in readings))


def players(readings: Sequence[Reading]) -> list[SeatId]:
    """The most active, for a room that has seen more than fit."""
    activity: Counter[SeatId] = Counter()
    for one in readings:
        activity.update({one.reader: one.asked, one.subject: one.asked})
    most = {seat for seat, _ in activity.most_common(MOST_PLAYERS)}
    return [seat for seat in activity if seat in most]


def draw(t: Words, readings: Sequence[Reading], seats: Sequence[SeatId], width: int) -> Block:
    if not readings:
        return []
    shares = {(one.reader, one.subject): _share([one]) for one in readings}
    names = tuple(map(t.name, seats))
    own = letters(names)
    cell = 5 if width >= 20 + 5 * len(seats) else 3
    margin = min(max(map(cell_len, names)) + 4, width - cell * len(seats))
    rows: list[Line] = [line(" " * margin + "".join(f"{letter:^{cell}}" for letter in own), "bold")]
    for reader, name, letter in zip(seats, names, own, strict=True):
        row = fit((Span(f" {letter} ", "bold"), Span(name)), margin)
        for subject in seats:
            share = shares.get((reader, subject))
            if share is None:
                row += line(f"{'·':^{cell}}", "dim")
            else:
                row += line(
                    f"{share:>3}" + "% " * (cell > 3), f"heat{min(_HEATS - 1, share * _HEATS // 100)}"
                )
        rows.append(row)
    return [*paragraph(t("caractere.grid.title"), width, "dim", line(" ")), *rows]


def describe(t: Words, readings: Sequence[Reading]) -> list[str]:
    return [
        t(
            "caractere.grid.reading",
            who=Who(one.reader),
            whom=Who(one.subject),
            right=one.right,
            asked=one.asked,
        )
        for one in sorted(readings, key=lambda one: t.name(one.reader))
    ]


def _by(
    readings: Sequence[Reading], key: Callable[[Reading], tuple[SeatId, ...]]
) -> dict[tuple[SeatId, ...], list[Reading]]:
    groups: dict[tuple[SeatId, ...], list[Reading]] = {}
    for one in readings:
        groups.setdefault(key(one), []).append(one)
    return groups


def _weighed(readings: Sequence[Reading]) -> float:
    # As if each had also made one right guess and one wrong, so that 1 of 1 doesn't beat 7 of 8.
    return (sum(one.right for one in readings) + 1) / (sum(one.asked for one in readings) + 2)


def highlights(t: Words, readings: Sequence[Reading]) -> list[str]:
    if not readings:
        return []
    lines = []
    pairs = _by(readings, lambda one: tuple(sorted((one.reader, one.subject))))
    pair = max(pairs, key=lambda pair: _weighed(pairs[pair]))
    if _share(pairs[pair]):
        lines.append(t("caractere.grid.closest", who=tuple(map(Who, pair)), share=_share(pairs[pair])))
    subjects = _by(readings, lambda one: (one.subject,))
    hardest = min(subjects, key=lambda subject: _weighed(subjects[subject]))
    return [*lines, t("caractere.grid.hardest", who=Who(hardest[0]), share=_share(subjects[hardest]))]
