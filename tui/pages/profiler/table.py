"""Drawing the table: the characters, the two scales and the score track."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.cells import cell_len

from engine.actions import SeatId, Who
from engine.profiler.view import CharacterView, RoundView, View
from tui.languages.words import Words
from tui.model.page import Badge, Look
from tui.pages.game import GameContext
from tui.pages.profiler.describe import about, signed, title_of, worded
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    Span,
    apart,
    beside,
    box,
    first_that_fits,
    fit,
    line,
    paragraph,
    spaced,
    width_of,
)

_NARROW = 70


@dataclass(frozen=True, slots=True)
class _Card:
    key: str
    title: str
    about: str
    state: Line
    """Out, the target, or on the spot."""
    voters: tuple[str, ...]
    border: str
    out: bool
    chosen: bool

    @property
    def number(self) -> Line:
        return (Span("▸" * self.chosen, "accent"), Span(self.key, "dim" if self.out else "key"))

    @property
    def role(self) -> str:
        return "selected" if self.chosen else "out" if self.out else "bold"

    def votes(self, width: int) -> Line:
        names = f"▲ {', '.join(self.voters)}"
        return (
            line(names if cell_len(names) <= width else f"▲ ×{len(self.voters)}", "warn")
            if self.voters
            else BLANK
        )


def track(score: int, best: int) -> Line:
    dots = "●" * score, "○" * (best - score)
    if best < 10:
        dots = "● " * score, "○ " * (best - score)
    return (Span(dots[0], "good"), Span(dots[1], "dim"), Span(f" {score}/{best}", "bold"))


def badge(scene: GameContext[View], seat: SeatId) -> Badge:
    view = scene.view
    star = line(" ★", "accent") if view.round and seat == view.round.profiler else BLANK
    if seat in view.vote.votes:
        return Badge(line("✓", "good"), after=line(f" ▲{view.vote.votes[seat]}", "warn"))
    return Badge(line("✓", "good") if seat in view.ready else BLANK, after=star)


def draw(scene: GameContext[View], placed: list[int], look: Look) -> Block:
    """`placed` holds the values that the Profiler has set but not yet locked."""
    now = scene.view.round
    if now is None:
        return []
    rating = scene.prompt("rate") is not None
    cards = [_card(scene, now, one, "" if rating else look.cursor) for one in now.characters]
    clues = _clues(scene, now, placed if rating else None, look)
    said = (
        scene.t("profiler.explanation", who=Who(now.profiler), text=now.explanation)
        if now.explanation
        else ""
    )
    below = [clues, paragraph(said, look.width - 1, "accent", line(" ")) if said else []]
    spare = look.height - sum(map(len, below))
    characters = first_that_fits(_layouts(cards, look.width, scene.view.phase == "dealing"), spare)
    # Where it must scroll, the clues and the explanation stay in view.
    return spaced(
        [*reversed(below), characters] if len(characters) > spare else [characters, *below], look.height
    )


def _card(scene: GameContext[View], now: RoundView, one: CharacterView, cursor: str) -> _Card:
    t, view = scene.t, scene.view
    state, border = BLANK, "dim" if one.out else "border"
    if one.number == now.target:
        border = "bad" if one.out else "good" if view.phase == "debrief" else "accent"
        state = line(f"{'✗' * one.out}★ {t('profiler.target')}", border)
    elif one.out:
        just_now = view.phase == "cleared" and one.number == now.struck[-1]
        state = line(f"✗ {t('profiler.out')}", "good" if just_now else "dim")
        border = "good" if just_now else border
    elif one.number in view.vote.run_off:
        state = line(t("profiler.tied"), "warn")
    if one.number == view.vote.picked:
        state, border = state or line("?", "warn"), "warn"
    key = str(one.number)
    return _Card(
        key=key,
        title=title_of(scene, now, one),
        about=about(scene, now, one),
        state=state,
        voters=tuple(t.name(seat) for seat, number in view.vote.votes.items() if number == one.number),
        border=border,
        out=one.out and one.number != now.target,
        chosen=key == cursor,
    )


def _layouts(cards: list[_Card], width: int, dealing: bool) -> Iterator[Block]:
    if width >= _NARROW:
        yield _boxes(cards, width, 3, described=True)
        if dealing:
            yield _labelled_boxes(cards, width)
        yield _boxes(cards, width, 3, described=False)
        half = -(-len(cards) // 2)
        left, right = _list(cards[:half], width // 2), _list(cards[half:], width // 2)
        height = max(len(left), len(right))
        yield beside(
            *([fit(row, width // 2) for row in [*rows, *[BLANK] * height][:height]] for rows in (left, right))
        )
    else:
        if dealing:
            yield [
                row
                for card in cards
                for row in (*_list([card], width), *paragraph(card.about, width, "dim", line("    ")))
            ]
        yield _list(cards, width)


def _boxes(cards: list[_Card], width: int, across: int, *, described: bool) -> Block:
    each = width // across
    margin = line(" " * (width % across // 2))
    insides = [
        (
            *paragraph(card.title, each - 4, card.role),
            *(paragraph(card.about, each - 4, "dim") if described else ()),
        )
        for card in cards
    ]
    height = max(2, *map(len, insides)) + 2
    boxes = [
        box(
            inside,
            each,
            height,
            _joined(card.number, card.state),
            card.votes(each - 4),
            card.border,
            card.chosen,
            card.key,
        )
        for card, inside in zip(cards, insides, strict=True)
    ]
    return [margin + row for at in range(0, len(boxes), across) for row in beside(*boxes[at : at + across])]


def _labelled_boxes(cards: list[_Card], width: int) -> Block:
    """The name on the edge leaves the inside for the description."""
    each = width // 2
    rows: list[Line] = []
    for at in range(0, len(cards), 2):
        pair = [(card, _joined(card.number, line(card.title, card.role))) for card in cards[at : at + 2]]
        insides = [
            tuple(
                paragraph(
                    card.about if width_of(title) <= each - 4 else f"{card.title} · {card.about}",
                    each - 4,
                    "dim",
                )
            )
            for card, title in pair
        ]
        height = max(map(len, insides)) + 2
        rows += beside(
            *(
                box(inside, each, height, title, BLANK, card.border, card.chosen, card.key)
                for (card, title), inside in zip(pair, insides, strict=True)
            )
        )
    return rows


def _list(cards: list[_Card], width: int) -> list[Line]:
    rows: list[Line] = []
    for card in cards:
        # Without room for its word, a state keeps its sign.
        signs = tuple(
            Span(span.text.split()[0] if span.text[0] in "✗★" else "?", span.role) for span in card.state
        )
        votes = card.votes(width - cell_len(card.title) - 9)
        tail = _joined(signs, votes) if signs else votes
        lead = fit(line(" " * (3 - len(card.key) - card.chosen)) + card.number, 4)
        first, *more = paragraph(card.title, width - width_of(tail) - 1, card.role, lead, card.key)
        rows += [apart(first, tail, width - 1), *more]
    return rows


def _joined(first: Line, second: Line) -> Line:
    return first + line(" ") + second if second else first


def _clues(scene: GameContext[View], now: RoundView, placed: list[int] | None, look: Look) -> Block:
    rows: list[Line] = []
    for at, phrase in enumerate(now.phrases):
        values = now.values if placed is None else placed
        active = placed is not None and at == len(placed)
        value = values[at] if at < len(values) else int(look.cursor) if active and look.cursor else None
        text = worded(scene, now, phrase.text)
        rows += [BLANK] if at and look.height >= 20 else []
        if look.width < _NARROW and not active:
            token = line(" ? ", "dim") if value is None else line(f"{signed(value):>2} ", _sign_role(value))
            rows += paragraph(text, look.width, "", line(" ") + token + line(" "))
            continue
        rows += paragraph(
            text, look.width, "accent" if active else "bold", line("▸" if active else " ", "accent")
        )
        rows.append(_scale(scene.t, value, look.width, active))
    return rows


def _sign_role(value: int) -> str:
    return "on_good" if value > 0 else "on_bad" if value < 0 else "on_special"


def _scale(t: Words, value: int | None, width: int, active: bool) -> Line:
    low, high = f" {t('profiler.not_at_all')} ", f" {t('profiler.completely')}"
    if width < _NARROW:
        low, high = "", ""
    step = max(2, (width - cell_len(low + high) - 1) // 11)
    spans = [Span(low, "dim")]
    for mark in range(-5, 6):
        key = signed(mark) if active else ""
        if mark == value:
            token = f"[{signed(mark)}]" if step >= 4 else signed(mark)
            before = (step - len(token)) // 2
            spans += [
                Span("─" * before, "border"),
                Span(token, _sign_role(mark), key),
                Span("─" * (step - before - len(token)), "border"),
            ]
        else:
            tick = signed(mark) if active and step > 2 else "┼" if mark == 0 else "┴"
            spans.append(Span(tick.center(step, "─"), "dim" if active else "border", key))
    return (*spans, Span(high, "dim"))
