"""A daily card as figures. They are the live games' own."""

from collections.abc import Mapping, Sequence
from typing import cast

from engine.actions import SeatId, Who
from engine.daily.view import CardView, Reply, Standing
from tui.languages.words import Words, everyone
from tui.model.figures import (
    Answer,
    Answers,
    Board,
    Character,
    Characters,
    CharacterState,
    Colour,
    Figure,
    Notes,
    Pawn,
    QuestionCard,
    Quote,
    Scale,
    Scales,
    Square,
)
from tui.model.presenter import RoomPresenter
from tui.pages.daily import times
from tui.pages.game import credit
from tui.pages.scrapbook.drawing import dotted

_FEWEST_SQUARES, _MOST_SQUARES = 8, 30
_COLOURS: tuple[Colour, ...] = ("ego", "melo", "duo")


def title(words: Words, card: CardView) -> str:
    """Of an open card. Its weekday wouldn't do, since today's card may have the same."""
    return words("daily.todays_card" if card.takes_answers else "daily.previous_card")


def dated(words: Words, card: CardView) -> str:
    day = times.day_and_month(words, card.day)
    day = day[0].upper() + day[1:]
    return words("daily.later_that_day", day=day, number=card.of_day) if card.of_day > 1 else day


def spelt(words: Words, card: CardView, value: str) -> str:
    """An answer, a guess or a character, as a person would say it."""
    if card.game == "profiler":
        return words.card(card.cards[int(value) - 1].text)
    choices = card.cards[0].choices
    return words.card(choices[int(value) - 1].text) if choices else words.name(value)


def question(
    presenter: RoomPresenter, card: CardView, about: SeatId = "", authors: Mapping[str, SeatId] | None = None
) -> QuestionCard:
    words, [asked] = presenter.words, card.cards
    heading = words(f"caractere.kind.{asked.kind}")
    whose = "about" if asked.kind == "ego" else "for"
    return QuestionCard(
        cast(Colour, asked.kind),
        words(f"caractere.card.{whose}", kind=heading, who=Who(about)) if about else heading,
        words.card(asked.text),
        f"+{asked.value}",
        presenter.person(about) if about else None,
        credit(words, authors or {}, asked),
    )


def on_show(presenter: RoomPresenter, card: CardView) -> list[Figure]:
    """For a shared screen: the card as anyone may see it, with nothing to choose."""
    words = presenter.words
    answered = words("daily.answered_so_far", count=card.answered)
    heading = dotted(title(words, card), answered)
    if card.game == "profiler":
        cast_list = words.listed(words.card(one.text) for one in card.cards)
        return [Notes(heading, (cast_list, *(words.card(one.text) for one in card.phrases)))]
    choices = tuple(Answer(words.card(choice.text)) for choice in card.cards[0].choices)
    asked = question(presenter, card)._replace(heading=heading)
    return [asked, Answers(choices, printed=True)] if choices else [asked]


def characters(
    words: Words, card: CardView, states: Mapping[int, CharacterState], choices: Sequence[str] = ()
) -> Characters:
    """`choices` has the numbers of those that can be struck out."""
    return Characters(
        tuple(
            Character(
                number,
                words.card(one.text),
                words.card(one.about),
                one.icon,
                states.get(number, ""),
                words(f"profiler.state.{states[number]}") if number in states else "",
                choice=f"vote:{number}" if str(number) in choices else "",
            )
            for number, one in enumerate(card.cards, 1)
        )
    )


def scales(
    words: Words, card: CardView, values: Sequence[str], choices: tuple[str, ...] = (), *, brief: bool = False
) -> Scales:
    """The `choices` go to the first phrase that has no value yet."""
    rated = tuple(
        Scale(
            words.card(phrase.text),
            int(values[at]) if at < len(values) else None,
            choices * (at == len(values)),
        )
        for at, phrase in enumerate(card.phrases)
    )
    return Scales(rated, words("profiler.not_at_all"), words("profiler.completely"), brief)


def own_answer(presenter: RoomPresenter, card: CardView, reply: Reply) -> list[Figure]:
    words = presenter.words
    if reply.target:
        return [scales(words, card, reply.values, brief=True)]
    return [question(presenter, card), Answers((Answer(spelt(words, card, reply.values[0]), "own"),))]


def line(presenter: RoomPresenter, seat: SeatId, text: str) -> list[Figure]:
    label = presenter.words("profiler.explains", who=Who(seat))
    return [Quote(presenter.person(seat), text, label)] if text else []


def score_lines(words: Words, standing: Standing, *, over: bool) -> list[str]:
    lines = []
    if over and standing.winners:
        (_, steps), *_ = standing.steps
        squares = words("caractere.squares", count=steps)
        lines.append(
            words("daily.won", who=everyone(standing.winners), count=len(standing.winners), squares=squares)
        )
    elif standing.steps:
        lines.append(" · ".join(f"{words.name(seat)}\u00a0{steps}" for seat, steps in standing.steps))
    if standing.played_for:
        rank = words(f"profiler.rank.{standing.rank}")
        lines.append(
            words("daily.share_of_points", points=standing.points, best=standing.played_for, rank=rank)
        )
    return lines


def so_far(presenter: RoomPresenter, standing: Standing) -> list[Figure]:
    words = presenter.words
    lines = score_lines(words, standing, over=False)
    heading = words(f"daily.this.{standing.period.kind}")
    heading = (
        words("labelled", label=heading, value=words("daily.furthest_wins")) if standing.steps else heading
    )
    notes: list[Figure] = [Notes(heading, tuple(lines))] if lines else []
    # The week has no last square, so the board runs a little past its leader.
    length = max(_FEWEST_SQUARES, standing.steps[0][1] + 3) if standing.steps else 0
    if not 0 < length <= _MOST_SQUARES:
        return notes
    squares = tuple(
        Square(_COLOURS[at % 3], "plain", str(at), words("daily.points", count=at)) for at in range(length)
    )
    pawns = tuple(Pawn(presenter.person(seat), steps, ()) for seat, steps in standing.steps)
    return [*notes, Board(squares, pawns, words("caractere.start"), str(length - 1), only_a_picture=True)]
