"""Caractère's table as figures: the board, the card, and what has been answered and guessed."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import cast

from engine.actions import SeatId, Who
from engine.caractere import board
from engine.caractere.recap import SurpriseView
from engine.caractere.view import PawnView, QuestionView, View
from engine.cards import Card
from engine.text import fold, same_adjective
from tui.languages.words import Words
from tui.model.figures import (
    Answer,
    Answers,
    AnswerState,
    Board,
    Colour,
    Figure,
    Joks,
    Pawn,
    QuestionCard,
    Quote,
    Square,
)
from tui.model.presenter import RoomPresenter, cached_per_room
from tui.pages.game import GameContext

Context = GameContext[View]

_BEFORE_THE_TRUTH = ("asking", "showing", "team_asking", "last_declines", "last_answers", "last_guesses")


def spelt(words: Words, question: QuestionView | SurpriseView, value: str) -> str:
    """An answer or a guess, as a person would say it."""
    return _spelt(words, question.card, (question.left, question.right), value)


def _spelt(words: Words, card: Card, neighbours: tuple[SeatId, SeatId], value: str) -> str:
    if card.choices:
        return words.card(card.choices[int(value) - 1].text, *neighbours)
    return value if card.adjective else words.name(value)


def truth(view: View) -> str | None:
    """The Questioned player's answer, once the table knows it."""
    if view.question is None or view.question.last_test or view.phase in _BEFORE_THE_TRUTH:
        return None
    return view.question.answers.get(view.questioned)


@lru_cache(maxsize=64)
def _squares(layout: tuple[board.Square, ...], language: str, ascii_only: bool) -> tuple[Square, ...]:
    words = Words(language, ascii_only)
    return tuple(
        Square(
            square.colour,
            square.effect,
            words(f"caractere.square.{square.effect}", kind=words(f"caractere.kind_word.{square.colour}")),
            words(f"caractere.square_meaning.{square.effect}", kind=words(f"caractere.kind.{square.colour}")),
        )
        for square in layout
    )


@cached_per_room
def _board(
    presenter: RoomPresenter, placed: Sequence[PawnView], turn: SeatId, layout: tuple[board.Square, ...]
) -> Board:
    words = presenter.words
    pawns = tuple(
        [Pawn(presenter.person(pawn.seat), pawn.square, pawn.joks, pawn.seat == turn) for pawn in placed]
    )
    return Board(
        _squares(layout, words.language, words.ascii_only),
        pawns,
        words("caractere.start"),
        words("caractere.finish"),
    )


def race(context: Context) -> list[Figure]:
    """The cooperative game has no board."""
    view = context.view
    return [] if view.team else [_board(context.presenter, view.pawns, view.questioned, view.board)]


def card(context: Context, question: QuestionView, about: SeatId | None = None) -> QuestionCard:
    """`about` is whose answer is being asked for, where that isn't the Questioned player's."""
    view, seat = context.view, about or context.view.questioned
    if not question.last_test:
        heading = "yours" if context.mine(seat) else "about" if question.card.kind == "ego" else "for"
    else:
        heading = "guessing" if about else "last_test_drawn" if question.partners_drawn else "last_test"
    return _card(
        context.presenter,
        heading,
        seat,
        question.card,
        (question.left, question.right),
        len(question.partners),
        not question.last_test and not view.team,
        # Knowing who wrote it could give the answer away.
        context.credit(question.card) if view.phase not in _BEFORE_THE_TRUTH else "",
    )


@cached_per_room
def _card(
    presenter: RoomPresenter,
    heading: str,
    seat: SeatId,
    card: Card,
    neighbours: tuple[SeatId, SeatId],
    partners: int,
    with_worth: bool,
    credit: str,
) -> QuestionCard:
    words, kind = presenter.words, card.kind
    return QuestionCard(
        cast(Colour, kind),
        words(
            f"caractere.card.{heading}", kind=words(f"caractere.kind.{kind}"), who=Who(seat), count=partners
        ),
        words.card(card.text, *neighbours),
        f"+{card.value}" if with_worth else "",
        None if heading.startswith("last_test") else presenter.person(seat),
        credit,
    )


def on_offer(context: Context, question: QuestionView, values: Sequence[str]) -> Answers:
    """The id of each one's choice is `answer:` and its value."""
    guessed = _guessers(context.view, question, context.room.language) if not question.last_test else {}
    return _on_offer(context.presenter, question.card, (question.left, question.right), values, guessed)


@cached_per_room
def _on_offer(
    presenter: RoomPresenter,
    card: Card,
    neighbours: tuple[SeatId, SeatId],
    values: Sequence[str],
    guessed: Mapping[str, Sequence[SeatId]],
) -> Answers:
    return Answers(
        tuple(
            Answer(
                _spelt(presenter.words, card, neighbours, value),
                people=presenter.people(guessed.get(value, ())),
                person=None if card.choices else presenter.person(value),
                number=number,
                choice=f"answer:{value}",
            )
            for number, value in enumerate(values, 1)
        )
    )


def _guessers(view: View, question: QuestionView, language: str) -> dict[str, list[SeatId]]:
    """Who guessed what. Spellings of one adjective go together, under the true one if it is among them."""
    if view.phase == "asking" and not view.in_turn:
        return {}
    answer = truth(view)
    groups: dict[str, list[SeatId]] = {} if answer is None else {answer: []}

    def group(value: str) -> list[SeatId]:
        alike = (word for word in groups if question.card.adjective and same_adjective(word, value, language))
        return groups.setdefault(next(alike, value), [])

    for word in question.words:
        group(word)
    # While adjectives are unsigned, one's own name on one of them would make the rest look unguessed.
    for seat, value in () if question.words and not view.in_turn else question.guesses.items():
        group(value).append(seat)
    return groups


def so_far(context: Context, question: QuestionView) -> list[Figure]:
    """An EGO card's choices, or else the names or adjectives that have been given, with who guessed each."""
    own = _own(context, question)
    return list(_so_far(context.presenter, own, context.view, question, context.room.language))


@cached_per_room
def _so_far(
    presenter: RoomPresenter, own: str | None, view: View, question: QuestionView, language: str
) -> tuple[Figure, ...]:
    words, guessers = presenter.words, {} if question.last_test else _guessers(view, question, language)
    if question.card.choices:
        values = [str(number) for number in range(1, len(question.card.choices) + 1)]
    else:
        # In an order that the truth won't change, so that no row jumps as it is lit.
        given = {*guessers, *([own] if own else [])}
        values = sorted(given, key=lambda value: (fold(spelt(words, question, value)), value))
    names = not question.card.choices and not question.card.adjective
    answers = tuple(
        Answer(
            spelt(words, question, value),
            "own" if value == own else _state(view, question, value, guessers.get(value, [])),
            presenter.people(guessers.get(value, ())),
            presenter.person(value) if names else None,
            int(value) if question.card.choices else None,
        )
        for value in values
    )
    return (Answers(answers, printed=bool(question.card.choices)),) if answers else ()


def without_numbers(figures: list[Figure]) -> list[Figure]:
    """For when numbers choose something else."""
    return [
        figure._replace(answers=tuple(answer._replace(number=None) for answer in figure.answers))
        if isinstance(figure, Answers)
        else figure
        for figure in figures
    ]


def _own(context: Context, question: QuestionView) -> str | None:
    """What the viewer has locked in, while it is still their secret."""
    you = context.room.you
    if context.view.team and context.view.phase == "team_asking":
        return context.view.team.sheet.get(you)
    if context.view.phase in ("asking", "last_answers", "last_guesses") and context.mine(you):
        return question.answers.get(you) or (None if question.last_test else question.guesses.get(you))
    return None


def _state(view: View, question: QuestionView, value: str, guessers: list[SeatId]) -> AnswerState:
    answer = truth(view)
    if value == answer:
        return "true"
    if answer is None or view.phase in ("judging", "appeal"):
        return ""
    return "close" if any(seat in question.hits for seat in guessers) else "wrong"


def biography(context: Context, seat: SeatId) -> list[Figure]:
    """What there is to go on, when the one to be guessed is a bot."""
    words, member = context.words, context.room.member(seat)
    if member is None or member.bot is None:
        return []
    text = " ".join(map(words.card, member.bot.biography))
    return [Quote(context.presenter.person(seat), text, words("caractere.about_bot", who=Who(seat)))]


def joks(context: Context) -> list[Figure]:
    words, view = context.words, context.view
    pawn = next((pawn for pawn in view.pawns if pawn.seat == context.room.you), None)
    # Round one terminal, the keyboard is one person's only while they have a secret to enter.
    everyones = context.room.one_table and not any(prompt.secret for prompt in context.room.prompts)
    if pawn is None or view.work_rules or everyones:
        return []
    if view.team:
        # Any one of them swaps any question, so their kinds would only mislead.
        note, names = "team" if pawn.joks else "team_none", (words("caractere.joks.swap"),) * len(pawn.joks)
    else:
        note, names = "race" if pawn.joks else "none", jok_names(words, pawn.joks)
    label = context.addressed(words("caractere.joks.label"))
    return [Joks(label, pawn.joks, words(f"caractere.joks.{note}"), names)]


def jok_names(words: Words, colours: Sequence[Colour]) -> tuple[str, ...]:
    return tuple(words(f"caractere.kind_word.{colour}") for colour in colours)
