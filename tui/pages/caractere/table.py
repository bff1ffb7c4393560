"""Drawing the table: the board, the card, and what has been guessed."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from engine.actions import SeatId, Who
from engine.caractere.view import QuestionView, View
from engine.text import fold
from tui.model.page import Badge, Choice, Look
from tui.pages.caractere import board
from tui.pages.caractere.describe import grouped, question_text, spelt, tally, truth
from tui.pages.caractere.pawns import joks, pawns
from tui.pages.game import GameContext
from tui.screen.choices import choice_line, lead
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    Span,
    box,
    centred,
    columns,
    first_that_fits,
    fit,
    flowed,
    line,
    paragraph,
    spaced,
    width_of,
    wrap,
)

_NARROW = 60
# Each shape of board, and the rows that it must leave for the card.
_SHAPES: dict[board.Shape, int] = {"large": 9, "roomy": 7, "tight": 0}


def badge(scene: GameContext[View], tokens: dict[SeatId, Span], seat: SeatId) -> Badge:
    view, now = scene.view, scene.view.question
    pawn = next((pawn for pawn in view.pawns if pawn.seat == seat), None)
    if pawn is None:
        return Badge()
    mark = line("★", "accent") if seat == view.questioned and not view.recap else BLANK
    if view.challenge and view.phase != "ruling":
        mark = line("✓", "good") if seat in view.challenge.done else mark
    elif now and seat in now.declined:
        mark = line("–", "dim")
    elif now and not mark and (seat in now.locked or seat in now.hits):
        mark = line("✓", "good")
    elif now and (seat in now.revealed or (seat in now.guesses and view.phase in ("truth", "scored"))):
        mark = line("✗", "bad")
    return Badge(mark, (tokens[seat], Span(" ")), line(" ") + joks(pawn.joks))


def draw(scene: GameContext[View], choices: Sequence[Choice], look: Look) -> Block:
    return first_that_fits(_layouts(scene, choices, look), look.height)


def _layouts(scene: GameContext[View], choices: Sequence[Choice], look: Look) -> Iterator[Block]:
    view, now, width, tokens = scene.view, scene.view.question, look.width, pawns(scene)
    placed = tuple((look.positions.get(pawn.seat, pawn.square), tokens[pawn.seat]) for pawn in view.pawns)
    # Not chosen by the card, so that the board keeps its shape from one phase to the next.
    for shape, card_rows in _SHAPES.items():
        squares = board.draw(view.board, placed, width, shape)
        if len(squares) + card_rows <= look.height:
            break
    member = scene.room.member(view.questioned)
    lives = member.bot.biography if member and member.bot and not (now and now.last_test) else ()
    biography = [
        centred(line(row, "dim"), width) for text in lives for row in wrap(scene.t.card(text), width)
    ]
    if now is None:
        yield spaced([squares, biography], look.height)
        yield squares
        return
    spare = look.height - len(squares)
    if width >= _NARROW:
        inside = _card(scene, now, choices, look, width - 4, spare - 2 - len(biography), BLANK)
        title = _heading(now) + line(f" {_whose(scene, now)}", "bold")
        for rows in ((BLANK, *inside, BLANK), tuple(inside))[shape != "large" :]:
            framed = box(rows, width, len(rows) + 2, title, BLANK, now.card.kind)
            yield spaced([squares, framed, biography], look.height)
    bare = _card(scene, now, choices, look, width - 1, spare, line(" ") + _heading(now) + line(" "))
    yield spaced([squares, bare, biography], look.height)
    yield spaced([squares, bare], look.height)
    race = [centred(board.strip(view.board, placed), width)]
    if width >= _NARROW:
        yield spaced([race, bare], look.height)
    yield [*race, *bare, *biography, *squares]


def _heading(now: QuestionView) -> Line:
    text = "LAST TEST" if now.last_test else f"{now.card.kind.upper()} +{now.card.value}"
    return line(f" {text} ", f"on_{now.card.kind}")


def _whose(scene: GameContext[View], now: QuestionView) -> str:
    return (
        tally(scene.t, now)
        if now.last_test
        else scene.t("caractere.card_for", who=Who(scene.view.questioned))
    )


def _card(
    scene: GameContext[View],
    now: QuestionView,
    choices: Sequence[Choice],
    look: Look,
    width: int,
    height: int,
    start: Line,
) -> list[Line]:
    text = question_text(scene.t, now)
    if width < _NARROW and start:
        rows = [start + line(_whose(scene, now), "dim"), *paragraph(text, width, "bold", line(" "))]
    else:
        rows = paragraph(text, width, "bold", start)
    picking = scene.prompt("answer", "guess", "guess_all") is not None
    offered = [choice_line(choice, look.cursor) for choice in choices if choice.key.isdigit()]
    if offered and scene.prompt("challenger", "contest", "decliner"):
        offered.insert(0, line(f" {scene.t('caractere.who')}", "accent"))
    if now.card.choices:
        rows += _ego(scene, now, look.cursor if picking else None, width, numbers=not offered)
        return rows + ([] if picking else flowed(offered, width, 1))
    groups = _groups(scene, now, width, height - len(rows), not scene.prompt("judge", "overrule"))
    rows += flowed(groups, width, 3) if offered or not groups else columns(groups, width, height - len(rows))
    return rows + columns(offered, width, min(height - len(rows), 4 if len(offered) < 5 else 3))


def _guessers(scene: GameContext[View], now: QuestionView, seats: list[SeatId], spare: int) -> Line:
    """By name where there is room, and otherwise by pawn."""
    tokens = pawns(scene)

    def marked(seat: SeatId) -> Line:
        if not now.last_test:
            return BLANK
        return line("✓", "good") if seat in now.hits else line("✗", "bad")

    short = [(tokens.get(seat, Span("?")), *marked(seat)) for seat in seats]
    long = [(*pawn, Span(f" {scene.t.name(seat)} ")) for seat, pawn in zip(seats, short, strict=True)]
    return sum(long, BLANK) if width_of(sum(long, BLANK)) <= spare else sum(short, BLANK)


def _ego(
    scene: GameContext[View], now: QuestionView, cursor: str | None, width: int, *, numbers: bool
) -> list[Line]:
    """The cursor is None unless these are the choices on offer. While others are, the numbers are theirs."""
    answer, groups = truth(scene.view), grouped(now)
    own = now.answers.get(scene.room.you) if scene.view.phase in ("asking", "last_answers") else None
    labels = {str(at): spelt(scene.t, now, str(at)) for at in range(1, len(now.card.choices) + 1)}
    column = max(map(cell_len, labels.values())) + 5
    rows: list[Line] = []
    for key, label in labels.items():
        role = "selected" if key == cursor else "good" if key == answer else "dim" if answer else ""
        mark = line("✓", "good") if key == answer else line("•" if key == own else " ", "accent")
        start = mark + line(f"{key if numbers else ' '} ", "dim") if cursor is None else lead(key, cursor)
        text = paragraph(label, width, role, start, "" if cursor is None else key)
        spare = width - width_of(text[-1]) - 2
        guessers = _guessers(scene, now, groups.get(key, []), spare)
        if width_of(guessers) > spare:
            text.append(BLANK)
        last = fit(text[-1], min(column, width - width_of(guessers))) + guessers if guessers else text[-1]
        rows += [*text[:-1], last]
    return rows


def _groups(
    scene: GameContext[View], now: QuestionView, width: int, height: int, with_guesses: bool
) -> list[Line]:
    """The answer, once it is known, and each name or adjective with those who guessed it."""
    answer = truth(scene.view)
    groups = grouped(now) if with_guesses else {}
    if answer is not None:
        same = next((value for value in groups if fold(value) == fold(answer)), None)
        groups = {answer: groups.pop(same or "", []), **groups}
    elif own := now.answers.get(scene.room.you):
        groups = {own: [], **groups} if scene.view.phase == "asking" else groups
    spare = width if len(groups) <= height else width // 2 - 1
    cells = []
    for value, seats in groups.items():
        right = value == answer or any(seat in now.hits for seat in seats)
        settled = answer is not None and scene.view.phase not in ("judging", "appeal")
        mark = "✓" if value == answer else "≈" if right else "✗" if settled else "•"
        text = line(f"{mark} {spelt(scene.t, now, value)} ", "good" if right else "dim" if settled else "")
        text += line("← ", "dim") if seats else BLANK
        cells.append(text + _guessers(scene, now, seats, spare - width_of(text)))
    return cells
