"""What moves: pawns, slots, the ladder, awards and confetti. Nothing waits for any of it."""

from collections.abc import Sequence
from random import Random

from tui.model.figures import Awards, Bars, Board, Chart, Figure, Ladder, Moment, Postcard, Slots
from tui.screen.cells import text_width
from tui.screen.lines import Block, Line, Span, fit
from tui.screen.viewport import SETTLED

STEP_SECONDS = 0.25
_LADDER_STEPS = 8
_STEPS_AN_AWARD = 8
_STEPS_BEFORE_AWARDS = 2
_CONFETTI_STEPS = 6
_CONFETTI = "*+•▪"
_CELLS_A_PIECE = 24
_MOST_PIECES = 60
_FROM_THE_SCRAPBOOK = frozenset((Bars, Chart, Postcard))

Staged = tuple[Figure, int]
"""A figure as it stands now, and how far its effect has got."""


def settled(figures: Sequence[Figure]) -> list[Staged]:
    return [(figure, SETTLED) for figure in figures]


def is_grand(figure: Figure) -> bool:
    """At the table it gets the middle of the screen: large letters, or a page from the scrapbook."""
    return figure.grand if isinstance(figure, Moment) else type(figure) in _FROM_THE_SCRAPBOOK


def celebrates(figure: Figure) -> bool:
    return isinstance(figure, Moment) and figure.grand and figure.mood == "good"


class Effects:
    def __init__(self) -> None:
        self.moving = False
        self._began: dict[Figure, float] = {}
        self._squares: dict[str, int] = {}
        self._at_rest: Board | None = None
        self._walked_at = 0.0
        self._turned: int | None = None
        """How many slots are face up."""
        self._turned_at = 0.0

    def stage(self, figures: Sequence[Figure], now: float) -> list[Staged]:
        """The figures as they look at this moment. `moving` then says whether another step is to come."""
        self.moving = False
        began, self._began = self._began, {}
        staged = settled(figures)
        # The score comes first, and the awards after it.
        wait = 0
        for at, figure in enumerate(figures):
            if isinstance(figure, Board):
                staged[at] = (self._walk(figure, now), SETTLED)
            elif isinstance(figure, Slots):
                staged[at] = self._turn(figure, now)
            elif isinstance(figure, (Ladder, Awards)) or celebrates(figure):
                self._began[figure] = began.get(figure, now)
                step = _step(figure, int((now - self._began[figure]) / STEP_SECONDS), wait)
                staged[at] = (figure, step)
                self.moving |= step != SETTLED
                wait = _LADDER_STEPS if isinstance(figure, Ladder) else wait
        if self._turned is not None and not any(isinstance(figure, Slots) for figure in figures):
            self._turned = None
        return staged

    def _walk(self, board: Board, now: float) -> Board:
        """The further a pawn has to go, the longer its steps. A new game puts it straight on the start."""
        if board is self._at_rest:
            return board
        self._at_rest = None
        goals = {pawn.person.id: pawn.square for pawn in board.pawns}
        if goals.keys() != self._squares.keys() or not any(goals.values()):
            self._squares = goals
        elif goals != self._squares and now - self._walked_at >= STEP_SECONDS:
            self._walked_at = now
            for seat, square in self._squares.items():
                gap = goals[seat] - square
                self._squares[seat] = min(
                    len(board.squares) - 1, square + (int(gap / 3) or max(-1, min(1, gap)))
                )
        if goals == self._squares:
            self._at_rest = board
            return board
        self.moving = True
        last = len(board.squares) - 1
        pawns = [pawn._replace(square=min(last, self._squares[pawn.person.id])) for pawn in board.pawns]
        return board._replace(pawns=tuple(pawns))

    def _turn(self, figure: Slots, now: float) -> Staged:
        """The slot that has just been turned over is drawn edge on for one step."""
        shown = [at for at, slot in enumerate(figure.slots) if slot.state != "hidden"]
        if len(shown) > (self._turned or 0) and (self._turned is not None or len(shown) == 1):
            self._turned_at = now
        self._turned = len(shown)
        if shown and now - self._turned_at < STEP_SECONDS:
            self.moving = True
            return figure, shown[-1]
        return figure, SETTLED


def _step(figure: Figure, age: int, wait: int) -> int:
    """How far its effect has got after `age` steps. Awards first wait for `wait` of them."""
    if isinstance(figure, Ladder):
        return figure.score * age // _LADDER_STEPS if age < _LADDER_STEPS else SETTLED
    if isinstance(figure, Awards):
        shown = max(0, age - wait - _STEPS_BEFORE_AWARDS + _STEPS_AN_AWARD) // _STEPS_AN_AWARD
        # One step more, so that the last award can be read before the first group comes back.
        return shown if shown <= len(figure.awards) else SETTLED
    return age if age < _CONFETTI_STEPS else SETTLED


def _confetti_pieces(width: int, height: int, step: int) -> dict[int, tuple[tuple[int, Span], ...]]:
    """By row. They fall into their places from above."""
    chance = Random(width)
    rise = 0 if step == SETTLED else (_CONFETTI_STEPS - step) * max(1, height // 8)
    rows: dict[int, tuple[tuple[int, Span], ...]] = {}
    for number in range(min(_MOST_PIECES, width * height // _CELLS_A_PIECE)):
        x, y = chance.randrange(1, width - 1), int(chance.random() ** 1.5 * height) - rise
        rows[y] = (*rows.get(y, ()), (x, Span(chance.choice(_CONFETTI), f"person{number % 7}")))
    return rows


def _row_with_confetti(row: Line, pieces: tuple[tuple[int, Span], ...], width: int) -> Line:
    """Only in the margins, and clear of what is written."""
    row = fit(row, width)
    filled = [at for at, span in enumerate(row) if span.role or span.text.strip()]
    before, middle = (row[: filled[0]], row[filled[0] : filled[-1] + 1]) if filled else (row, ())
    start = sum(text_width(span.text) for span in before)
    end = start + sum(text_width(span.text) for span in middle)

    def margin(left: int, right: int) -> Line:
        spans: list[Span] = []
        for x, piece in sorted(pieces):
            if left <= x < right and not (middle and start - 2 <= x < end + 2):
                spans += [Span(" " * (x - left)), piece]
                left = x + 1
        return (*spans, Span(" " * (right - left)))

    return margin(0, start) + middle + margin(end, width)


def with_confetti(rows: Block, width: int, step: int) -> list[Line]:
    pieces = _confetti_pieces(width, len(rows), step)
    return [_row_with_confetti(row, pieces[y], width) if y in pieces else row for y, row in enumerate(rows)]
