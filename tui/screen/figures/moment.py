"""What is written large: a result, and the name over the door."""

from tui.model.figures import Logo, Moment
from tui.screen.cells import text_width
from tui.screen.chips import colour
from tui.screen.figures.large import inked, large
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    card,
    centred,
    centred_block,
    centred_text,
    joined,
    line,
    stacked,
    width_of,
    wrap,
)
from tui.screen.viewport import BARE, LAVISH, ROOMY, SNUG, TIGHT, Viewport

MOOD_COLOURS = {"": "paper", "good": "good", "bad": "bad", "suspense": "accent"}
MOOD_SIGNS = {"": "", "good": "✓ ", "bad": "✗ ", "suspense": ""}
_NAME = "PARLOUR"


def logo(figure: Logo, view: Viewport) -> Block:
    width = view.width
    letters: list[tuple[str, ...]] = [(letter,) for letter in _NAME]
    huge = view.squeeze == LAVISH and width >= 70
    if view.squeeze <= (ROOMY if view.ascii_only else SNUG):
        letters = [large(letter, 8 if huge else 4, huge=huge, ascii_only=view.ascii_only) for letter in _NAME]
    rows = [
        joined([inked(part, f"person{at}") for at, part in enumerate(parts)], 2 if huge else 1)
        for parts in zip(*letters, strict=True)
    ]
    tagline = centred_text(figure.tagline, width, "soft") if view.squeeze < BARE else []
    return stacked([centred_block(rows, width), tagline], huge)


def _reward(figure: Moment) -> Line:
    parts = [part for part in (" ".join("★" * figure.stars), figure.gain) if part]
    return line("   ".join(parts), "bold accent") if parts else BLANK


def _banner(text: str, ground: str, view: Viewport) -> Block:
    width = min(view.width, max(text_width(text) + 8, view.width // 2))
    inside = centred_text(text, width - 2, "bold")
    return centred_block(card(inside, width, ground, 2 if view.squeeze <= ROOMY else 0), view.width)


def _large_headline(text: str, view: Viewport) -> list[tuple[str, ...]]:
    """On one line, or where there is room on two."""
    if view.squeeze > (SNUG if view.ascii_only else TIGHT):
        return []
    huge = view.squeeze == LAVISH
    if whole := large(text, view.width, huge=huge, ascii_only=view.ascii_only):
        return [whole]
    parts = wrap(text.replace("-", "- "), max(2, view.width // 5))
    halves = [large(part, view.width, huge=False, ascii_only=view.ascii_only) for part in parts]
    return halves if view.squeeze <= ROOMY and len(halves) == 2 and all(halves) else []


def moment(figure: Moment, view: Viewport) -> Block:
    ground = colour(figure.person) if figure.person else MOOD_COLOURS[figure.mood]
    width, reward = view.width, _reward(figure)
    if not figure.grand:
        extras = "".join(f"  {span.text}" for span in reward)
        banner = _banner(f"{MOOD_SIGNS[figure.mood]}{figure.headline}{extras}", ground, view)
        return [*banner, *centred_text(figure.line, width)]
    ink = "accent" if ground == "paper" else ground
    letters = [
        [centred(inked(row, ink), width) for row in rows] for rows in _large_headline(figure.headline, view)
    ]
    starred = f"★ {figure.headline} ★" if figure.mood == "good" else figure.headline
    headline = stacked(letters, view.ascii_only) or _banner(starred, ground, view)
    said = line(figure.line, "bold accent")
    if reward and figure.line and view.squeeze > ROOMY and width_of(said + reward) + 3 <= width:
        below = [centred(joined([said, reward], 3), width)]
    else:
        below = [*centred_text(figure.line, width, "bold accent"), *[centred(reward, width)] * bool(reward)]
    return stacked([headline, below], view.squeeze == LAVISH)
