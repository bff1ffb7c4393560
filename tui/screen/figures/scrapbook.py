"""The scrapbook's bars and cards."""

from tui.model.figures import Bars, Postcard
from tui.screen.cells import text_width
from tui.screen.chips import colour
from tui.screen.lines import BLANK, Block, card, fit, joined, line, paragraph, space, width_of
from tui.screen.viewport import ROOMY, SNUG, Viewport


def bars(figure: Bars, view: Viewport) -> Block:
    names = min(view.width // 3, max((text_width(bar.person.name) for bar in figure.bars), default=0))
    texts = max((text_width(bar.text) for bar in figure.bars), default=0)
    places = max((len(str(bar.place)) + 1 for bar in figure.bars if bar.place), default=0)
    length = max(1, view.width - places - names - texts - 2)
    # In ASCII the block would be "=", which hardly stands out from the dashes after it.
    block = "#" if view.ascii_only else "▇"
    rows = paragraph(figure.title, view.width, "bold")
    for bar in figure.bars:
        filled = max(bar.value > 0, round(length * bar.value / max(1, figure.most)))
        lead = fit(line(str(bar.place), "soft"), places) if places else ()
        drawn = line(block * filled, colour(bar.person)) + line("·" * (length - filled), "faint")
        name = fit(line(bar.person.name, f"bold {colour(bar.person)}"), names)
        row = joined([lead + name, drawn, line(bar.text.rjust(texts), "bold")])
        rows.append(fit(row, view.width))
    return rows


def postcard(figure: Postcard, view: Viewport) -> Block:
    inner = view.width - 2
    face = line(f" {figure.person.letters} ", f"bold on {colour(figure.person)}")
    inside = paragraph(figure.text, inner, "bold")
    for phrase, value in figure.ratings:
        inside += paragraph(phrase, inner, "", line(f"{value:>2} ", "bold"))
    inside += [BLANK] * (view.squeeze <= ROOMY)
    inside += paragraph(figure.line, inner, "", face + space(1))
    if figure.quote:
        inside += paragraph(figure.quote, inner, "", space(width_of(face) + 1))
    if figure.footer:
        inside += paragraph(figure.footer, inner, "soft")
    caption = paragraph(figure.caption, view.width, "soft") if figure.caption else []
    return [*caption, *card(inside, view.width, "paper", 2 * (view.squeeze <= SNUG))]
