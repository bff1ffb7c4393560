"""How a game ended: the ladder, the podium, the awards, and the figures behind them."""

from collections.abc import Iterable
from itertools import groupby

from tui.model.figures import Award, Awards, Chart, Grid, Ladder, Podium, Rounds
from tui.model.people import Person
from tui.screen.cells import text_width
from tui.screen.chips import chip, chip_row, chips, colour, token
from tui.screen.figures.large import inked, large
from tui.screen.figures.moment import MOOD_SIGNS
from tui.screen.figures.scales import rated
from tui.screen.lines import (
    BLANK,
    Block,
    Line,
    apart,
    beside,
    card,
    centred,
    centred_block,
    centred_text,
    fit,
    flowed,
    indented,
    joined,
    laid_on,
    line,
    padded,
    paragraph,
    run_on,
    space,
    stacked,
    width_of,
)
from tui.screen.viewport import BARE, LAVISH, ROOMY, SETTLED, SNUG, TIGHT, Viewport

_BARS = " ▁▂▃▄▅▆▇█"
_WIDEST_COLUMN = 6
# Pages are spaced by where edges are, so a card that is still to come marks its own.
_NO_EDGE_YET = line("", "edge paper")


def meter(score: int, best: int, width: int, on: str = "") -> Line:
    done = min(width, round(width * score / best)) if best else 0
    return line("━" * done, f"good{on}") + line("─" * (width - done), f"faint{on}")


def ladder(figure: Ladder, view: Viewport) -> Block:
    width = view.width
    score = figure.score if view.step == SETTLED else view.step
    reached = max(
        (rank for rank in figure.ranks if rank.low <= score), key=lambda rank: rank.low, default=None
    )
    top: list[Line] = []
    if view.squeeze <= ROOMY:
        digits = large(
            f"{score}/{figure.best}", width, huge=view.squeeze == LAVISH, ascii_only=view.ascii_only
        )
        top = [centred(inked(row, "accent"), width) for row in digits]
    rungs: list[Line] = []
    if view.squeeze <= SNUG and figure.ranks:
        size = min(width, max(30, *(text_width(rank.title) + 8 for rank in figure.ranks), 0))
        for rank in reversed(figure.ranks):
            here = rank is reached
            ink = "bold" if here else "soft"
            rung = paragraph(rank.title, size, ink, line(f"{'▶' if here else ' '} {rank.low:>2}  ", ink))
            rungs += [laid_on(row, size, "accent" if here else "felt") for row in rung]
    else:
        rungs = [meter(score, figure.best, min(width - 8, 30)) + line(f" {score}/{figure.best}", "bold")]
    said = [*centred_text(figure.line, width, "bold"), *centred_text(figure.note, width, "good")]
    if view.step != SETTLED:
        said = [BLANK] * len(said)
    return stacked([top, centred_block(rungs, width), said], view.squeeze == LAVISH)


def _places(places: list[tuple[int, tuple[Person, ...]]], width: int) -> list[Line]:
    items = [
        line(f"{place} ", "bold accent" if place == 1 else "soft") + line(person.name, colour(person))
        for place, people in places
        for person in people
    ]
    return [centred(row, width) for row in flowed(items, width)]


def podium(figure: Podium, view: Viewport) -> Block:
    places = [
        (place, tuple(one.person for one in group))
        for place, group in groupby(figure.places, lambda one: one.place)
    ]
    if view.squeeze >= TIGHT or not places:
        return _places(places, view.width)
    width = min(18, (view.width - 2) // 3)
    heights = ((7, 5, 3), (4, 3, 2), (3, 2, 1))[view.squeeze]
    steps: list[list[Line]] = []
    for (place, people), height in zip(places, heights, strict=False):
        names = [centred(row, width) for row in chips(people, width, max(2, len(people) // 2))]
        number = padded([*[BLANK] * (height > 2), centred(line(str(place), "bold"), width - 2)], height)
        ground = "key" if steps else "accent"
        steps.append([*names, *[line("▄" * width, f"edge {ground}")], *card(number, width, ground, 0)])
    tallest = max(map(len, steps))
    steps = [[*[BLANK] * (tallest - len(step)), *step] for step in steps]
    steps[:2] = steps[1::-1]
    drawn = centred_block(beside(steps, [width] * len(steps), 1), view.width)
    return stacked([drawn, _places(places[3:], view.width)], view.squeeze == LAVISH)


def _award(award: Award, width: int, dense: bool) -> list[Line]:
    title = line(f"★ {award.title} ", "bold accent")
    if width - width_of(title) >= 4 * len(award.people):
        rows = [title + chip_row(award.people, width - width_of(title))]
    else:
        rows = [*paragraph(f"★ {award.title}", width, "bold accent"), *chips(award.people, width, 2)]
    if dense:
        return run_on(rows, award.reason, width)
    return [*rows, *paragraph(award.reason, width, "", space(2))]


def awards(figure: Awards, view: Viewport) -> Block:
    count = 2 if view.width >= 70 and len(figure.awards) > 1 else 1
    width = (view.width + 1) // count - 1
    rows: list[Line] = []
    for start in range(0, len(figure.awards), count):
        faces = [_award(award, width - 2, view.squeeze >= TIGHT) for award in figure.awards[start:][:count]]
        height = max(map(len, faces))
        edges = (2, 1 if start else 2, 1, 0, 0)[view.squeeze]
        cards = [
            card(padded(face, height), width, "paper" if edges or start // count % 2 == 0 else "felt", edges)
            if view.step == SETTLED or at < view.step
            else [*[_NO_EDGE_YET] * (edges > 1), *[BLANK] * height, *[_NO_EDGE_YET] * (edges > 0)]
            for at, face in enumerate(faces, start)
        ]
        rows += beside(cards, [width] * count, 1)
    return rows


def rounds(figure: Rounds, view: Viewport) -> Block:
    width = view.width
    names = min(width // 3, max((width_of(chip(one.profiler)) for one in figure.rounds), default=0))
    blocks = []
    for played in figure.rounds:
        ink = played.mood if played.mood in ("good", "bad") else "soft"
        lead = line(f"{f'+{played.points}':>3} ", f"bold {ink}") + fit(
            chip(played.profiler, names), names + 1
        )
        rows = paragraph(played.target, width, "bold", lead)
        fate = f"{MOOD_SIGNS[played.mood]}{played.fate}"
        if width_of(rows[-1]) + 2 + text_width(fate) <= width:
            rows[-1] = apart(rows[-1], line(fate, ink), width)
        else:
            rows += paragraph(fate, width, ink, space(4))
        if view.squeeze <= ROOMY or view.squeeze == BARE:
            rows += indented(stacked(rated(scale, width - 4, "soft") for scale in played.scales), 4)
        if played.explanation:
            rows += paragraph(f"“{played.explanation}”", width, "", space(4))
        blocks.append(rows)
    return stacked(blocks, view.squeeze == LAVISH)


def chart(figure: Chart, view: Viewport) -> Block:
    each = max(len(str(score)) for score in (0, *figure.scores)) + 1
    if figure.ticks:
        each = max(each, min(_WIDEST_COLUMN, view.width // len(figure.ticks)))
    shown = -(view.width // each)
    scores = figure.scores[shown:]
    height = (6, 5, 2, 1, 1)[view.squeeze]
    eighths = [max(1, round(8 * height * score / max(1, figure.best, *scores))) for score in scores]
    bars = [
        line("".join(_BARS[max(0, min(8, size - 8 * level))] * (each - 1) + " " for size in eighths), "good")
        for level in reversed(range(height))
    ]

    def under(texts: Iterable[object], role: str) -> Line:
        return joined(fit(centred(line(str(text), role), each - 1), each - 1) for text in texts)

    rows = [
        *bars,
        under(scores, "" if figure.ticks else "soft"),
    ]
    ticks = [under(figure.ticks[shown:], "soft")] if figure.ticks else []
    return [*paragraph(figure.label, view.width, "bold"), *rows, *ticks]


def _count(right: int, made: int, width: int) -> Line:
    if not made:
        return line("·".center(width), "faint")
    role = "bold on good" if made > 1 and 3 * right >= 2 * made else "on felt" if right else "soft on felt"
    return line(f"{right}/{made}".center(width), role)


def grid(figure: Grid, view: Viewport) -> Block:
    """Where the columns don't all fit, the rest go in another table below."""
    people = figure.people
    least = max(
        3,
        *(len(f"{right}/{made}") for row in figure.counts for right, made in row),
        *(width_of(token(person)) for person in people),
        0,
    )
    # Where names must be shortened, each row starts with the letters that may head its column.
    letters = max((width_of(token(person)) + 1 for person in people), default=0)
    longest = letters + max((text_width(person.name) for person in people), default=0)
    names = min(longest, max(letters + 7, view.width - len(people) * (least + 1)))
    across = max(1, min(len(people), (view.width - names) // (least + 1)))
    across = -(-len(people) // -(-len(people) // across)) if people else 1
    each = max(least, min(9, (view.width - names) // across - 1))
    lettered = any(text_width(person.name) > min(each, names - letters) for person in people)
    tables = []
    for start in range(0, len(people), across):
        heads = [fit(centred(chip_row((person,), each), each), each) for person in people[start:][:across]]
        rows = [joined([space(names), *heads])]
        for person, counts in zip(people, figure.counts, strict=True):
            lead = fit(token(person), letters) if lettered else BLANK
            name = fit(lead + line(person.name, f"bold {colour(person)}"), names)
            rows.append(joined([name, *(_count(*count, each) for count in counts[start:][:across])]))
        tables.append(rows)
    return stacked([paragraph(figure.title, view.width, "soft"), *tables], 1)
