"""Caractère's question, and its answers with who guessed each."""

from tui.model.figures import Answer, Answers, QuestionCard
from tui.screen.cells import text_width
from tui.screen.chips import chip, chips, colour, tokens_width
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    apart,
    beside,
    card,
    joined,
    laid_on,
    line,
    paragraph,
    space,
    stacked,
    width_of,
)
from tui.screen.viewport import BARE, LAVISH, ROOMY, SNUG, TIGHT, Viewport

# For each state: its colour, its sign and its ink.
_LOOKS = {
    "": ("felt", " ", ""),
    "own": ("accent", "●", "bold"),
    "true": ("good", "✓", "bold"),
    "close": ("good", "≈", ""),
    "wrong": ("felt", "✗", "soft"),
}
_MOST_ROWS = (10, 6, 5, 4, 4)


def question_card(figure: QuestionCard, view: Viewport) -> Block:
    width, inner = view.width, view.width - 2
    worth = line(f" {figure.worth}", "bold") if figure.worth else BLANK
    heading = paragraph(figure.heading, inner - width_of(worth), "bold")
    heading[0] = apart(heading[0], worth, inner)
    inside = paragraph(figure.text, inner, "bold")
    if figure.person and figure.person.name not in figure.heading:
        inside = paragraph(figure.text, inner, "bold", chip(figure.person, inner // 2) + space(1))
    if figure.credit and view.squeeze < BARE:
        inside += paragraph(figure.credit, inner, "soft")
    if view.squeeze == LAVISH:
        inside = [BLANK, *inside]
    top = [line("▄" * width, f"edge {figure.colour}")] * (view.squeeze == LAVISH)
    band = card(heading, width, figure.colour, 0)
    return [*top, *band, *card(inside, width, "paper", view.squeeze <= SNUG)]


def _key(answer: Answer, digits: int, highest: int) -> str:
    if answer.number is None or not answer.choice:
        return ""
    # Up to ten, each has one key, and the tenth is on 0.
    return str(answer.number % 10 if highest <= 10 else answer.number).rjust(digits)


def _label(answer: Answer, key: str, width: int, selected: bool) -> list[Line]:
    ground, sign, ink = _LOOKS[answer.state]
    if selected:
        ground, sign, ink = "accent", "▸", "bold"
    elif answer.person and not answer.state:
        ink = f"bold {colour(answer.person)}"
    cap = line(f" {key} ", "bold on key") if key else BLANK
    rows = paragraph(answer.label, width, ink, cap + line(sign if key else f" {sign} ", ink))
    return [laid_on(row, width, ground, answer.choice) for row in rows]


def answers(figure: Answers, view: Viewport) -> Block:
    shown = figure.answers
    if not shown:
        return ()
    highest = max(answer.number or 0 for answer in shown)
    keys = [_key(answer, 1 + (highest > 10), highest) for answer in shown]
    wanted = max(text_width(answer.label) for answer in shown) + max(map(len, keys)) + 4
    guessers = max(tokens_width(answer.people) for answer in shown)
    # Sentences read best in a list, and names or adjectives can go in columns.
    least = (min(wanted, 16) if view.squeeze >= TIGHT and wanted < 24 else wanted) + min(guessers + 1, 9)
    count = max(1, min((view.width + 1) // least, -(-len(shown) // _MOST_ROWS[view.squeeze])))
    width = (view.width + 1) // count - 1
    names = max(width_of(joined(map(chip, answer.people))) for answer in shown)
    if guessers:
        label_width = min(
            max(wanted, (width - 1) // 2 if count == 1 else 0), width - 1 - min(guessers, width // 3)
        )
        label_width = min(label_width, max(wanted, width - 1 - names))
    else:
        label_width = width
    blocks = []
    for answer, key in zip(shown, keys, strict=True):
        label = _label(answer, key, label_width, bool(answer.choice) and answer.choice == view.cursor)
        left = width - label_width - 1
        rows = max(len(label), 2 if view.squeeze <= ROOMY else 1, -(-guessers // max(1, left - 2)))
        blocks.append(
            beside([label, chips(answer.people, left, rows)], [label_width, left], 1) if guessers else label
        )
    each = -(-len(blocks) // count)
    gap = view.squeeze == LAVISH and each <= 5
    columns = [stacked(blocks[at : at + each], gap) for at in range(0, len(blocks), each)]
    return beside(columns, [width] * count, 1)
