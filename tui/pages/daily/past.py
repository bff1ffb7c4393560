"""Looking back: your own guesses on the open cards, and everything on the closed ones."""

from collections.abc import Mapping, Sequence
from functools import partial

from engine.actions import SeatId, Who
from engine.daily.view import CardView, ClosedCard, Outcome, Reply
from engine.scrapbook.entries import source_of_card
from tui.languages.words import Words, everyone, signed, unquoted
from tui.model.figures import Figure, Moment, Notes
from tui.model.flow import Flow
from tui.model.page import Choice, Page, numbered
from tui.model.presenter import RoomPresenter
from tui.pages.daily import drawing
from tui.pages.scrapbook.keeping import keep_choice

Lines = list[tuple[str, list[SeatId]]]
"""Each with the people whom it is about."""


def cards(flow: Flow, seat: SeatId) -> Page | None:
    words, view = flow.words, flow.link.daily.view(seat)
    guessed = [sheet.card for sheet in reversed(view.sheets) if sheet.guesses]
    choices = numbered(
        Choice(
            f"past:{card.number}",
            drawing.dated(words, card),
            flow.open(partial(_one, seat=seat, number=card.number)),
            words.card(card.cards[0].text) if card.game == "caractere" else words("profiler.name"),
        )
        for card in (*guessed, *(closed.card for closed in view.closed))
    )
    return Page("daily:past", words("daily.past_title"), text=[words("daily.past_note")], choices=choices)


def _one(flow: Flow, seat: SeatId, number: int) -> Page | None:
    view = flow.link.daily.view(seat)
    for closed in view.closed:
        if closed.card.number == number:
            return closed_page(flow, closed)
    for sheet in view.sheets:
        if sheet.card.number == number:
            known = {outcome.subject: outcome.truth for outcome in sheet.guesses}
            page = _page(flow, sheet.card, known, sheet.guesses, sheet.authors)
            page.status = flow.words("daily.still_open")
            return page
    return None


def closed_page(flow: Flow, closed: ClosedCard) -> Page:
    page = _page(flow, closed.card, closed.replies, closed.guesses, closed.authors)
    if closed.most_named:
        card, *rest = page.figures
        named = Moment(flow.words("daily.most_named", who=everyone(closed.most_named)), "")
        page.figures = [card, named, *rest]
    return page


def _page(
    flow: Flow,
    card: CardView,
    replies: Mapping[SeatId, Reply],
    guesses: Sequence[Outcome],
    authors: Mapping[str, SeatId],
) -> Page:
    words = flow.words
    figures: list[Figure] = []
    if card.game == "caractere":
        figures.append(drawing.question(flow.presenter, card, authors=authors))
    else:
        figures.append(
            Notes(words("profiler.name"), tuple(words.card(phrase.text) for phrase in card.phrases))
        )
    for seat, reply in replies.items():
        readers = [outcome for outcome in guesses if outcome.subject == seat]
        own = [(words("scrapbook.quote", text=unquoted(reply.line)), [seat])] if reply.line else []
        lines = [*own, *readings(words, card, readers)]
        figures.append(with_faces(flow.presenter, _said(words, card, seat, reply), lines))
    keep = (keep_choice(flow, f"{source_of_card(card.number)}{seat}", seat) for seat in replies)
    choices = numbered(choice for offered in keep for choice in offered)
    return Page(f"daily:past:{card.number}", drawing.dated(words, card), figures=figures, choices=choices)


def _said(words: Words, card: CardView, seat: SeatId, reply: Reply) -> str:
    if not reply.target:
        answer = unquoted(drawing.spelt(words, card, reply.values[0]))
        return words("caractere.truth", who=Who(seat), answer=answer)
    ratings = words.listed(signed(int(value)) for value in reply.values)
    return words(
        "daily.rated", who=Who(seat), card=drawing.spelt(words, card, str(reply.target)), ratings=ratings
    )


def readings(words: Words, card: CardView, readers: Sequence[Outcome]) -> Lines:
    """How the guesses at one person went. Those who guessed alike share a line."""
    knew = [outcome.reader for outcome in readers if outcome.right]
    lines = [(words("daily.reader.right", who=everyone(knew), count=len(knew)), knew)] if knew else []
    by_guess: dict[str, list[SeatId]] = {}
    for outcome in readers:
        if outcome.truth.target and not outcome.right:
            who, best = Who(outcome.reader), len(card.cards) - 1
            lines.append(
                (words("daily.reader.lost", who=who, points=outcome.points, best=best), [outcome.reader])
            )
        elif not outcome.right:
            guess = unquoted(drawing.spelt(words, card, outcome.guessed[0]))
            by_guess.setdefault(guess, []).append(outcome.reader)
    return lines + [
        (words("scrapbook.guessed", who=everyone(seats), count=len(seats), answer=guess), seats)
        for guess, seats in by_guess.items()
    ]


def with_faces(presenter: RoomPresenter, heading: str, lines: Lines) -> Notes:
    faces = tuple(presenter.people(seats) for _, seats in lines)
    return Notes(heading, tuple(text for text, _ in lines), faces)
