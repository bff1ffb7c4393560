"""Caractère's question, and its answers with who guessed each."""

from collections.abc import Sequence

from tui.model.figures import Answer, Answers, QuestionCard
from tui.model.people import Person
from tui.screen.cells import text_width
from tui.screen.chips import chip, chip_row, chips, colour, tokens_width
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    apart,
    beside,
    card,
    in_columns,
    joined,
    laid_on,
    line,
    paragraph,
    run_on,
    space,
    width_of,
)
from tui.screen.viewport import LAVISH, SNUG, Viewport

# For each state: its colour, its sign and its ink.
_LOOKS = {
    "": ("felt", " ", ""),
    "own": ("accent", "●", "bold"),
    "true": ("good", "✓", "bold"),
    "close": ("good", "≈", ""),
    "wrong": ("felt", "✗", "soft"),
}
_ARROW = 3
_MOST_ROWS = (10, 6, 5, 4, 4)


def question_card(figure: QuestionCard, view: Viewport) -> Block:
    width, inner = view.width, view.width - 2
    worth = line(f" {figure.worth}", "bold") if figure.worth else BLANK
    heading = paragraph(figure.heading, inner - width_of(worth), "bold")
    heading[0] = apart(heading[0], worth, inner)
    # The question is put to someone, so it starts with their name.
    asked = chip_row((figure.person,), inner // 4) + space(1) if figure.person else BLANK
    inside = paragraph(figure.text, inner, "bold", asked)
    if figure.credit:
        inside = run_on(inside, figure.credit, inner, "soft")
    if view.squeeze == LAVISH:
        inside = [BLANK, *inside]
    top = [line("▄" * width, f"edge {figure.colour}")] * (view.squeeze == LAVISH)
    band = card(heading, width, figure.colour, 0)
    return [*top, *band, *card(inside, width, "paper", view.squeeze <= SNUG)]


def _key(answer: Answer, digits: int, highest: int) -> str:
    if answer.number is None:
        return ""
    # Up to ten, each has one key, and the tenth is on 0.
    return str(answer.number % 10 if highest <= 10 else answer.number).rjust(digits)


def _label(answer: Answer, key: str, width: int, selected: bool) -> list[Line]:
    ground, sign, ink = _LOOKS[answer.state]
    if selected:
        ground, sign, ink = "accent", "▸", "bold"
    elif answer.person and not answer.state:
        ink = f"bold {colour(answer.person)}"
    cap = line(f" {key} ", "bold on key" if answer.choice else "soft") if key else BLANK
    rows = paragraph(
        answer.label,
        width,
        ink,
        cap + line(sign if answer.choice else f"{sign} " if key else f" {sign} ", ink),
    )
    return [laid_on(row, width, ground, answer.choice) for row in rows]


def true_rows(rows: Block) -> list[int]:
    """Where the true answer is on a page: the first rows in its look."""
    ground, _, ink = _LOOKS["true"]
    lit = [at for at, row in enumerate(rows) if any(span.role == f"{ink} on {ground}" for span in row)]
    return [at for count, at in enumerate(lit) if at == lit[0] + count]


def _label_width(shown: Sequence[Answer], wanted: int, width: int) -> int:
    """Guessers go by name if that leaves the labels whole, and otherwise get up to a third of the row."""
    names = max(width_of(joined(map(chip, answer.people))) for answer in shown)
    letters = max(tokens_width(answer.people) for answer in shown)
    if not letters:
        return width
    if wanted + _ARROW + names <= width:
        return max(wanted, min(width // 2, width - _ARROW - names))
    return min(wanted, width - _ARROW - min(letters, width // 3))


def _with_guessers(label: Block, people: tuple[Person, ...], width: int, least_rows: int) -> Block:
    left = width - width_of(label[0]) - _ARROW
    if not people:
        return label
    letters = tokens_width(people)
    rows = max(len(label), least_rows, 1 if letters <= left else -(-letters // max(1, left - 2)))
    arrow = [line("←", "soft")]
    return beside([label, arrow, chips(people, left, rows)], [width_of(label[0]), 1, left], 1)


def answers(figure: Answers, view: Viewport) -> Block:
    shown = figure.answers
    if not shown:
        return ()
    highest = max(answer.number or 0 for answer in shown)
    keys = [_key(answer, 1 + (highest > 10), highest) for answer in shown]
    wanted = (
        max(text_width(answer.label) for answer in shown)
        + max(map(len, keys))
        + (5 if highest and not shown[0].choice else 4)
    )
    guessers = max(tokens_width(answer.people) for answer in shown)
    # Sentences read best in a list, and names or adjectives can go in columns.
    narrowest = wanted + (_ARROW + min(guessers, 8) if guessers else 0)
    count = max(1, min((view.width + 1) // narrowest, -(-len(shown) // _MOST_ROWS[view.squeeze])))
    width = (view.width + 1) // count - 1
    label_width = _label_width(shown, wanted, width)
    blocks = [
        _with_guessers(
            _label(answer, key, label_width, bool(answer.choice) and answer.choice == view.cursor),
            answer.people,
            width,
            2 if view.squeeze == LAVISH else 1,
        )
        for answer, key in zip(shown, keys, strict=True)
    ]
    return in_columns(blocks, count, width, view.squeeze == LAVISH and len(blocks) <= 6 * count)
