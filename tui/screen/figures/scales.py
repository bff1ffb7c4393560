"""The phrases, and how far each fits the Profiler's character."""

from tui.model.figures import Scale, Scales
from tui.screen.cells import text_width
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    apart,
    centred_block,
    line,
    paragraph,
    space,
    stacked,
)
from tui.screen.viewport import LAVISH, ROOMY, SNUG, Viewport

_VALUES = range(-5, 6)


def _signed(value: int) -> str:
    return f"{value:+}" if value else " 0"


def _colour(value: int) -> str:
    return "good" if value > 0 else "bad" if value < 0 else "melo"


def rated(scale: Scale, width: int, role: str = "") -> list[Line]:
    """The value, and its phrase beside it."""
    if scale.value is None:
        value = line("  ? ", "soft on felt")
    else:
        value = line(f" {_signed(scale.value)} ", f"bold on {_colour(scale.value)}")
    return paragraph(scale.phrase, width, role, value + space(1))


def _track(scale: Scale, each: int, cursor: str) -> Line:
    row = BLANK
    for at, value in enumerate(_VALUES):
        choice = scale.choices[at] if at < len(scale.choices) else ""
        text, role = _signed(value), "on felt" if choice else "soft on felt"
        if choice and choice == cursor:
            text, role = f"▸{text}", "bold on accent"
        elif value == scale.value:
            text, role = f"[{text}]" if each > 3 else f"●{text}", f"bold on {_colour(value)}"
        row += line(text.rjust(3).center(each), role, choice)
    return row


def _drawn(scale: Scale, figure: Scales, view: Viewport, waiting: bool) -> list[Line]:
    width = view.width
    low, high = line(f"{figure.low} ", "soft"), line(f" {figure.high}", "soft")
    ends = text_width(figure.low + figure.high) + 2
    lead = line("▸ ", "bold accent") if scale.choices else BLANK
    phrase = paragraph(scale.phrase, width, "soft" if waiting else "bold", lead)
    if (each := min(7, (width - ends) // len(_VALUES))) >= 4:
        return [*phrase, low + _track(scale, each, view.cursor) + high]
    each = max(3, min(6, width // len(_VALUES)))
    labelled = bool(scale.choices) or view.squeeze == LAVISH
    return [*phrase, _track(scale, each, view.cursor), *[apart(low, high, each * len(_VALUES))] * labelled]


def scales(figure: Scales, view: Viewport) -> Block:
    if figure.brief:
        return centred_block(stacked(rated(scale, view.width) for scale in figure.scales), view.width)
    rating = any(scale.choices for scale in figure.scales)
    full = view.squeeze <= (ROOMY if rating else SNUG)
    blocks = [
        _drawn(scale, figure, view, rating and not scale.choices)
        if full or scale.choices
        else rated(scale, view.width, "soft" if rating else "bold")
        for scale in figure.scales
    ]
    return stacked(blocks, view.squeeze == LAVISH)
