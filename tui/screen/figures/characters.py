"""Profiler's cards."""

from functools import lru_cache

from tui.model.figures import Character, Characters, Spotlight
from tui.screen.cells import text_width
from tui.screen.chips import chip_row, chips, tokens_width
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    apart,
    card,
    centred,
    centred_block,
    centred_text,
    in_columns,
    joined,
    laid_on,
    line,
    padded,
    paragraph,
    run_on,
    space,
    stacked,
    width_of,
    wrap,
)
from tui.screen.viewport import LAVISH, ROOMY, SNUG, TIGHT, Viewport

# For each state: the card's colour, its sign, and the ink of its note.
_LOOKS = {
    "": ("paper", "", "soft"),
    "target": ("accent", "★", "bold"),
    "tied": ("paper", "=", "bold bad"),
    "picked": ("key", "?", "bold"),
    "cleared": ("good", "✓", "bold"),
    "out": ("felt", "✓", "good"),
    "found": ("good", "★", "bold"),
    "lost": ("bad", "✗", "bold"),
}
_NARROWEST, _LAVISH_HEIGHT = 14, 7


def _ground(character: Character, selected: bool) -> str:
    return "ego" if selected else _LOOKS[character.state][0]


def _title(character: Character, width: int, selected: bool) -> list[Line]:
    """The tenth card is on the 0 key."""
    mark = "▸" if selected else "●" if character.yours else ""
    out = character.state == "out"
    number = line(f"{mark}{character.number % 10} ", "soft" if out else "bold accent")
    return paragraph(character.title, width, "soft" if out else "bold", number)


def _note(character: Character) -> Line:
    _, sign, ink = _LOOKS[character.state]
    text = f"{sign} {character.note}".strip()
    return line(text, ink) if text else BLANK


@lru_cache(maxsize=1024)
def _face(character: Character, width: int, selected: bool, described: bool, airy: bool) -> Block:
    """Its last row is for the note and the votes, so that nothing moves when they come."""
    about = paragraph(character.about, width, "soft") if described and character.about else []
    note, voters = _note(character), character.voters
    if note and width_of(note) + 1 + tokens_width(voters) <= width:
        foot = [joined([note, *chips(voters, width - width_of(note) - 1)])]
    else:
        foot = paragraph(note[0].text, width, note[0].role) if note else []
        foot += chips(voters, width, 1 + airy)
    return (*stacked([_title(character, width, selected), about], airy), *(foot or [BLANK]))


@lru_cache(maxsize=1024)
def _card(character: Character, face: Block, width: int, height: int, selected: bool, edges: int) -> Block:
    rows = [*padded(face[:-1], height - 1), face[-1]] if len(face) <= height else face[:height]
    return tuple(card(rows, width, _ground(character, selected), edges, character.choice))


@lru_cache(maxsize=256)
def _across(texts: tuple[tuple[str, str], ...], width: int, edges: int, lavish: bool) -> int:
    """As many columns as make the table lowest without breaking a word."""
    longest = max(text_width(word) for title, _ in texts for word in title.split() or [""])
    most = max(1, min(5, (width + 1) // (max(_NARROWEST, min(longest + 5, 24)) + 1)))
    if lavish or len(texts) <= 6:
        return min(most, 3 if len(texts) <= 9 else 4, max(2, width // 22))

    def height(count: int) -> int:
        inner = (width + 1) // count - 3
        sizes = [len(wrap(title, inner - 2)) + len(wrap(about, inner)) + edges for title, about in texts]
        return sum(max(sizes[at : at + count]) for at in range(0, len(sizes), count))

    return min(range(1, most + 1), key=height)


def _table(figure: Characters, view: Viewport) -> Block:
    lavish = view.squeeze == LAVISH
    described, airy = figure.described or lavish, lavish and len(figure.cards) <= 6
    texts = tuple([(one.title, one.about if described else "") for one in figure.cards])
    count = _across(texts, view.width, view.edges, lavish)
    gap = 2 if view.width // count > 24 else 1
    width = (view.width + gap) // count - gap
    gap = (view.width - count * width) // max(1, count - 1)
    voting = not figure.described or any(one.voters or one.state or one.note for one in figure.cards)
    rows: list[Line] = []
    for start in range(0, len(figure.cards), count):
        hand = figure.cards[start : start + count]
        rows += _hand(hand, view.cursor, width, gap, view.edges, described, airy, voting)
    return rows


@lru_cache(maxsize=512)
def _hand(
    hand: tuple[Character, ...],
    cursor: str,
    width: int,
    gap: int,
    edges: int,
    described: bool,
    airy: bool,
    voting: bool,
) -> Block:
    """One row of cards."""
    chosen = [bool(cursor) and one.choice == cursor for one in hand]
    faces = [
        _face(one, width - 2, selected, described, airy) for one, selected in zip(hand, chosen, strict=True)
    ]
    height = max(_LAVISH_HEIGHT * airy, max(map(len, faces)) - (not voting))
    cards = [
        _card(one, face, width, height, selected, edges)
        for one, face, selected in zip(hand, faces, chosen, strict=True)
    ]
    return [joined(parts, gap) for parts in zip(*cards, strict=True)]


def _strip(character: Character, width: int, selected: bool, described: bool) -> Block:
    inner = width - 2
    rows = _title(character, inner, selected)
    if described and character.about:
        rows = run_on(rows, character.about, inner, "soft")
    note, voters = _note(character), character.voters
    left = inner - width_of(rows[-1]) - 1
    if width_of(note) + bool(voters) + tokens_width(voters) > left and character.state != "target":
        note = line(_LOOKS[character.state][1], _LOOKS[character.state][2]) if character.state else BLANK
    if width_of(note) + min(3, tokens_width(voters)) > max(0, left):
        rows.append(BLANK)
        left = inner
    end = joined(filter(None, (note, chip_row(voters, left - width_of(note) - bool(note)))))
    rows[-1] = apart(rows[-1], end, inner)
    return tuple(
        laid_on(space(1) + row, width, _ground(character, selected), character.choice) for row in rows
    )


def _strips(figure: Characters, view: Viewport) -> Block:
    count = 2 if view.width >= 70 else 1
    width = (view.width + 1) // count - 1
    strips = [
        _strip(one, width, bool(one.choice) and one.choice == view.cursor, figure.described)
        for one in figure.cards
    ]
    return in_columns(strips, count, width)


def characters(figure: Characters, view: Viewport) -> Block:
    if not figure.cards:
        return ()
    return _table(figure, view) if view.squeeze <= SNUG else _strips(figure, view)


def spotlight(figure: Spotlight, view: Viewport) -> Block:
    character = figure.card
    width = min(view.width, 48 if view.squeeze <= ROOMY else 72)
    inner = width - 2
    title = centred_text(character.title, inner, "bold")
    about = centred_text(character.about, inner, "soft") if view.squeeze <= TIGHT else []
    foot = [centred(row, inner) for row in (_note(character), *chips(character.voters, inner, 2)) if row]
    inside = stacked([title, about, foot], view.squeeze == LAVISH)
    ground = "accent" if character.state == "target" else "paper"
    return centred_block(card(inside, width, ground, 2 if view.squeeze <= SNUG else 0), view.width)
