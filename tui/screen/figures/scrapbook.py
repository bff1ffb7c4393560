"""The scrapbook's bars and cards."""

from tui.model.figures import Bars, Postcard
from tui.screen.cells import text_width
from tui.screen.chips import chip, colour
from tui.screen.lines import Block, card, fit, joined, line, paragraph, width_of
from tui.screen.viewport import SNUG, Viewport

_LONGEST_BAR = 40


def bars(figure: Bars, view: Viewport) -> Block:
    names = min(view.width // 3, max((width_of(chip(bar.person)) for bar in figure.bars), default=0))
    texts = max((text_width(bar.text) for bar in figure.bars), default=0)
    places = max((len(str(bar.place)) + 1 for bar in figure.bars if bar.place), default=0)
    length = max(1, min(_LONGEST_BAR, view.width - places - names - texts - 2))
    rows = paragraph(figure.title, view.width, "bold")
    for bar in figure.bars:
        filled = max(bar.value > 0, round(length * bar.value / max(1, figure.most)))
        lead = fit(line(str(bar.place), "soft"), places) if places else ()
        drawn = line("▇" * filled, colour(bar.person)) + line("·" * (length - filled), "faint")
        row = joined([lead + fit(chip(bar.person, names), names), drawn, line(bar.text.rjust(texts), "bold")])
        rows.append(fit(row, view.width))
    return rows


def postcard(figure: Postcard, view: Viewport) -> Block:
    inner = view.width - 2
    inside = paragraph(figure.text, inner, "bold")
    for phrase, value in figure.ratings:
        inside += paragraph(phrase, inner, "", line(f"{value:>2} ", "bold"))
    inside += paragraph(figure.line, inner)
    if figure.quote:
        inside += paragraph(figure.quote, inner)
    if figure.footer:
        inside += paragraph(figure.footer, inner, "soft")
    caption = paragraph(figure.caption, view.width, "soft") if figure.caption else []
    return [*caption, *card(inside, view.width, "paper", 2 * (view.squeeze <= SNUG))]
