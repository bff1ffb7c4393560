"""Figures that are mostly words."""

from functools import lru_cache

from tui.model.figures import Crowd, Joks, Lesson, Notes, Quote
from tui.screen.cells import text_width
from tui.screen.chips import chip, chips, colour
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    beside,
    card,
    centred_block,
    fit,
    flowed,
    joined,
    line,
    padded,
    paragraph,
    run_on,
    space,
    stacked,
    width_of,
)
from tui.screen.viewport import BARE, LAVISH, ROOMY, TIGHT, Viewport

_MOST_DOTS = 3
_PANELS_FROM = 60


def prose(text: str, width: int) -> list[Line]:
    if text.startswith("- "):
        return paragraph(text[2:], width, "", line("• ", "accent"))
    return paragraph(text, width)


def _written(figure: Notes, width: int) -> list[Line]:
    heading = paragraph(figure.heading, width, "bold accent") if figure.heading else []
    if not figure.faces:
        return stacked([heading, *(prose(text, width) for text in figure.lines)])
    # The lines name everyone, so a dot in each one's colour is enough.
    dots = [sum((line("●", colour(one)) for one in people[:_MOST_DOTS]), BLANK) for people in figure.faces]
    indent = max(map(width_of, dots)) + 1
    said = zip(figure.lines, dots, strict=True)
    return stacked([heading, *(paragraph(text, width, "", fit(lead, indent)) for text, lead in said)])


def notes(figure: Notes, view: Viewport) -> Block:
    if not figure.heading or view.width < _PANELS_FROM:
        return _written(figure, view.width)
    return notes_side_by_side((figure,), view)


@lru_cache(maxsize=256)
def notes_side_by_side(figures: tuple[Notes, ...], view: Viewport) -> Block:
    """Each on a panel, and all of one height."""
    each = (view.width + 1) // len(figures) - 1
    texts = [_written(figure, each - 2) for figure in figures]
    height, edges = max(map(len, texts)), (2, 1, 1, 1, 0)[view.squeeze]
    widths = [*[each] * (len(figures) - 1), view.width - (each + 1) * (len(figures) - 1)]
    panels = [
        card(padded(text, height), width, "felt", edges) for text, width in zip(texts, widths, strict=True)
    ]
    return beside(panels, widths, 1)


def _step(figure: Lesson, at: int, width: int) -> list[Line]:
    current = at == figure.current
    number = line(f"{'▸' if current else ' '}{at + 1}. ", "bold accent" if current else "soft")
    return paragraph(figure.steps[at], width, "" if current or figure.current is None else "soft", number)


def lesson(figure: Lesson, view: Viewport) -> Block:
    """Its title goes on the rule above it."""
    width, steps = view.width, range(len(figure.steps))
    if view.squeeze >= TIGHT:
        return _step(figure, figure.current or 0, width)
    if view.squeeze == LAVISH and width >= 70:
        each = (width + 1) // len(steps) - 1
        texts = [_step(figure, at, each - 2) for at in steps]
        tiles = [card(padded(text, max(map(len, texts))), each, "felt") for text in texts]
        return beside(tiles, [each] * len(steps), 1)
    return stacked([_step(figure, at, width) for at in steps], view.squeeze == LAVISH)


def quote(figure: Quote, view: Viewport) -> Block:
    words = f"“{figure.text}”"
    if figure.person.name in figure.label and view.squeeze < BARE:
        label = paragraph(figure.label, view.width, f"bold {colour(figure.person)}")
        rows = run_on(label, words, view.width)
    else:
        rows = paragraph(words, view.width, "", chip(figure.person, view.width // 2) + space(1))
    return centred_block(rows, view.width)


def crowd(figure: Crowd, view: Viewport) -> Block:
    width = view.width
    left = width - text_width(figure.label) - 1
    wanted = width_of(joined(map(chip, figure.people)))
    if wanted <= left or (view.squeeze > ROOMY and left >= 3 * len(figure.people)):
        rows = [joined([line(figure.label, "soft"), *chips(figure.people, left)])]
    else:
        rows = [*paragraph(figure.label, width, "soft"), *chips(figure.people, width, 2)]
    return centred_block(rows, width)


def joks(figure: Joks, view: Viewport) -> Block:
    held = [line(f" {name} ", f"on {kind}") for kind, name in zip(figure.colours, figure.names, strict=False)]
    *above, start = flowed([line(figure.label, "soft"), *held], view.width - 2, 1)
    start += space(2)
    if width_of(start) + text_width(figure.note) <= view.width:
        return [*above, start + line(figure.note, "soft")]
    if view.squeeze <= ROOMY:
        return [*above, start, *paragraph(figure.note, view.width, "soft")]
    return [*above, start] * (view.squeeze < BARE)
